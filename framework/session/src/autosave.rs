//! Keeps unsaved edits on disk. Each window has a file of its own, which it holds by a lock for as long as it is open.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use authoring::Fault;
use authoring::protocol::Opaque;

use super::Session;

#[derive(Debug, Default)]
pub(super) struct Autosave {
    /// The first slot's path, from which the others are named.
    first_slot: Option<PathBuf>,
    slot: Option<Slot>,
    /// The edits that came from an earlier window. They exist nowhere else, so an undo must not lose them.
    inherited: Option<Opaque>,
    /// What other closed windows have left.
    others: Vec<PathBuf>,
    failure: Option<Fault>,
}

/// A file that no other window will write.
#[derive(Debug)]
struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    /// `None` while another window holds it.
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        let lock = File::options().write(true).create(true).truncate(false).open(lock_of(&path))?;
        // A file system that has no locks still gets its autosave.
        let is_held = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_held).then_some(Self { path, _lock: lock }))
    }

    /// The slots that hold a closed window's edits, with the newest last.
    fn abandoned(first: &Path) -> io::Result<Vec<Self>> {
        let used = paths(first).take_while(|path| path.exists() || lock_of(path).exists());
        let claimed = used.filter(|path| path.is_file()).filter_map(|path| Self::claim(path).transpose());
        let mut slots = claimed.collect::<io::Result<Vec<_>>>()?;
        slots.sort_by_key(|slot| slot.path.metadata().and_then(|file| file.modified()).ok());
        Ok(slots)
    }

    fn vacant(first: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(first.with_file_name(""))?;
        let mut claimed = paths(first).filter_map(|path| Self::claim(path).transpose());
        claimed.find(|slot| !slot.as_ref().is_ok_and(|slot| slot.path.exists())).expect("the numbers do not end")
    }
}

/// `a.toy`, `a.2.toy`, `a.3.toy` and so on.
fn paths(first: &Path) -> impl Iterator<Item = PathBuf> {
    [first.to_owned()].into_iter().chain((2_u64..).map(|number| tagged(first, &number.to_string())))
}

fn tagged(path: &Path, tag: &str) -> PathBuf {
    path.with_extension(format!("{tag}.{}", path.extension().unwrap_or_default().to_string_lossy()))
}

fn lock_of(slot: &Path) -> PathBuf {
    slot.with_file_name(format!(".{}.lock", slot.file_name().unwrap_or_default().to_string_lossy()))
}

fn cannot_use(path: &Path, error: io::Error) -> Fault {
    Fault::bad_input(format!("cannot use {}: {error}", path.display()))
}

fn move_aside(path: &Path) -> Result<(), Fault> {
    base::file::keep_copy(path).and_then(|()| std::fs::remove_file(path)).map_err(|error| cannot_use(path, error))
}

impl Session {
    /// Keeps unsaved edits at or beside `path` from now on. Returns whether a closed window's were found and restored.
    /// If they were undone before it closed, they wait to be [redone](Self::redo) instead.
    pub fn autosave_at(&mut self, path: PathBuf) -> Result<bool, Fault> {
        self.autosave_apart_at(path.clone());
        let mut abandoned = Slot::abandoned(&path).map_err(|error| cannot_use(&path, error))?;
        let Some(slot) = abandoned.pop() else {
            let undone = tagged(&path, "undone");
            if undone.is_file() {
                let document = self.inherit(&undone)?;
                self.edits.offer_redo(document);
                move_aside(&undone)?;
            }
            return Ok(false);
        };
        let document = self.inherit(&slot.path)?;
        self.autosave.others = abandoned.into_iter().map(|other| other.path).collect();
        self.autosave.slot = Some(slot);
        self.edits.replace(document);
        self.show_settled().map(|()| true)
    }

    /// Keeps unsaved edits at or beside `path` from now on. Any that closed windows left there are moved aside.
    pub fn autosave_afresh_at(&mut self, path: PathBuf) -> Result<(), Fault> {
        self.autosave_apart_at(path.clone());
        let abandoned = Slot::abandoned(&path).map_err(|error| cannot_use(&path, error))?;
        abandoned.into_iter().try_for_each(|slot| move_aside(&slot.path))?;
        self.autosave()
    }

    /// Keeps unsaved edits at or beside `path` from now on. Earlier ones there are neither restored nor touched.
    pub fn autosave_apart_at(&mut self, path: PathBuf) {
        self.autosave = Autosave { first_slot: Some(path), ..Autosave::default() };
    }

    /// The unsaved edits of other closed windows, which were older than those that were restored.
    pub fn other_autosaves(&self) -> &[PathBuf] {
        &self.autosave.others
    }

    /// Why the latest edits are not on disk, if the last autosave failed.
    pub fn autosave_failure(&self) -> Option<&Fault> {
        self.autosave.failure.as_ref().filter(|_| self.has_unsaved_edits())
    }

    /// Makes sure that any unsaved edits would outlive this session, or says why they would not.
    pub fn secure_edits(&mut self) -> Result<(), Fault> {
        if !self.has_unsaved_edits() {
            return Ok(());
        }
        if self.autosave.first_slot.is_none() {
            return Err(Fault::bad_input("this window keeps no autosave"));
        }
        self.autosave()
    }

    pub(super) fn autosave(&mut self) -> Result<(), Fault> {
        let written = self.write_slot();
        self.autosave.failure = written.clone().err();
        written
    }

    /// Before an undo, copies inherited edits to where the next window will offer them.
    pub(super) fn keep_inherited(&mut self) -> Result<(), Fault> {
        let Some(undone) = self.place_for_inherited() else { return Ok(()) };
        base::file::keep_copy(&undone).map_err(Fault::bad_input)?;
        self.write_document(&undone)
    }

    /// After a redo, inherited edits are in the autosave again, and their copy can go.
    pub(super) fn drop_copy_of_inherited(&self) {
        if let Some(undone) = self.place_for_inherited() {
            let _ = std::fs::remove_file(undone);
        }
    }

    /// `None` unless the present document is the inherited one.
    fn place_for_inherited(&self) -> Option<PathBuf> {
        let first = self.autosave.first_slot.as_ref()?;
        (self.autosave.inherited.as_ref() == Some(&self.edits.current)).then(|| tagged(first, "undone"))
    }

    fn inherit(&mut self, path: &Path) -> Result<Opaque, Fault> {
        let document = self.read_file(path).or_else(|fault| {
            move_aside(path)?;
            Err(Fault::bad_input(format!("unsaved edits could not be read, and are in .replaced beside {fault}")))
        })?;
        Ok(self.autosave.inherited.insert(document).clone())
    }

    fn write_slot(&mut self) -> Result<(), Fault> {
        let Some(first) = self.autosave.first_slot.clone() else { return Ok(()) };
        let held = self.autosave.slot.as_ref().map(|slot| slot.path.clone());
        match (self.has_unsaved_edits(), held) {
            (true, Some(path)) => self.write_document(&path),
            (true, None) => {
                let slot = Slot::vacant(&first).map_err(|error| cannot_use(&first, error))?;
                let path = self.autosave.slot.insert(slot).path.clone();
                self.write_document(&path)
            }
            (false, Some(path)) if path.exists() => {
                std::fs::remove_file(&path).map_err(|error| cannot_use(&path, error))
            }
            (false, _) => Ok(()),
        }
    }
}
