//! The Animator's `.ani` and `.ani.cam` files: numbers separated by white space, with no names.

use std::ops::RangeInclusive;
use std::path::Path;

use base::{InputError, text};

use super::{
    Curve, Key, Kind, LENGTHS, MAX_CURVES, MAX_KEYS, MAX_KEYS_A_CURVE, Project, Settings, VALUES, number_in, whole_in,
};

/// The kinds of curve, by their numbers in the file.
const KINDS: [Kind; 5] = [Kind::Linear, Kind::BSpline, Kind::Bezier, Kind::CatmullRom, Kind::C2];

/// Other programs print six digits, so two copies of one time may differ by this share of the length.
const PRINTING_ERROR: f64 = 1e-5;

/// `path` only names the source in errors.
pub fn parse(source: &str, path: &Path) -> Result<Project, InputError> {
    let mut reader = Reader::new(source, path);
    let mut project = Project::new(reader.number("the length in seconds", LENGTHS)?);
    for index in 0..reader.whole("the number of curves", 0..=MAX_CURVES)? {
        let mut curve = Curve::new(format!("c{index}"), 0.0);
        curve.kind = KINDS[reader.whole(&format!("the type of {}", curve.name), 0..=KINDS.len() - 1)?];
        reader.record(&mut curve, &mut project)?;
        project.curves.push(curve);
    }
    reader.finish()?;
    Ok(project)
}

/// Adds the keys of an `.ani.cam` file to `project`.
pub fn parse_camera(source: &str, path: &Path, project: &mut Project) -> Result<(), InputError> {
    let mut reader = Reader::new(source, path);
    let keys = reader.whole("the number of camera keys", 0..=MAX_KEYS_A_CURVE)?;
    reader.whole("the number of camera curves", 6..=6)?;
    if keys == 0 {
        return reader.finish();
    }
    for index in 0..project.camera.len() {
        let mut curve = project.camera[index].clone();
        reader.record(&mut curve, project)?;
        project.camera[index] = curve;
    }
    reader.finish()
}

pub fn to_text(project: &Project) -> String {
    let typed = |curve: &Curve| {
        let nearest = match curve.kind {
            Kind::FourPoint => Kind::CatmullRom,
            Kind::Mask => Kind::BSpline,
            kind => kind,
        };
        format!("{}\n{}", KINDS.iter().position(|&kind| kind == nearest).unwrap_or(0), record(curve, project.length))
    };
    format!("{}\n{}\n{}", project.length, project.curves.len(), project.curves.iter().map(typed).collect::<String>())
}

pub fn camera_text(project: &Project) -> String {
    let keys = project.camera.iter().map(|curve| curve.real_keys().count()).max().unwrap_or(0);
    let records = project.camera.iter().filter(|_| keys > 0).map(|curve| record(curve, project.length));
    format!("{keys}\n6\n{}", records.collect::<String>())
}

/// What saving as `.ani` would leave out of the motion.
pub fn left_out(project: &Project) -> Vec<&'static str> {
    let any = |test: fn(&Curve) -> bool| project.channels().any(test);
    let parts = [
        ("the settings", project.settings != Settings::default()),
        ("extra-credit curves", any(|curve| !curve.is_plain() && (curve.kind != Kind::C2 || curve.has_handles()))),
        ("dummy keys", any(|curve| curve.keys.iter().any(|key| key.dummy))),
        ("pins", any(|curve| !curve.pins.is_empty())),
        ("the camera's curve types", project.camera.iter().any(|curve| curve.kind != Kind::Linear)),
    ];
    parts.into_iter().filter(|(_, is_used)| *is_used).map(|(part, _)| part).collect()
}

fn record(curve: &Curve, length: f64) -> String {
    let keys = curve.points();
    let pairs: String = keys.iter().map(|key| format!("{}\n{}\n", key.x, key.y)).collect();
    format!("{}\n{pairs}{length}\n{}\n", keys.len(), u8::from(curve.wrap))
}

struct Reader<'a> {
    words: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    path: &'a Path,
    /// The line of the last word read.
    line: usize,
}

impl<'a> Reader<'a> {
    fn new(source: &'a str, path: &'a Path) -> Self {
        let words = text::content_lines(source)
            .flat_map(|(line, content)| content.split_whitespace().map(move |word| (line, word)));
        Self { words: Box::new(words), path, line: 1 }
    }

    fn fail(&self, cause: String) -> InputError {
        InputError::at_line(self.path, self.line, cause)
    }

    fn word(&mut self, what: &str) -> Result<&'a str, InputError> {
        let (line, word) = self.words.next().ok_or_else(|| self.fail(format!("the file ends before {what}")))?;
        self.line = line;
        Ok(word)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<f64>) -> Result<f64, InputError> {
        number_in(self.word(what)?, what, range).map_err(|cause| self.fail(cause))
    }

    fn whole(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, InputError> {
        whole_in(self.word(what)?, what, range).map_err(|cause| self.fail(cause))
    }

    /// Reads the keys and the wrap flag of a curve that is to join `project`.
    fn record(&mut self, curve: &mut Curve, project: &mut Project) -> Result<(), InputError> {
        let (name, length) = (curve.name.clone(), project.length);
        let slack = PRINTING_ERROR * length;
        let count = self.whole(&format!("the number of keys of {name}"), 0..=MAX_KEYS_A_CURVE)?;
        if project.key_count() + count > MAX_KEYS {
            return Err(self.fail(format!("an animation may have at most {MAX_KEYS} keys")));
        }
        let (a_time, a_value) = (format!("the time of a key of {name}"), format!("the value of a key of {name}"));
        for _ in 0..count {
            let time = self.number(&a_time, VALUES)?;
            if !(-slack..=length + slack).contains(&time) {
                return Err(self.fail(format!("{name} has a key at {time} s, outside the animation's 0 to {length} s")));
            }
            curve.keys.push(Key::at(time.clamp(0.0, length), self.number(&a_value, VALUES)?));
        }
        let end = self.number(&format!("the end time of {name}"), VALUES)?;
        curve.wrap = self.whole(&format!("the wrap flag of {name}"), 0..=1)? == 1;
        if curve.wrap && (end - length).abs() > slack {
            project.notices.push(format!("{name} ends at {end} s, but wraps at the animation's length, {length} s."));
        }
        curve.sort();
        Ok(())
    }

    fn finish(mut self) -> Result<(), InputError> {
        let Some((line, word)) = self.words.next() else { return Ok(()) };
        let cause = format!("{} comes after the last curve; is a count too small?", text::quoted(word));
        Err(InputError::at_line(self.path, line, cause))
    }
}
