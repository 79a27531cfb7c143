//! Opening, saving, undoing and autosaving what a scene's files hold.

use std::path::{Path, PathBuf};

use anyhow::Result;
use session::playlist;
use session::{OpenOptions, Recording};

use super::App;

/// What a dialog does with the path and the caption that it was given.
type Action = fn(&mut App, &Path, &str) -> Result<()>;

/// A request for a path, and perhaps for a caption.
pub struct Dialog {
    pub title: &'static str,
    pub path: String,
    pub caption: Option<String>,
    pub error: Option<String>,
    pub action: Action,
}

impl Dialog {
    pub fn new(title: &'static str, path: &Path, action: Action) -> Self {
        Self { title, path: path.to_string_lossy().into(), caption: None, error: None, action }
    }
}

impl App {
    pub fn ask_to_open(&mut self) {
        let path = self.files.first().cloned().unwrap_or_default();
        self.dialog = Some(Dialog::new("Open", &path, |app, path, _| app.open_file(path)));
    }

    pub fn ask_to_save(&mut self) {
        let info = self.session.info();
        if let Some(extension) = &info.extension {
            let path = self.files.first().cloned().unwrap_or_else(|| info.id.clone().into()).with_extension(extension);
            self.dialog = Some(Dialog::new("Save", &path, |app, path, _| app.save_file(path)));
        }
    }

    /// Opens a playlist, a saved run, or the scene on another file. Unsaved edits stay in their autosave.
    pub fn open_file(&mut self, path: &Path) -> Result<()> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            playlist::EXTENSION => self.load_playlist(path).and_then(|()| self.open_bookmark(0)),
            Recording::EXTENSION => self.open_run(path),
            _ => self.open_scene(&OpenOptions { files: vec![path.to_owned()], ..self.opening() }),
        }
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
        base::file::keep_copy(path)?;
        self.session.save_document(path)?;
        if self.session.has_unsaved_edits() {
            self.say(format!(
                "Saved {}. This format may leave things out, so the edits still count as unsaved.",
                path.display()
            ));
            return Ok(());
        }
        self.files = vec![path.to_owned()];
        self.say(format!("Saved {}", path.display()));
        Ok(self.autosave_path().map_or(Ok(()), |autosave| self.session.autosave_afresh_at(autosave))?)
    }

    pub fn undo(&mut self, redo: bool) {
        let result = if redo { self.session.redo() } else { self.session.undo() };
        self.playback.target = None;
        self.report(result);
    }

    /// Ends the present gesture's edits.
    pub fn settle(&mut self) {
        let result = self.session.settle();
        self.report(result);
    }

    pub(super) fn restore_unsaved_edits(&mut self) {
        let Some(path) = self.autosave_path() else { return };
        match self.session.autosave_at(path) {
            Ok(true) => self.say("Your unsaved edits are back. Undo returns to the saved version."),
            other => self.report(other.map(drop)),
        }
    }

    /// One file for each scene and each file that it is opened on.
    fn autosave_path(&self) -> Option<PathBuf> {
        let info = self.session.info();
        let origin = self.files.first().map(|file| {
            let whole_path = std::path::absolute(file).unwrap_or_else(|_| file.clone());
            let fingerprint = numerics::Random::named(0, &whole_path.to_string_lossy()).bits();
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
