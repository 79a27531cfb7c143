//! What a film holds besides its curves: its model, its emitters, and the world that it is set in.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use authoring::Color;
use authoring::draw::Scenery;
use base::file;
use numerics::nalgebra::Vector3;
use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::{number_in, whole_in};
use crate::model::text::{Clauses, color_text, parse_color};
use crate::model::{Emitter, MAX_EMITTERS, MAX_JOINTS, is_same_name};
use crate::sparks::STEPS_PER_SECOND;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The model's file, or `None` for the robot.
    pub model: Option<PathBuf>,
    pub fps: f64,
    pub gravity: f64,
    pub seed: u64,
    /// The film's own emitters. One with the name of one of the model's takes its place.
    pub emitters: Vec<Emitter>,
    /// The joints that turn between their keys by slerp.
    pub slerped: BTreeSet<String>,
    pub spark_color: Color,
    /// The size of a spark's halo, where 0 is none.
    pub glow: f64,
    /// The sun's angle about y from the +z side, in degrees.
    pub sun_azimuth: f64,
    pub sun_elevation: f64,
    pub sun_strength: f64,
    pub background: Color,
    pub ground: Floor,
    /// The colour of a plain ground.
    pub ground_color: Color,
}

authoring::choice! {
    #[derive(Serialize, Deserialize)]
    pub enum Floor {
        Grid = "grid",
        Plain = "plain",
        Hidden = "hidden",
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            model: None,
            fps: 30.0,
            gravity: 9.8,
            seed: 1,
            emitters: Vec::new(),
            slerped: BTreeSet::new(),
            spark_color: Color::ORANGE,
            glow: 1.0,
            sun_azimuth: -38.0,
            sun_elevation: 60.0,
            sun_strength: 1.0,
            background: Color::hex(0x191d25),
            ground: Floor::Grid,
            ground_color: Color::hex(0x333945),
        }
    }
}

impl Setup {
    /// Each number with its keyword and range, for both the panel and the file.
    pub fn numbers(&mut self) -> [(&'static str, &mut f64, RangeInclusive<f64>); 6] {
        [
            ("fps", &mut self.fps, 1.0..=STEPS_PER_SECOND),
            ("gravity", &mut self.gravity, 0.0..=50.0),
            ("glow", &mut self.glow, 0.0..=3.0),
            ("sun-azimuth", &mut self.sun_azimuth, -180.0..=180.0),
            ("sun-elevation", &mut self.sun_elevation, 10.0..=90.0),
            ("sun-strength", &mut self.sun_strength, 0.05..=2.0),
        ]
    }

    pub fn colors(&mut self) -> [(&'static str, &mut Color); 3] {
        [
            ("spark-color", &mut self.spark_color),
            ("background", &mut self.background),
            ("ground-color", &mut self.ground_color),
        ]
    }

    /// The unit vector toward the sun.
    pub fn sun(&self) -> Vector3<f64> {
        let (azimuth, elevation) = (self.sun_azimuth.to_radians(), self.sun_elevation.to_radians());
        Vector3::new(azimuth.sin() * elevation.cos(), elevation.sin(), azimuth.cos() * elevation.cos())
    }

    /// `None` while the film has chosen nothing, so that the window's theme holds.
    pub fn scenery(&self) -> Option<Scenery> {
        let scenery = |setup: &Self| Scenery {
            sun: setup.sun_strength * setup.sun(),
            background: setup.background,
            ground: setup.ground_color.faded(f64::from(setup.ground == Floor::Plain)),
        };
        Some(scenery(self)).filter(|own| *own != scenery(&Self::default()))
    }

    /// Reads a statement of the project at `path`. Returns whether the keyword was one of these; an error is the cause.
    pub(super) fn read(&mut self, keyword: &str, rest: &str, path: &Path) -> Result<bool, String> {
        if let Some((_, value, range)) = self.numbers().into_iter().find(|(name, ..)| *name == keyword) {
            return number_in(rest, &format!("`{keyword}`"), range).map(|number| *value = number).map(|()| true);
        }
        if let Some((_, color)) = self.colors().into_iter().find(|(name, _)| *name == keyword) {
            return parse_color(rest).map(|read| *color = read).map(|()| true);
        }
        match (keyword, rest.to_lowercase().as_str()) {
            ("model", "") => return Err("`model` needs the name of a file".into()),
            ("model", _) => {
                let name = percent_decode_str(rest.trim_matches('"')).decode_utf8_lossy();
                let model = file::beside(path, Path::new(&*name));
                self.model = Some(std::path::absolute(&model).unwrap_or(model));
            }
            ("seed", _) => self.seed = whole_in(rest, "`seed`", 0..=1_000_000)? as u64,
            ("ground", "grid") => self.ground = Floor::Grid,
            ("ground", "plain") => self.ground = Floor::Plain,
            ("ground", "hidden") => self.ground = Floor::Hidden,
            ("ground", _) => return Err("`ground` must be grid, plain or hidden".into()),
            ("slerp", _) if self.slerped.len() == MAX_JOINTS => {
                return Err(format!("at most {MAX_JOINTS} joints may slerp"));
            }
            ("slerp", _) => drop(self.slerped.insert(Clauses::new(keyword, rest, "")?.name()?)),
            ("emitter", _) => self.read_emitter(&Clauses::new(keyword, rest, "on at toward speed spread")?)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The statements for a project that is saved at `path`.
    pub(super) fn statements(&self, path: &Path) -> Vec<String> {
        const ESCAPED: &percent_encoding::AsciiSet = &CONTROLS.add(b'#').add(b'%').add(b'"');
        let model = self.model.iter().map(|model| {
            let name = seen_from(path, model).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            format!("model {}", utf8_percent_encode(&name, ESCAPED))
        });
        let (mut lines, mut copy) = (Vec::from_iter(model), self.clone());
        lines.push(format!("seed {}", self.seed));
        lines.extend(copy.numbers().map(|(name, value, _)| format!("{name} {value}")));
        lines.push(format!("ground {}", authoring::params::ParamType::to_value(&self.ground)));
        lines.extend(copy.colors().map(|(name, color)| format!("{name} {}", color_text(*color))));
        lines.extend(self.slerped.iter().map(|joint| format!("slerp \"{joint}\"")));
        lines.extend(self.emitters.iter().map(|Emitter { name, joint, at, toward, speed, spread }| {
            let [at, toward] = [at, toward].map(|vector| format!("{} {} {}", vector.x, vector.y, vector.z));
            format!("emitter \"{name}\" on \"{joint}\" at {at} toward {toward} speed {speed} spread {spread}")
        }));
        lines
    }

    fn read_emitter(&mut self, clauses: &Clauses) -> Result<(), String> {
        let emitter = clauses.emitter(clauses.needed("on", Clauses::name_after)?)?;
        if self.emitters.iter().any(|other| is_same_name(&other.name, &emitter.name)) {
            return Err(format!("there is already an emitter called {}", base::text::quoted(&emitter.name)));
        }
        if self.emitters.len() == 2 * MAX_EMITTERS {
            return Err(format!("a project may have at most {} emitters", 2 * MAX_EMITTERS));
        }
        self.emitters.push(emitter);
        Ok(())
    }
}

/// How a project names its model: from its own folder or the one above, if it can, so that the two can move together.
fn seen_from(project: &Path, model: &Path) -> PathBuf {
    let real = |path: &Path| path.canonicalize().ok();
    let folder = std::path::absolute(project).ok().and_then(|project| real(project.parent()?));
    let near = folder.zip(real(model)).and_then(|(folder, model)| {
        let under = |(steps, folder): (&str, &Path)| Some(Path::new(steps).join(model.strip_prefix(folder).ok()?));
        ["", ".."].into_iter().zip(folder.ancestors()).find_map(under)
    });
    near.unwrap_or_else(|| file::seen_from(project, model))
}
