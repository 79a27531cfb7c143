//! Opening, saving, undoing and autosaving what a scene's files hold.

use std::path::{Path, PathBuf};

use anyhow::Result;
use authoring::protocol::SceneInfo;
use session::playlist;
use session::{OpenOptions, Recording};

use super::{App, Dialog, Edition, PathRequest, Purpose};
use crate::paths;

/// What follows "Saved FILE." when that has taken the place of other work.
pub(super) const REPLACED: &str = " The earlier file is in .replaced beside it.";
const CHANGED_ELSEWHERE: &str =
    " Another window or program had changed it, and that version is in .replaced beside it.";

/// Whether a scene's description of its files covers `path`.
fn takes(scene: &SceneInfo, path: &Path) -> bool {
    if path.is_dir() {
        return takes_folders(scene);
    }
    paths::extensions_in(&scene.files).iter().chain(&scene.extension).any(|known| *known == paths::extension(path))
}

fn takes_folders(scene: &SceneInfo) -> bool {
    scene.files.contains("folder")
}

impl App {
    pub fn ask_to_open(&mut self) {
        let scenes = self.session.catalog().scenes.iter();
        let own =
            scenes.flat_map(|scene| paths::extensions_in(&scene.files).into_iter().chain(scene.extension.clone()));
        let extensions = own.chain([playlist::EXTENSION, Recording::EXTENSION].map(String::from)).collect();
        let purpose = if takes_folders(self.session.info()) { Purpose::OpenFileOrFolder } else { Purpose::OpenFile };
        let path = self.files.first().filter(|_| !self.shows_a_case()).cloned().unwrap_or_default();
        let open = |app: &mut Self, path: &Path, _: &str| app.open_files(vec![path.to_owned()]);
        self.dialog = Some(Dialog::Path(PathRequest::new("Open", purpose, &path, extensions, open)));
    }

    pub fn ask_to_save(&mut self) {
        let info = self.session.info();
        let Some(extension) = info.extension.clone() else {
            return self.say("This scene has nothing to save. Ctrl+r saves the run, and ctrl+b a bookmark.");
        };
        let path = self.files.first().cloned().unwrap_or_else(|| info.id.clone().into()).with_extension(&extension);
        let save = |app: &mut Self, path: &Path, _: &str| app.save_file(path);
        self.dialog = Some(Dialog::Path(PathRequest::new("Save", Purpose::Save, &path, vec![extension], save)));
    }

    /// Files that were dropped together arrive one by one, so they are opened at the next frame.
    pub(super) fn open_dropped(&mut self) {
        let mut files = std::mem::take(&mut self.dropped);
        if !files.is_empty() {
            files.sort();
            (self.dialog, self.blank) = (None, false);
            let opened = self.open_files(files);
            self.report(opened);
        }
    }

    /// Opens a playlist, a saved run, or a scene that takes these files. Unsaved edits stay in their autosave.
    fn open_files(&mut self, files: Vec<PathBuf>) -> Result<()> {
        self.leave(move |app| match paths::extension(&files[0]).as_str() {
            playlist::EXTENSION => app.load_playlist(&files[0]).and_then(|()| app.open_bookmark(0)),
            Recording::EXTENSION => app.open_run(&files[0]),
            _ => app.open_in_a_scene(files),
        })
    }

    /// If the present scene takes no such files, each one that does is tried. The first refusal is the error.
    fn open_in_a_scene(&mut self, files: Vec<PathBuf>) -> Result<()> {
        let suits = |scene: &&SceneInfo| scene.listed && files.iter().any(|file| takes(scene, file));
        let others = self.session.catalog().scenes.iter().filter(suits).filter(|_| !suits(&self.session.info()));
        let others: Vec<_> =
            others.map(|scene| OpenOptions { scene: Some(scene.id.clone()), ..Default::default() }).collect();
        let mut refusal = None;
        for opening in if others.is_empty() { vec![self.opening()] } else { others } {
            match self.open_scene(&OpenOptions { files: files.clone(), ..opening }, Edition::Latest) {
                Ok(()) => return Ok(()),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        refusal.map_or(Ok(()), Err)
    }

    /// What would open the scene as it is now.
    pub fn opening(&self) -> OpenOptions {
        let info = self.session.info();
        let changed = info.params.iter().zip(self.session.params()).filter(|(param, value)| param.default != **value);
        let changed = changed.filter(|(param, value)| !self.session.stores(&param.name, value));
        let settings = changed.map(|(param, value)| format!("{}={value}", param.name)).collect();
        OpenOptions {
            scene: Some(info.id.clone()),
            files: self.files.clone(),
            settings,
            swaps: self.session.swaps().to_vec(),
            replay: None,
        }
    }

    fn save_file(&mut self, path: &Path) -> Result<()> {
        let is_own = self.files.first().is_some_and(|own| paths::whole(own) == paths::whole(path));
        let replaced = match std::fs::read(path) {
            Ok(_) if !is_own => REPLACED,
            Ok(contents) if self.known_contents.as_ref() != Some(&contents) => CHANGED_ELSEWHERE,
            _ => "",
        };
        base::file::keep_copy(path)?;
        self.session.save_document(path)?;
        if is_own {
            self.note_contents();
        }
        if self.session.has_unsaved_edits() {
            let caution = "This format may leave things out, so the edits still count as unsaved.";
            self.say(format!("Saved {}. {caution}{replaced}", path.display()));
            return Ok(());
        }
        self.files = vec![path.to_owned()];
        self.note_contents();
        self.say(format!("Saved {}.{replaced}", path.display()));
        // The file is saved, whatever becomes of its old autosaves.
        let moved = self.autosave_path().map_or(Ok(()), |autosave| self.session.autosave_afresh_at(autosave));
        self.report(moved);
        Ok(())
    }

    /// Remembers what the scene's file holds, so that a save can tell if something else has written it.
    pub(super) fn note_contents(&mut self) {
        let file = self.files.first().filter(|_| self.session.info().extension.is_some());
        self.known_contents = file.and_then(|file| std::fs::read(file).ok());
    }

    pub fn undo(&mut self, redo: bool) {
        let result = if redo { self.session.redo() } else { self.session.undo() };
        self.playback.target = None;
        self.report(result);
    }

    /// Ends the present gesture's edits. The banner says so for as long as they cannot be autosaved.
    pub fn settle(&mut self) {
        if let Err(fault) = self.session.settle() {
            eprintln!("error: {fault}");
        }
    }

    pub(super) fn begin_autosaving(&mut self, edition: Edition) {
        let Some(path) = self.autosave_path() else { return };
        if edition == Edition::Prepared {
            return self.session.autosave_apart_at(path);
        }
        match self.session.autosave_at(path) {
            Ok(true) => {
                let others = self.session.other_autosaves().iter();
                let others: String =
                    others.map(|path| format!("\nAnother window's are in {}", path.display())).collect();
                self.say(format!("Your unsaved edits are back. Undo returns to the saved version.{others}"));
            }
            Ok(false) if self.session.can_redo() => self.say("Redo (ctrl+y) brings back the edits that you undid."),
            other => self.report(other.map(drop)),
        }
    }

    /// One name for each scene and each file that it is opened on.
    fn autosave_path(&self) -> Option<PathBuf> {
        let info = self.session.info();
        let origin = self.files.first().map(|file| {
            let fingerprint = numerics::Random::named(0, &paths::whole(file).to_string_lossy()).bits();
            format!("-{}-{fingerprint:016x}", file.file_stem().unwrap_or_default().to_string_lossy())
        });
        Some(self.autosave.as_ref()?.join(format!(
            "{}-{}{}.{}",
            self.name,
            info.id,
            origin.unwrap_or_default(),
            info.extension.as_ref()?
        )))
    }
}
