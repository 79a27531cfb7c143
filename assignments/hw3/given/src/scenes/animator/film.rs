//! A project whose curves are bound to the model.

use std::path::{Path, PathBuf};

use authoring::attempt;
use authoring::prelude::*;

use crate::Rules;
use crate::motion::Motion;
use crate::project::{Curve, Project};
use crate::robot::{CONTROLS, Pose};

const FIREWORKS: &str = include_str!("../../../../../../assets/animations/fireworks.anim");

/// A project with a curve for every control. Any more are kept, and move nothing.
#[derive(Serialize, Deserialize)]
pub struct Film(pub Project);

impl Document for Film {
    const EXTENSION: Option<&'static str> = Project::EXTENSION;

    fn open(files: &[PathBuf]) -> Result<Self> {
        let mut project = Project::load(files, FIREWORKS)?;
        let (curves, controls) = (project.curves.len(), CONTROLS.len());
        if curves != controls {
            let rest =
                if curves < controls { "the other controls stay at rest" } else { "the other curves move nothing" };
            let notice = format!(
                "The file has {curves} curves and the model {controls} controls. They bind by position; {rest}."
            );
            eprintln!("note: {notice}");
            project.notices.insert(0, notice);
        }
        project.curves.resize(curves.max(controls), Curve::new("", 0.0));
        for (curve, control) in project.curves.iter_mut().zip(&CONTROLS) {
            (curve.name, curve.rest) = (control.name.into(), control.rest);
        }
        Ok(Self(project))
    }

    fn save(&self, path: &Path) -> Result<()> {
        self.0.save(path)
    }
}

/// The model's pose when each control has its `value`.
pub fn pose(motion: &Motion, rules: &Rules, value: impl Fn(usize) -> f64) -> Pose {
    let pose = Pose::new(value);
    if motion.source.settings.solid { attempt(|| pose.made_solid(rules)).unwrap_or(pose) } else { pose }
}

/// What the camera's channels say at `time`.
pub fn camera_channels(motion: &Motion, time: f64) -> [f64; 6] {
    std::array::from_fn(|index| motion.value(motion.source.curves.len() + index, time))
}
