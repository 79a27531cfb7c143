//! Notices saves by reading the rule files again and again. File watchers miss them on WSL2 and NFS.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::compile::Sources;

const INTERVAL: Duration = Duration::from_millis(50);
/// Editors save in several steps. A change counts once it has stood for this long.
const SETTLING: Duration = Duration::from_millis(15);

pub struct Watcher {
    folder: PathBuf,
    seen: Option<Sources>,
}

impl Watcher {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), seen: Sources::read(folder).ok() }
    }

    /// Waits a moment, and says whether the files have changed since the last time that it said so.
    pub fn poll(&mut self) -> bool {
        std::thread::sleep(INTERVAL);
        let now = Sources::read(&self.folder).ok();
        if now.is_none() || now == self.seen {
            return false;
        }
        std::thread::sleep(SETTLING);
        let settled = Sources::read(&self.folder).ok() == now;
        if settled {
            self.seen = now;
        }
        settled
    }
}
