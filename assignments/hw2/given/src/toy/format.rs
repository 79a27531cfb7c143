//! Reads and writes `.toy` files. The format is in `docs/toy-format.md`.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use base::InputError;
use base::text::{self, quoted};
use numerics::nalgebra::Vector2;

use super::{COORDINATES, Constraint, LENGTHS, MASSES, MAX_CONSTRAINTS, MAX_PARTICLES, PointMass, Toy};

const NAME: &str = "noether-toy";
const VERSION: u32 = 1;

/// Each keyword, with the numbers that follow it.
const LINES: [(&str, &str); 7] = [
    ("particle", "NUMBER X Y MASS"),
    ("wire", "PARTICLE X Y RADIUS"),
    ("arm", "PARTICLE X Y LENGTH"),
    ("rod", "PARTICLE PARTICLE LENGTH"),
    ("slider", "PARTICLE X Y DEGREES"),
    ("pin", "PARTICLE X Y"),
    ("rivet", "PARTICLE PARTICLE PARTICLE SHARE"),
];

impl Toy {
    pub fn parse(source: &str, path: &Path) -> Result<Self, InputError> {
        let mut lines = text::content_lines(source);
        let (line, first) = lines.next().ok_or_else(|| InputError::in_file(path, "is empty"))?;
        read_version(first).map_err(|cause| InputError::at_line(path, line, cause))?;
        let mut toy = Self::default();
        for (line, content) in lines {
            toy.read_line(content).map_err(|cause| InputError::at_line(path, line, cause))?;
        }
        Ok(toy)
    }

    fn read_line(&mut self, content: &str) -> Result<(), String> {
        let (keyword, words) = split(content)?;
        let point =
            || Ok::<_, String>(Vector2::new(within("x", words[1], COORDINATES)?, within("y", words[2], COORDINATES)?));
        if keyword == "particle" {
            let next = self.particles.len();
            if words[0].parse() != Ok(next) {
                return Err(format!(
                    "particles are numbered in order from 0, so this one is {next}, not {}",
                    quoted(words[0])
                ));
            }
            self.particles.push(PointMass { position: point()?, mass: within("a mass", words[3], MASSES)? });
            return at_most(self.particles.len(), MAX_PARTICLES, "particles");
        }
        let tied = |word: usize| {
            let known = words[word].parse().ok().filter(|&index: &usize| index < self.particles.len());
            known.ok_or_else(|| format!("there is no particle {} above this line", quoted(words[word])))
        };
        let particle = tied(0)?;
        let constraint = match keyword {
            "wire" | "arm" => {
                let arm = keyword == "arm";
                let radius = within(if arm { "a length" } else { "a radius" }, words[3], LENGTHS)?;
                Constraint::Circle { particle, centre: point()?, radius, arm }
            }
            "rod" => Constraint::Rod { ends: [particle, tied(1)?], length: within("a length", words[2], LENGTHS)? },
            "slider" => {
                Constraint::Slider { particle, point: point()?, degrees: within("an angle", words[3], -360.0..=360.0)? }
            }
            "pin" => Constraint::Pin { particle, point: point()? },
            _ => Constraint::Rivet {
                particles: [particle, tied(1)?, tied(2)?],
                share: within("a share", words[3], 0.0..=1.0)?,
            },
        };
        let tied = constraint.particles();
        if let Some(twice) = (1..tied.len()).find(|&k| tied[..k].contains(&tied[k])) {
            return Err(format!("this {keyword} names particle {} twice", tied[twice]));
        }
        self.constraints.push(constraint);
        at_most(self.constraints.len(), MAX_CONSTRAINTS, "constraints")
    }
}

fn read_version(content: &str) -> Result<(), String> {
    let words: Vec<_> = content.split_whitespace().take(3).collect();
    let version = match words[..] {
        [name, version] if name.eq_ignore_ascii_case(NAME) => version.parse::<u32>().ok(),
        _ => None,
    };
    match version {
        Some(VERSION) => Ok(()),
        Some(other) => {
            Err(format!("this toy is in version {other} of the format, and this kit reads version {VERSION}"))
        }
        None => Err(format!("a toy begins with the line `{NAME} {VERSION}`; found {}", quoted(content))),
    }
}

/// A line's keyword, and the right number of words after it.
fn split(content: &str) -> Result<(&'static str, Vec<&str>), String> {
    let mut words = content.split_whitespace();
    let first = words.next().unwrap_or_default();
    let Some((keyword, form)) = LINES.into_iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(first)) else {
        return Err(format!("{} is not one of {}", quoted(first), LINES.map(|(keyword, _)| keyword).join(", ")));
    };
    let (wanted, found) = (form.split(' ').count(), words.clone().count());
    if let Some(word) = words.clone().find(|word| word.contains(',')) {
        text::number(word)?;
    }
    if found != wanted {
        return Err(format!("`{keyword}` takes {wanted} numbers ({form}), found {found}"));
    }
    Ok((keyword, words.collect()))
}

fn within(what: &str, word: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text::number(word)?;
    let outside = || format!("{what} must be from {} to {}, not {}", range.start(), range.end(), quoted(word));
    range.contains(&number).then_some(number).ok_or_else(outside)
}

fn at_most(count: usize, limit: usize, things: &str) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("a toy has at most {limit} {things}")) }
}

impl fmt::Display for Toy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let xy = |point: Vector2<f64>| format!("{} {}", point.x, point.y);
        writeln!(f, "{NAME} {VERSION}\n")?;
        for (index, PointMass { position, mass }) in self.particles.iter().enumerate() {
            writeln!(f, "particle {index} {} {mass}", xy(*position))?;
        }
        writeln!(f)?;
        self.constraints.iter().try_for_each(|constraint| match *constraint {
            Constraint::Circle { particle, centre, radius, arm } => {
                writeln!(f, "{} {particle} {} {radius}", if arm { "arm" } else { "wire" }, xy(centre))
            }
            Constraint::Rod { ends: [a, b], length } => writeln!(f, "rod {a} {b} {length}"),
            Constraint::Slider { particle, point, degrees } => writeln!(f, "slider {particle} {} {degrees}", xy(point)),
            Constraint::Pin { particle, point } => writeln!(f, "pin {particle} {}", xy(point)),
            Constraint::Rivet { particles: [particle, a, b], share } => writeln!(f, "rivet {particle} {a} {b} {share}"),
        })
    }
}

#[cfg(test)]
mod tests;
