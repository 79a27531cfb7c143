//! Reads keyframe scripts. The format is in `docs/formats.md`.

use std::path::Path;

use base::InputError;
use base::text::{self, quoted};
use serde::{Deserialize, Serialize};

use crate::Vector3;

const MAX_FRAMES: usize = 1_000_000;
const MAX_KEYS: usize = 10_000;
/// The largest magnitude of any number in a key.
const MAX_VALUE: f64 = 1e9;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// The motion repeats after this many frames.
    pub total: usize,
    /// The keys, in order of frame. The first is at frame 0.
    pub keys: Vec<Key>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub frame: usize,
    pub translation: Vector3<f64>,
    pub scale: Vector3<f64>,
    /// The axis of rotation. It is not zero, but may have any length.
    pub axis: Vector3<f64>,
    pub degrees: f64,
}

/// A key whose lines are still being read.
#[derive(Default)]
struct Draft {
    line: usize,
    frame: usize,
    translation: Option<[f64; 3]>,
    scale: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
}

impl Script {
    pub fn parse(source: &str, path: &Path) -> Result<Self, InputError> {
        let at = |line: usize| move |cause: String| InputError::at_line(path, line, cause);
        let mut lines = text::content_lines(source);
        let (line, first) = lines.next().ok_or_else(|| InputError::in_file(path, "is empty"))?;
        let total = whole(first).filter(|total| (1..=MAX_FRAMES).contains(total)).ok_or_else(|| {
            at(line)(format!(
                "a script begins with its number of frames, from 1 to {MAX_FRAMES}; found {}",
                quoted(first)
            ))
        })?;
        let mut drafts = Vec::new();
        for (line, content) in lines {
            read_line(&mut drafts, line, content, total).map_err(at(line))?;
        }
        drafts.sort_by_key(|draft| draft.frame);
        match drafts.first() {
            None => return Err(InputError::in_file(path, "has no keys; each begins with a line such as `Frame 0`")),
            Some(Draft { frame: 0, .. }) => {}
            Some(Draft { line, frame, .. }) => {
                return Err(at(*line)(format!("the earliest key is at frame {frame}; a script needs one at frame 0")));
            }
        }
        let keys = drafts.iter().map(|draft| draft.finish().map_err(at(draft.line))).collect::<Result<_, _>>()?;
        Ok(Self { total, keys })
    }
}

fn read_line(drafts: &mut Vec<Draft>, line: usize, content: &str, total: usize) -> Result<(), String> {
    let words: Vec<_> = content.split_whitespace().collect();
    let (keyword, arguments) = (words[0].to_lowercase(), &words[1..]);
    match (keyword.as_str(), drafts.last_mut()) {
        ("frame", _) => {
            let written = arguments.join(" ");
            let frame =
                whole(&written).ok_or_else(|| format!("`Frame` takes one whole number, found {}", quoted(&written)))?;
            if frame >= total {
                return Err(format!("frame {frame} is past the end: {total} frames run from 0 to {}", total - 1));
            }
            if let Some(earlier) = drafts.iter().find(|draft| draft.frame == frame) {
                return Err(format!("frame {frame} already has a key, on line {}", earlier.line));
            }
            if drafts.len() == MAX_KEYS {
                return Err(format!("a script may have at most {MAX_KEYS} keys"));
            }
            drafts.push(Draft { line, frame, ..Draft::default() });
            Ok(())
        }
        ("translation", Some(draft)) => fill(&mut draft.translation, &keyword, "x, y and z", arguments),
        ("scale", Some(draft)) => fill(&mut draft.scale, &keyword, "x, y and z", arguments),
        ("rotation", Some(draft)) => {
            fill(&mut draft.rotation, &keyword, "an axis and an angle", arguments)?;
            match draft.rotation {
                Some([x, y, z, degrees]) if is_zero([x, y, z]) && degrees != 0.0 => {
                    Err(format!("a rotation of {degrees} degrees needs an axis that is not zero"))
                }
                _ => Ok(()),
            }
        }
        ("translation" | "scale" | "rotation", None) => Err(format!("`{keyword}` comes before any `Frame` line")),
        _ => Err(format!("expected `Frame`, `translation`, `scale` or `rotation`, found {}", quoted(words[0]))),
    }
}

fn fill<const N: usize>(
    slot: &mut Option<[f64; N]>,
    keyword: &str,
    meaning: &str,
    words: &[&str],
) -> Result<(), String> {
    let numbers = words.iter().map(|word| text::number(word)).collect::<Result<Vec<_>, _>>()?;
    if let Some(huge) = numbers.iter().find(|number| number.abs() > MAX_VALUE) {
        return Err(format!("{huge:e} is beyond the limit of ±{MAX_VALUE:e}"));
    }
    let numbers =
        numbers.try_into().map_err(|_| format!("`{keyword}` takes {meaning} ({N} numbers), found {}", words.len()))?;
    match slot.replace(numbers) {
        Some(_) => Err(format!("this key already has a `{keyword}`; is a `Frame` line missing?")),
        None => Ok(()),
    }
}

fn whole(word: &str) -> Option<usize> {
    text::number(word).ok().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
}

fn is_zero(axis: [f64; 3]) -> bool {
    Vector3::from(axis).norm() < 1e-100
}

impl Draft {
    fn finish(&self) -> Result<Key, String> {
        let missing = |keyword: &str| format!("the key at frame {} has no `{keyword}` line", self.frame);
        let translation = self.translation.ok_or_else(|| missing("translation"))?.into();
        let scale = self.scale.ok_or_else(|| missing("scale"))?.into();
        let [x, y, z, degrees] = self.rotation.ok_or_else(|| missing("rotation"))?;
        // A turn of no degrees is the same about any axis.
        let axis = if is_zero([x, y, z]) { Vector3::z() } else { Vector3::new(x, y, z) };
        Ok(Key { frame: self.frame, translation, scale, axis, degrees })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POSE: &str = "translation 1 2 3\nscale 1 1 1\nrotation 0 2 0 90\n";

    fn parse(source: &str) -> Result<Script, String> {
        Script::parse(&source.replace('@', POSE), Path::new("s")).map_err(|error| error.to_string())
    }

    #[test]
    fn order_case_spacing_and_comments_do_not_matter() {
        let tidy = parse("9\nFrame 0\n@Frame 4\n@").unwrap();
        assert_eq!(
            parse("# walk\n9\n\nFRAME\t4 # late\nRotation 0 2 0 90\nscale 1 1 1\ntranslation  1 2 3 \nframe 0\n@"),
            Ok(tidy)
        );
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        for (source, expected) in [
            ("1e12", "s:1: a script begins with its number of frames, from 1 to 1000000; found `1e12`"),
            ("9", "s: has no keys; each begins with a line such as `Frame 0`"),
            ("9\nFrame 0\nrotation 0 1 90", "s:3: `rotation` takes an axis and an angle (4 numbers), found 3"),
            ("9\nFrame 0\nrotation 0 0 0 90", "s:3: a rotation of 90 degrees needs an axis that is not zero"),
            ("9\nFrame 0\nscale 1 1 1", "s:2: the key at frame 0 has no `translation` line"),
            ("9\nFrame 0\n@@", "s:6: this key already has a `translation`; is a `Frame` line missing?"),
            ("9\nFrame 0\n@Frame 0\n@", "s:6: frame 0 already has a key, on line 2"),
            ("9\nFrame 9\n@", "s:2: frame 9 is past the end: 9 frames run from 0 to 8"),
            ("9\nFrame 2\n@", "s:2: the earliest key is at frame 2; a script needs one at frame 0"),
        ] {
            assert_eq!(parse(source).unwrap_err(), expected);
        }
    }
}
