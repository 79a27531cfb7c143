//! What ties a document to things outside it: the parameters that it stores, and the other files that it names.

use authoring::params::Value;
use authoring::protocol::{Reply, Request, SceneRequest};
use authoring::{Fault, Input, WatchedFile};

use super::{FILE_LIMIT, Session};

impl Session {
    /// Whether the document holds this value of a parameter, so that opening it gives the value back.
    pub fn stores(&self, name: &str, value: &Value) -> bool {
        self.status.stored_params.iter().any(|stored| stored.0 == name && stored.1 == *value)
    }

    /// Whether the scene should be sent [`Input::FilesChanged`].
    pub fn files_have_changed(&self) -> bool {
        self.status.watched.iter().any(WatchedFile::has_changed)
    }

    /// The scene from frame `first` to frame `last` as a binary glTF file, if it can be written as one.
    pub fn gltf(&mut self, first: u64, last: u64) -> Result<Option<Vec<u8>>, Fault> {
        self.revive()?;
        match self.host.ask(&Request::Scene(SceneRequest::Gltf { first, last }), 10 * FILE_LIMIT)? {
            Reply::Bytes(bytes) => Ok(Some(bytes.into_vec())),
            Reply::Done => Ok(None),
            _ => Err(self.host.garbled()),
        }
    }

    /// Gives each parameter the value that the document stores, unless `is_kept` says otherwise of that value.
    pub(super) fn take_stored_params(&mut self, is_kept: impl Fn(&(String, Value)) -> bool) {
        for (name, value) in self.status.stored_params.iter().filter(|stored| !is_kept(stored)) {
            if let Some(index) = self.info.params.iter().position(|param| param.name == *name) {
                self.params[index] = value.clone();
                self.first_params[index] = value.clone();
            }
        }
    }

    /// Loads an animation's document after an undo or the like. Parameters follow where it stores other values.
    pub(super) fn reload_document(&mut self) {
        let before = self.status.stored_params.clone();
        self.reload(true);
        if self.status.stored_params != before {
            self.take_stored_params(|stored| before.contains(stored));
            self.reload(true);
        }
    }

    /// Has the scene write the present parameters into its document, if that stores other values.
    pub(super) fn store_params(&mut self) {
        let is_stale = |(name, value): (&String, &Value)| {
            self.status.stored_params.iter().any(|stored| stored.0 == *name && stored.1 != *value)
        };
        if self.info.params.iter().map(|param| &param.name).zip(&self.params).any(is_stale) {
            self.input(Input::StoreParams);
        }
    }
}
