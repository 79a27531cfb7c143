//! A project whose curves are bound to a model.

use std::path::{Path, PathBuf};

use authoring::prelude::*;

use super::rig::Rig;
use crate::model::{is_same_name, library};
use crate::project::{Project, Setup};

const FIREWORKS: &str = include_str!("../../../../../../assets/animations/fireworks.anim");
/// The length of a new project (s).
pub const FIRST_LENGTH: f64 = 5.0;

/// The project has a curve for each of the rig's controls, in their order. Any more are kept, and move nothing.
#[derive(Serialize, Deserialize)]
#[serde(from = "(Project, Setup)")]
pub struct Film(pub Project, pub Setup, #[serde(skip)] Rig);

/// The model may have been saved again since an undo step was stored, so its curves are bound afresh.
impl From<(Project, Setup)> for Film {
    fn from((project, setup): (Project, Setup)) -> Self {
        let mut film = Self(project, setup, Rig::default());
        film.rebind();
        film
    }
}

impl Film {
    pub fn rig(&self) -> &Rig {
        &self.2
    }

    /// Follows a change to the model's files, or to the setup's emitters or slerped joints.
    pub fn rebind(&mut self) {
        self.2 = Rig::new(&self.1);
        self.2.bind_by_name(&mut self.0);
    }

    /// What the user should know, the most pressing first.
    pub fn notices(&self) -> Vec<String> {
        let (rig, notices) = (self.rig(), self.0.notices.iter().chain(&self.rig().model.notices));
        let spare: Vec<_> = self.0.curves.iter().skip(rig.controls.len()).map(|curve| &*curve.name).collect();
        let unbound = spare.first().filter(|_| self.0.notices.is_empty() && rig.error.is_none()).map(|first| {
            let more = if spare.len() > 1 { format!(" or {} more", spare.len() - 1) } else { String::new() };
            format!("The model has no control for the curve `{first}`{more}. The keys are kept, and move nothing.")
        });
        rig.error.iter().chain(notices).cloned().chain(unbound).collect()
    }
}

impl Document for Film {
    const EXTENSION: Option<&'static str> = Project::EXTENSION;

    fn open(files: &[PathBuf]) -> Result<Self> {
        let (models, animations): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|path| library::is_model(path));
        ensure!(models.len() < 2, "this scene takes one model, but {} were given", models.len());
        let is_new = animations.is_empty() && !models.is_empty();
        let (mut project, stored) =
            if is_new { (Project::new(FIRST_LENGTH), None) } else { Project::load_with_setup(&animations, FIREWORKS)? };
        let mut setup = stored.clone().unwrap_or_default();
        if let Some(model) = models.first() {
            setup.model = Some(std::path::absolute(model)?);
        }
        let rig = Rig::new(&setup);
        match &rig.error {
            Some(error) if models.is_empty() => {
                bail!("{error}\nThe project names this model. To use another, open the two together.")
            }
            Some(error) => bail!("{error}"),
            None => {}
        }
        let names_match = project
            .curves
            .iter()
            .any(|curve| rig.controls.iter().any(|control| is_same_name(&curve.name, &control.name)));
        if is_new || stored.is_some() || setup.model.is_some() && names_match {
            rig.bind_by_name(&mut project);
        } else {
            project.notices.splice(..0, mismatch(project.curves.len(), rig.controls.len()));
            rig.bind_by_position(&mut project);
        }
        let film = Self(project, setup, rig);
        film.notices().iter().for_each(|notice| eprintln!("note: {notice}"));
        Ok(film)
    }

    fn save(&self, path: &Path) -> Result<()> {
        self.0.save_with_setup(path, Some(&self.1))
    }
}

fn mismatch(curves: usize, controls: usize) -> Option<String> {
    let rest = if curves < controls { "the other controls stay at rest" } else { "the other curves move nothing" };
    (curves != controls).then(|| {
        format!("The file has {curves} curves and the model {controls} controls. They bind by position; {rest}.")
    })
}
