//! A statement made of a keyword, a name and clauses, such as `turn left knee about x from 0 to 140`.

use std::ops::RangeInclusive;

use authoring::Color;
use base::text::quoted;
use numerics::nalgebra::Vector3;

use crate::model::Emitter;
use crate::project::number_in;

/// The range of any length or value.
pub const NUMBERS: RangeInclusive<f64> = -1e6..=1e6;
const MAX_NAME_LENGTH: usize = 80;

const COLORS: [(&str, Color); 11] = [
    ("white", Color::hex(0xf2f2f2)),
    ("grey", Color::MUTED),
    ("gray", Color::MUTED),
    ("black", Color::hex(0x14161a)),
    ("red", Color::hex(0xd23c32)),
    ("orange", Color::ORANGE),
    ("yellow", Color::YELLOW),
    ("green", Color::GREEN),
    ("sky", Color::SKY),
    ("blue", Color::BLUE),
    ("pink", Color::PINK),
];

/// Every error here is a cause, for the caller to place in a file and line.
pub struct Clauses<'a> {
    keyword: &'a str,
    /// The words before the first clause.
    head: Vec<&'a str>,
    clauses: Vec<(&'static str, Vec<&'a str>)>,
}

impl<'a> Clauses<'a> {
    /// Cuts the `rest` of a line at each of the `known` words. Text in double quotes is one word, and begins no clause.
    pub fn new(keyword: &'a str, rest: &'a str, known: &'static str) -> Result<Self, String> {
        if rest.matches(['"', '“', '”']).count() % 2 == 1 {
            return Err("a quotation mark is not closed".into());
        }
        let mut this = Self { keyword, head: Vec::new(), clauses: Vec::new() };
        for (index, piece) in rest.split(['"', '“', '”']).enumerate() {
            let is_quoted = index % 2 == 1;
            for word in if is_quoted { vec![piece] } else { piece.split_whitespace().collect() } {
                match known.split(' ').find(|clause| !is_quoted && clause.eq_ignore_ascii_case(word)) {
                    Some(clause) if this.has(clause) => return Err(format!("`{clause}` appears twice")),
                    Some(clause) => this.clauses.push((clause, Vec::new())),
                    None => this.clauses.last_mut().map_or(&mut this.head, |(_, words)| words).push(word),
                }
            }
        }
        Ok(this)
    }

    pub fn has(&self, clause: &str) -> bool {
        self.words(clause).is_some()
    }

    /// The words before the first clause, as they were written.
    pub fn head(&self) -> String {
        self.head.join(" ")
    }

    pub fn name(&self) -> Result<String, String> {
        self.name_from(&self.head)
    }

    /// The name that follows a clause's word.
    pub fn name_after(&self, clause: &str) -> Result<Option<String>, String> {
        self.words(clause).map(|words| self.name_from(words)).transpose()
    }

    pub fn number(&self, clause: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, String> {
        match self.words(clause) {
            None => Ok(None),
            Some([word]) => number_in(word, &format!("`{clause}`"), range).map(Some),
            Some(words) => Err(format!("`{clause}` takes 1 number, found {}", found(words))),
        }
    }

    pub fn vector(&self, clause: &str) -> Result<Option<Vector3<f64>>, String> {
        let part = |word| number_in(word, &format!("`{clause}`"), NUMBERS);
        match self.words(clause) {
            None => Ok(None),
            Some([x, y, z]) => Ok(Some(Vector3::new(part(x)?, part(y)?, part(z)?))),
            Some(words) => Err(format!("`{clause}` takes 3 numbers, found {}", found(words))),
        }
    }

    /// One positive number for all three axes, or one for each.
    pub fn size(&self, clause: &str) -> Result<Option<Vector3<f64>>, String> {
        if let Some(words) = self.words(clause).filter(|words| ![1, 3].contains(&words.len())) {
            return Err(format!("`{clause}` takes 1 or 3 numbers, found {}", found(words)));
        }
        let is_one = self.words(clause).is_some_and(|words| words.len() == 1);
        let size = if is_one { self.number(clause, NUMBERS)?.map(Vector3::repeat) } else { self.vector(clause)? };
        if size.is_some_and(|size| size.min() <= 0.0) {
            Err(format!("`{clause}` must be more than 0"))
        } else {
            Ok(size)
        }
    }

    /// A unit vector, from an axis such as `x` or `-y`, or from three numbers.
    pub fn direction(&self, clause: &str) -> Result<Option<Vector3<f64>>, String> {
        if let Some([word]) = self.words(clause) {
            let axis = ["x", "y", "z", "-x", "-y", "-z"].iter().position(|axis| axis.eq_ignore_ascii_case(word));
            let axis =
                axis.ok_or_else(|| format!("`{clause}` takes x, y, z, -x, -y, -z or 3 numbers, not {}", quoted(word)))?;
            return Ok(Some(Vector3::ith(axis % 3, if axis < 3 { 1.0 } else { -1.0 })));
        }
        let unit = |vector: Vector3<f64>| vector.try_normalize(1e-12).ok_or(format!("`{clause}` must not be 0 0 0"));
        self.vector(clause)?.map(unit).transpose()
    }

    /// The value of a clause that the statement cannot do without.
    pub fn needed<T>(&self, clause: &str, read: fn(&Self, &str) -> Result<Option<T>, String>) -> Result<T, String> {
        read(self, clause)?.ok_or_else(|| format!("`{}` needs `{clause}`", self.keyword))
    }

    pub fn emitter(&self, joint: String) -> Result<Emitter, String> {
        let (at, toward) = (self.vector("at")?.unwrap_or_default(), self.direction("toward")?.unwrap_or(Vector3::y()));
        let mut emitter = Emitter::new(self.name()?, joint, at, toward);
        emitter.speed = self.number("speed", Emitter::SPEEDS)?.unwrap_or(emitter.speed);
        emitter.spread = self.number("spread", Emitter::SPREADS)?.unwrap_or(emitter.spread);
        Ok(emitter)
    }

    fn words(&self, clause: &str) -> Option<&[&'a str]> {
        self.clauses.iter().find(|(known, _)| *known == clause).map(|(_, words)| &words[..])
    }

    fn name_from(&self, words: &[&str]) -> Result<String, String> {
        let name = words.iter().flat_map(|word| word.split_whitespace()).collect::<Vec<_>>().join(" ");
        if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(format!("`{}` needs a name of 1 to {MAX_NAME_LENGTH} printable characters", self.keyword));
        }
        // Otherwise a misspelt clause would vanish into the name.
        match words.windows(2).find(|pair| pair.iter().all(|word| word.parse::<f64>().is_ok())) {
            Some(_) => {
                Err(format!("{} is not a name: is the word before its numbers missing or misspelt?", quoted(&name)))
            }
            None => Ok(name),
        }
    }
}

fn found(words: &[&str]) -> String {
    if words.is_empty() { "nothing".into() } else { quoted(&words.join(" ")) }
}

/// Reads a name such as `blue`, six hexadecimal digits, or red, green and blue from 0 to 1.
pub fn parse_color(text: &str) -> Result<Color, String> {
    let part = |word| number_in(word, "a part of a colour", 0.0..=1.0);
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [red, green, blue] => return Ok(Color::rgb(part(red)?, part(green)?, part(blue)?)),
        [word] => {
            let named = COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, color)| *color);
            let is_hex = word.len() == 6 && word.chars().all(|digit| digit.is_ascii_hexdigit());
            if let Some(color) = named.or(u32::from_str_radix(word, 16).ok().filter(|_| is_hex).map(Color::hex)) {
                return Ok(color);
            }
        }
        _ => {}
    }
    let names = COLORS.map(|(name, _)| name).join(", ");
    Err(format!(
        "a colour is six digits such as 2a7fd4 (with no #, which begins a comment), 3 numbers from 0 to 1, or one of {names}"
    ))
}

pub fn color_text(Color([red, green, blue, _]): Color) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
