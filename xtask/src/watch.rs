//! Notices saves by reading the rule files again and again. File watchers miss them on WSL2 and NFS.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::compile::{main_beside, rust_files};
use crate::project::{ASSETS, Assets};

/// The shortest and the longest wait between two looks.
const INTERVALS: [Duration; 2] = [Duration::from_millis(25), Duration::from_millis(400)];
/// Where files are slow to open, as under Wine, a wait is this many times as long as a look.
const WAIT_PER_LOOK: u32 = 30;
/// Editors save in several steps. A change counts once it has stood for this long.
const SETTLING: Duration = Duration::from_millis(15);

/// Each file with its bytes. A file or folder that cannot be read is a state too, so that a rebuild reports it.
/// A project's assets follow, with their stamps in place of their bytes.
type Contents = Option<Vec<(PathBuf, Option<Vec<u8>>)>>;

pub struct Watcher {
    folder: PathBuf,
    seen: Contents,
    /// The quickest look so far, which a busy moment does not lengthen.
    cost: Duration,
}

impl Watcher {
    pub fn new(folder: &Path) -> Self {
        let began = Instant::now();
        Self { folder: folder.to_owned(), seen: contents(folder), cost: began.elapsed() }
    }

    /// Waits a moment, and says whether the files have changed since the last time that it said so.
    pub fn poll(&mut self) -> bool {
        std::thread::sleep((self.cost * WAIT_PER_LOOK).clamp(INTERVALS[0], INTERVALS[1]));
        self.has_changed()
    }

    /// The same, without the wait.
    pub fn has_changed(&mut self) -> bool {
        let (began, now) = (Instant::now(), contents(&self.folder));
        self.cost = self.cost.min(began.elapsed());
        if now == self.seen {
            return false;
        }
        std::thread::sleep(SETTLING);
        let settled = contents(&self.folder) == now;
        if settled {
            self.seen = now;
        }
        settled
    }
}

fn contents(folder: &Path) -> Contents {
    let files = rust_files(folder).ok()?.into_values().chain([main_beside(folder)]);
    let with_bytes = |path: PathBuf| {
        let bytes = if path.is_file() { std::fs::read(&path).ok() } else { None };
        (path, bytes)
    };
    let stamps = format!("{:?}", Assets::beside(folder).stamps());
    Some(files.map(with_bytes).chain([(ASSETS.into(), Some(stamps.into_bytes()))]).collect())
}
