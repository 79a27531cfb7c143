//! Undo, redo and saving, for any scene whose document can be edited.

use std::collections::VecDeque;
use std::path::Path;

use super::{FILE_LIMIT, Session};
use authoring::Fault;
use authoring::protocol::{Opaque, Request, SceneRequest};

/// Bytes of undo history.
const UNDO_ROOM: usize = 64 << 20;

#[derive(Debug)]
pub struct Edits {
    pub current: Opaque,
    /// The document when the last gesture ended. A whole drag is one undo step.
    settled: Opaque,
    saved: Opaque,
    undo: VecDeque<Opaque>,
    redo: Vec<Opaque>,
}

impl Edits {
    pub fn new(document: Opaque) -> Self {
        let (settled, saved) = (document.clone(), document.clone());
        Self { current: document, settled, saved, undo: VecDeque::new(), redo: Vec::new() }
    }

    /// Puts another document in place, as a step that can be undone.
    pub fn replace(&mut self, document: Opaque) {
        self.settle();
        self.current = document;
        self.settle();
    }

    pub fn offer_redo(&mut self, document: Opaque) {
        if document != self.current {
            self.redo.push(document);
        }
    }

    pub fn count_as_saved(&mut self) {
        self.saved = self.current.clone();
    }

    /// Returns whether there was anything to settle.
    pub fn settle(&mut self) -> bool {
        let changed = self.current != self.settled;
        if changed {
            self.undo.push_back(std::mem::replace(&mut self.settled, self.current.clone()));
            self.redo.clear();
            while self.undo.len() > 1 && self.undo.iter().map(|document| document.len()).sum::<usize>() > UNDO_ROOM {
                self.undo.pop_front();
            }
        }
        changed
    }
}

impl Session {
    pub fn has_unsaved_edits(&self) -> bool {
        self.edits.current != self.edits.saved
    }

    pub fn can_undo(&self) -> bool {
        !self.edits.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.edits.redo.is_empty()
    }

    /// Ends a gesture: its edits become one undo step, and are autosaved.
    pub fn settle(&mut self) -> Result<(), Fault> {
        if std::mem::take(&mut self.has_new_input) {
            self.keep_animation_state();
        }
        if self.edits.settle() { self.autosave() } else { Ok(()) }
    }

    pub fn undo(&mut self) -> Result<(), Fault> {
        self.edits.settle();
        if self.can_undo() {
            self.keep_inherited()?;
        }
        let Some(earlier) = self.edits.undo.pop_back() else { return Ok(()) };
        self.edits.redo.push(std::mem::replace(&mut self.edits.settled, earlier));
        self.show_settled()
    }

    pub fn redo(&mut self) -> Result<(), Fault> {
        self.edits.settle();
        let Some(later) = self.edits.redo.pop() else { return Ok(()) };
        self.edits.undo.push_back(std::mem::replace(&mut self.edits.settled, later));
        self.show_settled().inspect(|()| self.drop_copy_of_inherited())
    }

    /// Replaces the document with a file's, as a step that can be undone.
    pub fn open_document(&mut self, path: &Path) -> Result<(), Fault> {
        let document = self.read_file(path)?;
        self.edits.replace(document);
        self.edits.count_as_saved();
        self.show_settled()
    }

    pub fn save_document(&mut self, path: &Path) -> Result<(), Fault> {
        self.store_params();
        self.write_document(path)?;
        // Another format may leave something out, so the edits still count as unsaved.
        if path
            .extension()
            .is_some_and(|found| self.info.extension.as_deref().is_some_and(|own| found.eq_ignore_ascii_case(own)))
        {
            self.edits.count_as_saved();
        }
        self.autosave()
    }

    pub(super) fn read_file(&mut self, path: &Path) -> Result<Opaque, Fault> {
        self.revive()?;
        super::read_document(&mut self.host, &self.info, &[path.to_owned()])
    }

    pub(super) fn show_settled(&mut self) -> Result<(), Fault> {
        self.edits.current = self.edits.settled.clone();
        if self.status.timing.is_animation {
            self.keep_animation_state();
            self.reload_document();
        } else {
            self.reset();
        }
        self.autosave()
    }

    pub(super) fn write_document(&mut self, path: &Path) -> Result<(), Fault> {
        self.revive()?;
        self.host.ask(&Request::Scene(SceneRequest::SaveDocument(path.to_owned())), FILE_LIMIT).map(drop)
    }
}
