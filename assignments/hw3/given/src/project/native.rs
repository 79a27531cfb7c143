//! The project format, `.anim`: one statement a line, which holds everything that the editor can make.

use std::path::Path;

use authoring::params::{ParamType, Value};
use base::InputError;
use base::text::{self, quoted};
use numerics::nalgebra::Vector2;

use super::{
    CAMERA_CHANNELS, Curve, Key, Kind, LENGTHS, MAX_CURVES, MAX_KEYS, MAX_KEYS_A_CURVE, MAX_PINS_A_CURVE, Project,
    Setup, VALUES, number_in, parse_mask, whole_in,
};
use crate::Point;
use crate::model::text::first_word;

const HEADER: &str = "noether-animation";
/// Version 2 adds the statements of a [`Setup`].
const VERSIONS: [f64; 2] = [1.0, 2.0];

/// Whether a text begins as a project does.
pub fn is_project(source: &str) -> bool {
    text::content_lines(source).next().is_some_and(|(_, line)| statement(line).0 == HEADER)
}

/// `path` only names the source in errors.
pub fn parse(source: &str, path: &Path) -> Result<Project, InputError> {
    parse_with_setup(source, path).map(without_setup)
}

pub(super) fn without_setup((mut project, setup): (Project, Option<Setup>)) -> Project {
    if setup.is_some_and(|setup| setup != Setup::default()) {
        project.notices.push("This film's model, emitters and light are kept only if `animator` saves it.".into());
    }
    project
}

/// A project of version 1 has no setup.
pub fn parse_with_setup(source: &str, path: &Path) -> Result<(Project, Option<Setup>), InputError> {
    let mut lines = text::content_lines(source);
    let mut opening = |keyword: &str, example: &str| {
        let cause = format!("expected `{keyword} {example}`");
        match lines.next().map(|(line, content)| (line, statement(content))) {
            Some((line, (found, words))) if found == keyword && words.len() == 1 => Ok((line, words[0])),
            Some((line, _)) => Err(InputError::at_line(path, line, cause)),
            None => Err(InputError::in_file(path, format!("ends too soon: {cause}"))),
        }
    };
    let (line, version) = opening(HEADER, "2")?;
    if !text::number(version).is_ok_and(|number| VERSIONS.contains(&number)) {
        let cause = format!("this is version {} of the format, and this kit reads version 1 or 2", quoted(version));
        return Err(InputError::at_line(path, line, cause));
    }
    let mut setup = (text::number(version) != Ok(VERSIONS[0])).then(Setup::default);
    let (line, length) = opening("length", "SECONDS")?;
    let length = number_in(length, "the length", LENGTHS).map_err(|cause| InputError::at_line(path, line, cause))?;
    let mut reader = Reader { project: Project::new(length), open: None, keys: 0 };
    for (line, content) in lines {
        let ((keyword, rest), fail) = (first_word(content), |cause| InputError::at_line(path, line, cause));
        let was_setup = setup.as_mut().map_or(Ok(false), |setup| setup.read(&keyword, rest, path)).map_err(fail)?;
        if !was_setup {
            reader.read(&keyword, &statement(content).1).map_err(fail)?;
        }
    }
    reader.project.channels_mut().for_each(Curve::sort);
    Ok((reader.project, setup))
}

pub fn to_text(project: &Project) -> String {
    to_text_with_setup(project, None, Path::new(""))
}

/// The model's file is named as seen from `path`.
pub fn to_text_with_setup(project: &Project, setup: Option<&Setup>, path: &Path) -> String {
    let (mut settings, version) = (project.settings, VERSIONS[usize::from(setup.is_some())]);
    let mut lines = vec![format!("{HEADER} {version}"), format!("length {}", project.length)];
    lines.extend(setup.into_iter().flat_map(|setup| setup.statements(path)));
    lines.extend(settings.numbers().map(|(name, value, _)| format!("{name} {value}")));
    lines.extend([format!("collide {}", settings.collide), format!("solid {}", settings.solid)]);
    let titled = project.curves.iter().map(|curve| (format!("curve {}", curve.name), curve));
    for (title, curve) in titled.chain(project.camera.iter().map(|curve| (curve.name.clone(), curve))) {
        lines.push(format!("\n{title}"));
        lines.extend(curve_statements(curve).map(|statement| format!("  {statement}")));
    }
    lines.join("\n") + "\n"
}

fn curve_statements(curve: &Curve) -> impl Iterator<Item = String> {
    let options = |curve: &Curve| {
        [
            format!("type {}", curve.kind.to_value()),
            format!("wrap {}", curve.wrap),
            format!("tension {}", curve.tension),
            format!("degree {}", curve.degree),
            format!("smooth {}", curve.smooth),
            curve.flatness.map(|flatness| format!("flatness {flatness}")).unwrap_or_default(),
            format!("level {}", curve.level),
            format!("mask {}", curve.mask_text()),
        ]
    };
    let changed = options(curve).into_iter().zip(options(&Curve::new("", 0.0))).filter(|(own, default)| own != default);
    let keys = curve.keys.iter().map(|Key { point, handle, dummy }| match handle {
        _ if *dummy => format!("dummy {}", point.x),
        Some(handle) => format!("key {} {} {} {}", point.x, point.y, handle.x, handle.y),
        None => format!("key {} {}", point.x, point.y),
    });
    changed.map(|(own, _)| own).chain(keys).chain(curve.pins.iter().map(|pin| format!("pin {} {}", pin.x, pin.y)))
}

/// A line's keyword, in lower case, and its other words.
fn statement(line: &str) -> (String, Vec<&str>) {
    let mut words = line.split_whitespace();
    (words.next().unwrap_or_default().to_lowercase(), words.collect())
}

struct Reader {
    project: Project,
    /// The channel that statements now describe.
    open: Option<usize>,
    keys: usize,
}

impl Reader {
    fn read(&mut self, keyword: &str, words: &[&str]) -> Result<(), String> {
        let project = &mut self.project;
        let what = format!("`{keyword}`");
        let only =
            || if let [word] = words { Ok(*word) } else { Err(format!("{what} takes 1 value, found {}", words.len())) };
        if let Some((_, value, range)) = project.settings.numbers().into_iter().find(|(name, ..)| *name == keyword) {
            *value = number_in(only()?, &what, range)?;
            return Ok(());
        }
        let length = project.length;
        let time = |word| number_in(word, "a time", 0.0..=length);
        let value = |word| number_in(word, "a value", VALUES);
        let no_curve = || format!("{what} must come after a `curve` or `camera` line");
        let curve = self.open.and_then(|index| project.channel_mut(index)).ok_or_else(no_curve);
        match (keyword, words) {
            ("collide", _) => project.settings.collide = flag(only()?)?,
            ("solid", _) => project.settings.solid = flag(only()?)?,
            ("curve" | "camera", _) => return self.open_channel(keyword, words.join(" ")),
            ("type", _) => curve?.kind = kind(only()?)?,
            ("wrap", _) => curve?.wrap = flag(only()?)?,
            ("tension", _) => curve?.tension = number_in(only()?, &what, Curve::TENSIONS)?,
            ("degree", _) => curve?.degree = whole_in(only()?, &what, Curve::DEGREES)?,
            ("smooth", _) => curve?.smooth = flag(only()?)?,
            ("flatness", _) => curve?.flatness = Some(number_in(only()?, &what, Curve::FLATNESSES)?),
            ("level", _) => curve?.level = whole_in(only()?, &what, Curve::LEVELS)?,
            ("mask", _) => curve?.mask = parse_mask(&words.join(" "))?,
            ("dummy", _) => add_key(curve?, Key { dummy: true, ..Key::at(time(only()?)?, 0.0) }, &mut self.keys)?,
            ("key", [at, to]) => add_key(curve?, Key::at(time(at)?, value(to)?), &mut self.keys)?,
            ("key", [at, to, run, rise]) => {
                let handle = Some(Vector2::new(value(run)?, value(rise)?));
                add_key(curve?, Key { handle, ..Key::at(time(at)?, value(to)?) }, &mut self.keys)?;
            }
            ("key", _) => return Err(format!("`key` takes 2 numbers, or 4 with a handle, found {}", words.len())),
            ("pin", [at, to]) => {
                let had_room = curve?.pin(Point::new(time(at)?, value(to)?), 0.0);
                if !had_room {
                    return Err(format!("a curve may have at most {MAX_PINS_A_CURVE} pins"));
                }
            }
            ("pin", _) => return Err(format!("`pin` takes a time and a value, found {} numbers", words.len())),
            ("length" | HEADER, _) => return Err(format!("{what} appears twice")),
            _ => return Err(format!("{} is not a statement of a project", quoted(keyword))),
        }
        Ok(())
    }

    fn open_channel(&mut self, keyword: &str, name: String) -> Result<(), String> {
        let count = self.project.curves.len();
        if keyword == "camera" {
            let names = CAMERA_CHANNELS.map(|(known, _)| known);
            let index = names.iter().position(|known| known.eq_ignore_ascii_case(&name));
            let unknown = || format!("the camera has no channel {}; it has {}", quoted(&name), names.join(", "));
            self.open = Some(count + index.ok_or_else(unknown)?);
        } else if count < MAX_CURVES {
            self.project.curves.push(Curve::new(if name.is_empty() { format!("c{count}") } else { name }, 0.0));
            self.open = Some(count);
        } else {
            return Err(format!("an animation may have at most {MAX_CURVES} curves"));
        }
        Ok(())
    }
}

fn add_key(curve: &mut Curve, key: Key, total: &mut usize) -> Result<(), String> {
    if curve.keys.len() == MAX_KEYS_A_CURVE || *total == MAX_KEYS {
        return Err(format!("a curve may have at most {MAX_KEYS_A_CURVE} keys, and an animation {MAX_KEYS}"));
    }
    curve.keys.push(key);
    *total += 1;
    Ok(())
}

fn kind(word: &str) -> Result<Kind, String> {
    Kind::from_value(&Value::Text(word.to_lowercase()))
        .ok_or_else(|| format!("`type` must be {}, not {}", Kind::domain(()), quoted(word)))
}

fn flag(word: &str) -> Result<bool, String> {
    word.to_lowercase().parse().map_err(|_| format!("expected true or false, not {}", quoted(word)))
}
