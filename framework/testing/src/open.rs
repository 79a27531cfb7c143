//! Starts a scene on a table of rules.

use std::path::PathBuf;

use authoring::{Result, RuleTable, Run, Scene};

/// Opens scenes, as in `SOLUTION.open::<Galileo>(&["height=20"])`. Settings are written as on the command line.
pub trait Open: RuleTable {
    /// Opens a scene with its default document, and panics if it is refused.
    #[track_caller]
    fn open<S: Scene<Rules = Self>>(self, settings: &[&str]) -> Run<S> {
        self.open_files(&[], settings)
    }

    /// Opens a scene on some files, and panics if it is refused.
    #[track_caller]
    fn open_files<S: Scene<Rules = Self>>(self, files: &[PathBuf], settings: &[&str]) -> Run<S> {
        Run::open(self, files, settings).expect("the scene opens")
    }

    /// Opens a scene on a temporary file called `name` that holds `text`.
    fn open_text<S: Scene<Rules = Self>>(self, name: &str, text: &str, settings: &[&str]) -> Result<Run<S>> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(name);
        std::fs::write(&path, text)?;
        Run::open(self, &[path], settings)
    }
}

impl<R: RuleTable> Open for R {}
