//! Opening, saving, undoing and autosaving what a scene's files hold.

use std::path::{Path, PathBuf};

use anyhow::Result;
use scene::session::Opening;

use super::App;

/// A request for a path.
pub struct Dialog {
    pub title: &'static str,
    pub path: String,
    pub error: Option<String>,
    pub action: fn(&mut App, &Path) -> Result<()>,
}

impl App {
    pub fn ask_for_path(&mut self, title: &'static str, path: &Path, action: fn(&mut App, &Path) -> Result<()>) {
        self.dialog = Some(Dialog { title, path: path.to_string_lossy().into(), error: None, action });
    }

    pub fn ask_to_open(&mut self) {
        if !self.session.info().files.is_empty() {
            self.ask_for_path("Open", &self.files.first().cloned().unwrap_or_default(), Self::open_file);
        }
    }

    pub fn ask_to_save(&mut self) {
        let info = self.session.info();
        if let Some(extension) = &info.extension {
            let path = self.files.first().cloned().unwrap_or_else(|| info.id.clone().into()).with_extension(extension);
            self.ask_for_path("Save", &path, Self::save_file);
        }
    }

    /// Opens the scene on another file. Unsaved edits of the present one stay in its autosave.
    pub fn open_file(&mut self, path: &Path) -> Result<()> {
        self.open_scene(&Opening { files: vec![path.to_owned()], ..self.opening() })
    }

    /// What would open the scene as it is now.
    pub fn opening(&self) -> Opening {
        let info = self.session.info();
        let changed = info.params.iter().zip(self.session.params()).filter(|(param, value)| param.default != **value);
        let settings = changed.map(|(param, value)| format!("{}={value}", param.name)).collect();
        Opening {
            scene: Some(info.id.clone()),
            files: self.files.clone(),
            settings,
            swaps: self.session.swaps().to_vec(),
        }
    }

    fn save_file(&mut self, path: &Path) -> Result<()> {
        sim::file::keep_copy(path)?;
        self.session.save_document(path)?;
        if !self.session.has_unsaved_edits() {
            self.files = vec![path.to_owned()];
            self.restore_unsaved_edits();
        }
        self.say(format!("Saved {}", path.display()));
        Ok(())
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
            let fingerprint = sim::Random::named(0, &whole_path.to_string_lossy()).bits();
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
