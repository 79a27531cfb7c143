//! The folder that holds one homework's marks. It grows with each run.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Record;
use crate::files;
use crate::upload::MARKS_INDEX as INDEX;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    homework: String,
}

pub struct Marks {
    pub folder: PathBuf,
    _lock: File,
}

impl Marks {
    pub fn open(folder: &Path, homework: &str) -> Result<Self> {
        let (shown, index) = (folder.display(), folder.join(INDEX));
        if index.exists() {
            let theirs = Self::homework_in(folder)?;
            ensure!(theirs == homework, "{shown} holds the marks of {theirs}; give {homework} a folder of its own");
        } else {
            let own = "students code code-base private grades.csv class.html gallery.html feedback.zip";
            if let Some(name) = own.split(' ').find(|name| folder.join(name).exists()) {
                anyhow::bail!("{shown} has a `{name}` that grading did not make; choose another folder");
            }
        }
        base::file::write_whole(&index, serde_json::to_vec(&Index { version: VERSION, homework: homework.into() })?)?;
        std::fs::create_dir_all(folder.join("private"))?;
        let lock = File::create(folder.join("private/lock"))?;
        let is_taken = matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        ensure!(!is_taken, "another run is grading into {shown}");
        let marks = Self { folder: folder.to_owned(), _lock: lock };
        files::remove_folder(&marks.scratch())?;
        std::fs::create_dir_all(marks.scratch())?;
        Ok(marks)
    }

    /// The kit's id for the homework whose marks a folder holds.
    pub fn homework_in(folder: &Path) -> Result<String> {
        let (shown, index) = (folder.display(), folder.join(INDEX));
        ensure!(index.exists(), "{shown} is not a folder of marks; `grade HW SUBMISSION… --out DIR` writes one");
        let Index { version, homework } = serde_json::from_str(&base::text::read(&index)?)
            .with_context(|| format!("{} is damaged", index.display()))?;
        ensure!(version <= VERSION, "{shown} is version {version}, and this kit reads up to version {VERSION}");
        Ok(homework)
    }

    pub fn seed_file(&self) -> PathBuf {
        Self::seed_file_in(&self.folder)
    }

    pub fn seed_file_in(folder: &Path) -> PathBuf {
        folder.join("private/seed.txt")
    }

    /// The folder for unpacked archives. Whatever an interrupted run left there is removed.
    pub fn scratch(&self) -> PathBuf {
        self.folder.join("private/scratch")
    }

    pub fn student(&self, id: &str) -> PathBuf {
        self.folder.join("students").join(id)
    }

    /// Reads the records one at a time, in order of id.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        let folders = std::fs::read_dir(self.folder.join("students")).into_iter().flatten().flatten();
        let mut folders: Vec<_> =
            folders.map(|entry| entry.path()).filter(|folder| folder.join(Record::FILE).exists()).collect();
        folders.sort_by_cached_key(|folder| folder.to_string_lossy().to_lowercase());
        folders.into_iter().map(|folder| Record::load(&folder))
    }
}
