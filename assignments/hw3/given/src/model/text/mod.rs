//! The `.model` format: one statement a line. docs/animation-formats.md describes it.

mod clauses;
mod parts;

use std::path::Path;

use authoring::{Color, WatchedFile};
use base::InputError;
use base::text::{self, quoted};
use clauses::NUMBERS;
pub use clauses::{Clauses, color_text, parse_color};
use numerics::nalgebra::{UnitQuaternion, Vector3};

use super::{Action, Control, Drive, Joint, MAX_CONTROLS, MAX_EMITTERS, MAX_JOINTS, Model, Paint, is_same_name};

const HEADER: &str = "noether-model";
const VERSION: &str = "1";

/// `path` names the source in errors, and meshes are found beside it. They are added to `files`.
pub fn parse(source: &str, path: &Path, files: &mut Vec<WatchedFile>) -> Result<Model, InputError> {
    let mut lines = text::content_lines(source).map(|(line, content)| (line, first_word(content)));
    match lines.next() {
        Some((_, (keyword, version))) if keyword == HEADER && text::number(version) == text::number(VERSION) => {}
        Some((line, (keyword, version))) if keyword == HEADER && !version.is_empty() => {
            let cause =
                format!("this is version {} of the format, and this kit reads version {VERSION}", quoted(version));
            return Err(InputError::at_line(path, line, cause));
        }
        _ => return Err(InputError::in_file(path, format!("a model begins with the line `{HEADER} {VERSION}`"))),
    }
    let mut reader = Reader { model: Model::default(), color: Paint::default().color, triangles: 0, path, files };
    for (line, (keyword, rest)) in lines {
        reader.read(&keyword, rest).map_err(|cause| InputError::at_line(path, line, cause))?;
    }
    if reader.model.parts.is_empty() {
        return Err(InputError::in_file(path, "there is nothing to see: add a `joint`, and a part such as `ball`"));
    }
    Ok(reader.model)
}

/// A line's keyword, in lower case, and the rest of it.
pub fn first_word(line: &str) -> (String, &str) {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword.to_lowercase(), rest.trim())
}

struct Reader<'a> {
    model: Model,
    /// The colour of the parts that follow.
    color: Color,
    triangles: usize,
    path: &'a Path,
    files: &'a mut Vec<WatchedFile>,
}

impl Reader<'_> {
    fn read(&mut self, keyword: &str, rest: &str) -> Result<(), String> {
        let clauses = |known| Clauses::new(keyword, rest, known);
        let joint = self.model.joints.len().checked_sub(1);
        let joint = joint.ok_or_else(|| format!("`{keyword}` must come after a `joint` or `prop` line"));
        match keyword {
            "joint" | "prop" => self.joint(keyword, &clauses("on at turned")?),
            "color" | "colour" => parse_color(rest).map(|color| self.color = color),
            "move" | "scale" => self.control(joint?, keyword, &clauses("along from to rest")?),
            "turn" => self.control(joint?, keyword, &clauses("about from to rest clear")?),
            "follow" => self.follow(joint?, &clauses("about along times")?),
            "emitter" => self.emitter(joint?, &clauses("at toward speed spread rest")?),
            "ball" => self.shape(joint?, keyword, &clauses("at radius turned")?),
            "box" => self.shape(joint?, keyword, &clauses("at size turned")?),
            "tube" | "cone" | "solid" => self.shape(joint?, keyword, &clauses("from to radius")?),
            "mesh" => self.mesh(joint?, &clauses("at size turned faceted")?),
            HEADER => Err(format!("`{HEADER}` appears twice")),
            _ => Err(format!(
                "{} is not a statement of a model; those are joint, prop, move, turn, scale, follow, color, ball, box, \
                 tube, cone, mesh, solid and emitter",
                quoted(keyword)
            )),
        }
    }

    fn joint(&mut self, keyword: &str, clauses: &Clauses) -> Result<(), String> {
        let (model, name) = (&mut self.model, clauses.name()?);
        if model.joint_named(&name).is_some() {
            return Err(format!("there is already a joint or prop called {}", quoted(&name)));
        }
        if model.joints.len() == MAX_JOINTS {
            return Err(format!("a model may have at most {MAX_JOINTS} joints and props"));
        }
        let find = |name: String| {
            model.joint_named(&name).ok_or_else(|| format!("no joint called {} comes before this line", quoted(&name)))
        };
        let parent = clauses.name_after("on")?.map(find).transpose()?;
        model.joints.push(Joint::new(name, parent, clauses.vector("at")?.unwrap_or_default(), turned(clauses)?));
        model.joint_count += usize::from(keyword == "joint");
        Ok(())
    }

    fn control(&mut self, joint: usize, keyword: &str, clauses: &Clauses) -> Result<(), String> {
        let (action, neutral, limits) = match keyword {
            "move" => (Action::Move(clauses.needed("along", Clauses::direction)?), 0.0, [-10.0, 10.0]),
            "turn" => (Action::Turn(clauses.needed("about", Clauses::direction)?), 0.0, [-180.0, 180.0]),
            _ => (
                Action::Scale(clauses.direction("along")?.map_or(Vector3::repeat(1.0), |axis| axis.abs())),
                1.0,
                [0.1, 4.0],
            ),
        };
        let least = clauses.number("from", NUMBERS)?.unwrap_or(limits[0]);
        let most = clauses.number("to", NUMBERS)?.unwrap_or(limits[1]);
        if least >= most {
            return Err(format!("`from` must be less than `to`, but they are {least} and {most}"));
        }
        let rest = clauses.number("rest", least..=most)?.unwrap_or(f64::clamp(neutral, least, most));
        let clear = clauses.number("clear", least..=most)?;
        let control = self.add_control(Control { clear, ..Control::new(clauses.name()?, rest, least..=most) })?;
        self.model.joints[joint].drives.push(Drive { control, action, is_own: true });
        Ok(())
    }

    fn follow(&mut self, joint: usize, clauses: &Clauses) -> Result<(), String> {
        let (name, factor) = (clauses.name()?, clauses.number("times", NUMBERS)?.unwrap_or(1.0));
        let control = self.model.controls.iter().position(|control| is_same_name(&control.name, &name));
        let control = control.ok_or_else(|| format!("no control called {} comes before this line", quoted(&name)))?;
        let action = match (clauses.direction("about")?, clauses.direction("along")?) {
            (Some(axis), None) => Action::Turn(factor * axis),
            (None, Some(direction)) => Action::Move(factor * direction),
            _ => return Err("`follow` needs either `about` or `along`".into()),
        };
        self.model.joints[joint].drives.push(Drive { control, action, is_own: false });
        Ok(())
    }

    fn emitter(&mut self, joint: usize, clauses: &Clauses) -> Result<(), String> {
        if self.model.emitters.len() == MAX_EMITTERS {
            return Err(format!("a model may have at most {MAX_EMITTERS} emitters"));
        }
        let emitter = clauses.emitter(self.model.joints[joint].name.clone())?;
        let mut rate = Control::rate(&emitter.name);
        rate.rest = clauses.number("rest", rate.limits.clone())?.unwrap_or(rate.rest);
        let control = self.add_control(rate)?;
        self.model.emitters.push((emitter, control));
        Ok(())
    }

    fn add_control(&mut self, control: Control) -> Result<usize, String> {
        let controls = &mut self.model.controls;
        if controls.iter().any(|other| is_same_name(&other.name, &control.name)) {
            let name = quoted(&control.name);
            return Err(format!("there is already a control called {name}; to share it, use `follow`"));
        }
        if controls.len() == MAX_CONTROLS {
            return Err(format!("a model may have at most {MAX_CONTROLS} controls"));
        }
        controls.push(control);
        Ok(controls.len() - 1)
    }
}

/// The rotation of a `turned` clause: degrees about x, then about y, then about z.
fn turned(clauses: &Clauses) -> Result<UnitQuaternion<f64>, String> {
    let angles = clauses.vector("turned")?.unwrap_or_default().map(f64::to_radians);
    Ok(UnitQuaternion::from_euler_angles(angles.x, angles.y, angles.z))
}
