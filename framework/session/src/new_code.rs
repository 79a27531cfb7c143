//! Follows a scene whose own code has changed, as a student's does in a project.

use authoring::Fault;
use authoring::params::{ParamInfo, Value};

use super::edits::Edits;
use super::{Session, read_document};

impl Session {
    /// Takes the scene as a new worker describes it. A scene that is gone gives way to the worker's first.
    pub(super) fn adopt_scene(&mut self) -> Result<(), Fault> {
        let catalog = self.host.catalog();
        let info = catalog.scene(Some(&self.info.id)).or(catalog.scene(None))?.clone();
        let (is_same_scene, has_rules) = (info.id == self.info.id, !catalog.rules.is_empty());
        if !is_same_scene {
            self.timeline.clear();
            (self.origin, self.prelude, self.status.frame) = (None, None, 0);
            self.files.clear();
        }
        let old = if is_same_scene { &self.info.params[..] } else { &[] };
        self.first_params = carried_over(old, &self.first_params, &info.params);
        self.params = carried_over(old, &self.params, &info.params);
        self.info = info;
        // Where only rules can change, the files would read as before.
        if !is_same_scene || !has_rules && !self.can_undo() && !self.has_unsaved_edits() {
            self.edits = Edits::new(read_document(&mut self.host, &self.info, &self.files)?);
            (self.origin, self.origin_is_stale) = (None, false);
        }
        Ok(())
    }
}

/// The `new` parameters' defaults, except where the user had chosen a value that is still allowed.
fn carried_over(old: &[ParamInfo], values: &[Value], new: &[ParamInfo]) -> Vec<Value> {
    let chosen = |param: &ParamInfo| {
        let (_, value) =
            old.iter().zip(values).find(|(old, value)| old.name == param.name && old.default != **value)?;
        let is_unchanged = old.contains(param);
        if is_unchanged { Some(value.clone()) } else { param.parse(&value.to_string()).ok() }
    };
    new.iter().map(|param| chosen(param).unwrap_or_else(|| param.default.clone())).collect()
}
