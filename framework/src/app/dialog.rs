//! Questions that wait for the user. The run stands still meanwhile.

use std::path::{Path, PathBuf, is_separator};

use anyhow::Result;

use super::App;
use crate::paths;

/// More would take a noticeable time to list.
const MAX_LISTED: usize = 5000;

pub type Continuation = Box<dyn FnOnce(&mut App) -> Result<()>>;
/// What a request does with the path and the caption that it was given.
type Action = Box<dyn Fn(&mut App, &Path, &str) -> Result<()>>;

pub enum Dialog {
    Path(PathRequest),
    /// Going on would lose edits, for this `cause`.
    Unsaved {
        cause: String,
        then: Continuation,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    OpenFile,
    OpenFileOrFolder,
    Save,
}

/// A request for a path, and perhaps for a caption. It lists the folder that the path lies in.
pub struct PathRequest {
    pub title: &'static str,
    pub path: String,
    pub caption: Option<String>,
    pub error: Option<String>,
    pub lists_all_files: bool,
    pub listing: Listing,
    purpose: Purpose,
    /// Those of the files that are listed. The first is added to a new file's name if that has none.
    extensions: Vec<String>,
    action: Action,
}

#[derive(Default)]
pub struct Listing {
    /// The folder, and whether all its files were wanted.
    of: Option<(PathBuf, bool)>,
    /// Folders come first, and their names end in `/`.
    pub names: Vec<String>,
    /// Why there are no names, or not all of them.
    pub remark: Option<String>,
}

impl PathRequest {
    pub fn new(
        title: &'static str,
        purpose: Purpose,
        path: &Path,
        extensions: Vec<String>,
        action: impl Fn(&mut App, &Path, &str) -> Result<()> + 'static,
    ) -> Self {
        let (path, listing, action) = (path.to_string_lossy().into(), Listing::default(), Box::new(action));
        Self { title, path, caption: None, error: None, lists_all_files: false, listing, purpose, extensions, action }
    }

    /// The folder that the path lies in, and the name that follows it.
    pub fn parts(&self) -> (PathBuf, &str) {
        let typed = self.path.trim().trim_matches('"');
        let (folder, name) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
        (paths::expanded(Path::new(if folder.is_empty() { "." } else { folder })).unwrap_or(folder.into()), name)
    }

    /// Lists the folder again if it has changed.
    pub fn refresh(&mut self) {
        let (folder, all) = (self.parts().0, self.lists_all_files);
        if self.listing.of.as_ref() == Some(&(folder.clone(), all)) {
            return;
        }
        let (names, remark) = match std::fs::read_dir(&folder) {
            Ok(entries) => {
                let listed = entries.flatten().filter_map(|entry| self.listed_name(&entry.path()));
                let mut names: Vec<_> = listed.take(MAX_LISTED).collect();
                names.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
                let remark = (names.len() == MAX_LISTED).then(|| format!("Only {MAX_LISTED} files are listed."));
                (names, remark)
            }
            Err(_) if self.purpose == Purpose::Save && !folder.exists() => {
                (Vec::new(), Some("This folder will be made.".into()))
            }
            Err(error) => (Vec::new(), Some(format!("This folder cannot be listed: {error}"))),
        };
        self.listing = Listing { of: Some((folder, all)), names, remark };
    }

    fn listed_name(&self, path: &Path) -> Option<String> {
        let name = path.file_name()?.to_str().filter(|name| self.lists_all_files || !name.starts_with('.'))?;
        if path.is_dir() {
            return Some(format!("{name}/"));
        }
        (self.lists_all_files || self.extensions.contains(&paths::extension(path))).then(|| name.into())
    }

    /// Shows another folder. A file that is being saved keeps its name.
    pub fn go_to(&mut self, folder: &Path) {
        let name = if self.purpose == Purpose::Save { self.parts().1 } else { "" };
        (self.path, self.error) = (paths::brief(folder).join(name).to_string_lossy().into(), None);
    }

    /// Goes into one of the listing's folders, or names one of its files.
    pub fn pick(&mut self, name: &str) {
        let path = self.parts().0.join(name);
        if name.ends_with('/') {
            self.go_to(&path);
        } else {
            (self.path, self.error) = (paths::brief(&path).to_string_lossy().into(), None);
        }
    }

    /// Acts on the path. Returns whether the request is over; if it is not, it shows a folder or an error.
    pub fn accept(&mut self, app: &mut App) -> bool {
        self.attempt(app).unwrap_or_else(|error| {
            self.error = Some(format!("{error:#}"));
            false
        })
    }

    fn attempt(&mut self, app: &mut App) -> Result<bool> {
        let typed = self.path.trim().trim_matches('"');
        if typed.is_empty() {
            return Ok(false);
        }
        let mut path = paths::expanded(typed.as_ref())?;
        let is_listed = typed.ends_with(is_separator);
        if (is_listed || path.is_dir()) && !(is_listed && self.purpose == Purpose::OpenFileOrFolder) {
            self.path = paths::brief(&path).join("").to_string_lossy().into();
            return Ok(false);
        }
        if self.purpose == Purpose::Save && path.extension().is_none() {
            path.set_extension(&self.extensions[0]);
        }
        (self.action)(app, &path, self.caption.as_deref().unwrap_or_default().trim()).map(|()| true)
    }
}

impl App {
    /// Does something that closes the present scene. If that would lose edits, it asks first.
    pub fn leave(&mut self, then: impl FnOnce(&mut Self) -> Result<()> + 'static) -> Result<()> {
        self.release(None);
        self.settle();
        if self.workbench.parked_session().is_some_and(|session| session.secure_edits().is_err()) {
            self.go_back();
        }
        let Err(fault) = self.session.secure_edits() else { return then(self) };
        (self.dialog, self.blank) = (Some(Dialog::Unsaved { cause: fault.to_string(), then: Box::new(then) }), false);
        Ok(())
    }

    pub fn quit(&mut self) {
        let asked = self.leave(|app| {
            app.has_quit = true;
            Ok(())
        });
        self.report(asked);
    }
}
