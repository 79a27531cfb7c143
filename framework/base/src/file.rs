//! Writes files so that an interruption never leaves half of one.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::process;

/// How long a rename waits for another program to let go of a file. A virus scanner needs far less.
const HELD_FILE_PATIENCE: Duration = Duration::from_secs(2);

/// Writes `contents` beside `path` and then renames it into place. Missing folders are created.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_bytes(path, contents.as_ref())
}

fn write_bytes(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    draft.write_all(contents).map_err(|error| cannot_write(path, error))?;
    rename(&draft.into_temp_path(), path)
}

/// A temporary file in the folder of `path`, to be [`rename`]d once it is whole. Missing folders are created.
pub fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the ordinary way, because a temporary file's default permissions shut everyone else out.
    let create = |()| tempfile::Builder::new().make_in(folder, |name| File::create_new(name));
    std::fs::create_dir_all(folder).and_then(create).map_err(|error| cannot_write(path, error))
}

/// Moves a file over another. If some program holds either open, this tries for a while, and then says so.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let began = Instant::now();
    loop {
        match std::fs::rename(from, to) {
            Err(error) if process::is_held_open(&error) && began.elapsed() < HELD_FILE_PATIENCE => {
                std::thread::sleep(Duration::from_millis(20));
            }
            Err(error) if process::is_held_open(&error) => {
                let cause = "it is read-only, or open in another program such as Excel. Close it there, and try again";
                return Err(cannot_write(to, io::Error::new(error.kind(), cause)));
            }
            result => return result.map_err(|error| cannot_write(to, error)),
        }
    }
}

fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

/// Copies a file with its permissions and its time, which cargo goes by. The old file may be a running program.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let copy = || {
        std::fs::create_dir_all(to.parent().unwrap_or(Path::new(".")))?;
        let _ = std::fs::remove_file(to);
        let (mut source, mut copy) = (File::open(from)?, File::create_new(to)?);
        io::copy(&mut source, &mut copy)?;
        copy.set_modified(source.metadata()?.modified()?)?;
        copy.set_permissions(source.metadata()?.permissions())
    };
    copy().map_err(|error| {
        io::Error::new(error.kind(), format!("cannot copy {} to {}: {error}", from.display(), to.display()))
    })
}

/// A relative path with `/` between its folders on every system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Like [`write_whole`], but a file with other contents is [kept](keep_copy).
pub fn write_keeping_old(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    if std::fs::read(path).is_ok_and(|old| old != contents.as_ref()) {
        keep_copy(path)?;
    }
    write_whole(path, contents)
}

/// Copies a file that is about to be replaced, if there is one, into a `.replaced` folder beside it.
pub fn keep_copy(path: &Path) -> io::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let suffix = path.extension().map(|extension| format!(".{}", extension.to_string_lossy())).unwrap_or_default();
    write_whole(&unused_name(&path.with_file_name(".replaced"), &stem, &suffix), std::fs::read(path)?)
}

/// The first of `stem-1suffix`, `stem-2suffix`, … that does not exist in `folder`.
pub fn unused_name(folder: &Path, stem: &str, suffix: &str) -> PathBuf {
    (1u64..)
        .map(|number| folder.join(format!("{stem}-{number}{suffix}")))
        .find(|path| !path.exists())
        .expect("a folder cannot hold every number")
}

/// The file that `owner` means when it names `path`.
pub fn beside(owner: &Path, path: &Path) -> PathBuf {
    owner.parent().unwrap_or(Path::new("")).join(path)
}

/// How `owner` should name `path`: briefly if it lies in or under the same folder, so that the two can move together.
pub fn seen_from(owner: &Path, path: &Path) -> PathBuf {
    let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let (owner, path) = (whole(owner), whole(path));
    owner.parent().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/shot-1.png");
        write_whole(&path, "first").unwrap();
        write_whole(&path, "second").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(std::fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
        assert!(unused_name(&folder.path().join("new"), "shot", ".png").ends_with("shot-2.png"));
    }
}
