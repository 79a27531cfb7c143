//! A model as one film uses it: with the film's emitters, and with a curve for each control.

use std::collections::BTreeMap;
use std::rc::Rc;

use authoring::{WatchedFile, attempt};
use numerics::nalgebra::Matrix4;

use crate::Rules;
use crate::model::library::{self, Loaded};
use crate::model::{Control, Emitter, Model, carry_point, carry_vector, is_same_name};
use crate::motion::Motion;
use crate::project::{Curve, MAX_CURVES, Project, Setup};
use crate::sparks::Nozzle;

#[derive(Default)]
pub struct Rig {
    pub model: Rc<Model>,
    /// The model's controls, and then the rates of the film's own emitters.
    pub controls: Vec<Control>,
    pub emitters: Vec<Mounted>,
    slerped: Vec<usize>,
    /// Why the model's file cannot be read as it is now.
    pub error: Option<String>,
    pub files: Vec<WatchedFile>,
}

/// An emitter, with the indices of its joint and of its rate.
pub struct Mounted {
    pub emitter: Emitter,
    pub joint: usize,
    pub control: usize,
}

impl Rig {
    pub fn new(setup: &Setup) -> Self {
        let Loaded { model, error, files } = library::load(setup.model.as_deref());
        let (mut controls, mut emitters) = (model.controls.clone(), model.emitters.clone());
        for own in setup.emitters.iter().filter(|own| model.joint_named(&own.joint).is_some()) {
            if let Some((replaced, _)) = emitters.iter_mut().find(|(other, _)| is_same_name(&other.name, &own.name)) {
                replaced.clone_from(own);
            } else if !controls.iter().any(|control| is_same_name(&control.name, &own.name)) {
                emitters.push((own.clone(), controls.len()));
                controls.push(Control::rate(&own.name));
            }
        }
        let mount = |(emitter, control): (Emitter, _)| {
            Some(Mounted { joint: model.joint_named(&emitter.joint)?, emitter, control })
        };
        let emitters = emitters.into_iter().filter_map(mount).collect();
        let slerped = setup.slerped.iter().filter_map(|name| model.joint_named(name));
        let slerped = slerped.filter(|&joint| model.joints[joint].is_ball()).collect();
        Self { model, controls, emitters, slerped, error, files }
    }

    /// Gives each control the curve at its own index. Any more curves are kept, and move nothing.
    pub fn bind_by_position(&self, project: &mut Project) {
        project.curves.resize(project.curves.len().max(self.controls.len()), Curve::new("", 0.0));
        for (curve, control) in project.curves.iter_mut().zip(&self.controls) {
            (curve.name, curve.rest) = (control.name.clone(), control.rest);
        }
    }

    /// Puts the curve with each control's name at its index. The others follow, so that a renamed joint loses no keys.
    pub fn bind_by_name(&self, project: &mut Project) {
        let mut spare = std::mem::take(&mut project.curves);
        for control in &self.controls {
            let found = spare.iter().position(|curve| is_same_name(&curve.name, &control.name));
            project.curves.push(found.map_or(Curve::new("", 0.0), |index| spare.remove(index)));
        }
        project.curves.extend(spare.into_iter().filter(|curve| !curve.keys.is_empty() || !curve.pins.is_empty()));
        if project.curves.len() > MAX_CURVES {
            project.notices = vec![format!("A project with more than {MAX_CURVES} curves cannot be saved.")];
        }
        self.bind_by_position(project);
    }

    /// What the curves alone say of each control, within its limits.
    pub fn plain_values(&self, motion: &Motion, time: f64) -> Vec<f64> {
        self.controls
            .iter()
            .enumerate()
            .map(|(index, control)| control.within_limits(motion.value(index, time)))
            .collect()
    }

    /// The value of each control, with slerp and solid parts. Those that are `posed` ignore their curves.
    pub fn values(&self, motion: &Motion, rules: &Rules, time: f64, posed: &BTreeMap<usize, f64>) -> Vec<f64> {
        let mut values = self.plain_values(motion, time);
        for &joint in &self.slerped {
            attempt(|| self.model.joints[joint].slerp(&mut values, motion, time, rules));
        }
        for (&index, &value) in posed.range(..values.len()) {
            values[index] = self.controls[index].within_limits(value);
        }
        let made_solid = || {
            let mut values = values.clone();
            self.model.make_solid(&mut values, rules);
            values
        };
        if motion.source.settings.solid { attempt(made_solid).unwrap_or(values) } else { values }
    }

    /// Where each emitter is, and what it is throwing.
    pub fn nozzles(&self, values: &[f64], frames: &[Matrix4<f64>]) -> Vec<Nozzle> {
        let nozzle = |Mounted { emitter, joint, control }: &Mounted| Nozzle {
            position: carry_point(&frames[*joint], emitter.at),
            aim: carry_vector(&frames[*joint], emitter.toward).try_normalize(0.0).unwrap_or_default(),
            rate: values[*control],
            speed: emitter.speed,
            spread: emitter.spread,
        };
        self.emitters.iter().map(nozzle).collect()
    }

    /// The same at a time of the film.
    pub fn nozzles_at(&self, motion: &Motion, rules: &Rules, time: f64) -> Vec<Nozzle> {
        if self.emitters.is_empty() {
            return Vec::new();
        }
        let values = self.values(motion, rules, time, &BTreeMap::new());
        self.nozzles(&values, &self.model.frames(&values, rules))
    }

    /// What a click on a joint shows: its controls and those of the model's emitters on it, or failing that its limb's.
    pub fn controls_of(&self, joint: usize) -> Vec<usize> {
        let rates = self.emitters.iter().filter(|mounted| mounted.joint == joint).map(|mounted| mounted.control);
        let own = self.model.joints[joint].controls().chain(rates.filter(|&rate| rate < self.model.controls.len()));
        let followed = self.model.joints[joint].drives.iter().map(|drive| drive.control);
        let choices = [own.collect(), followed.collect(), self.model.limb(joint)];
        let nearest = || {
            self.model
                .lineage(joint)
                .map(|at| Vec::from_iter(self.model.joints[at].controls()))
                .find(|own| !own.is_empty())
        };
        let mut controls: Vec<_> =
            choices.into_iter().find(|choice| !choice.is_empty()).or_else(nearest).unwrap_or_default();
        controls.sort_unstable();
        controls.dedup();
        controls
    }
}
