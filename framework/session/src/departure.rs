//! How a run has left its scene's default run, which is the one that the ghost was recorded from.

use authoring::params::{Effect, Value};

use super::{Event, Session};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Departure {
    /// The scene was opened on a file.
    Files,
    Edited,
    /// The parameter of this name is not at its default, or has not always been.
    Parameter(String),
    /// The scene used the mouse, a key or one of its own controls.
    Input,
}

impl Session {
    /// Whether, up to now, this is the run that the scene's ghost was recorded from.
    pub fn is_default_run(&self) -> bool {
        self.departure().is_none()
    }

    /// The first way in which, up to now, this run differs from the default one.
    pub fn departure(&self) -> Option<Departure> {
        if !self.files.is_empty() {
            return Some(Departure::Files);
        }
        if self.can_undo() {
            return Some(Departure::Edited);
        }
        let changed = |values: &[Value]| {
            let mut params = self.info.params.iter().zip(values);
            let (param, _) = params.find(|(param, value)| param.effect != Effect::View && param.default != **value)?;
            Some(Departure::Parameter(param.name.clone()))
        };
        changed(&self.params).or_else(|| changed(&self.first_params)).or_else(|| match self.past_events().next()? {
            Event::Set(name, _) => Some(Departure::Parameter(name.clone())),
            Event::Input(_) => Some(Departure::Input),
        })
    }

    /// Whether the present state needs more to be reached again than the files and the present parameters.
    pub fn was_steered(&self) -> bool {
        let mut later = self.timeline.events.range(..=self.status.frame).filter(|(frame, _)| **frame > 0);
        later.next().is_some() || self.past_events().any(|event| matches!(event, Event::Input(_)))
    }

    fn past_events(&self) -> impl Iterator<Item = &Event> {
        self.timeline.events.range(..=self.status.frame).flat_map(|(_, events)| events)
    }
}
