//! What the window calls a scene's parameters and readouts. Commands and files go on using their names.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Plot;
use crate::params::ParamInfo;

/// The words for names that many scenes share, and that are no words themselves.
const USUAL: [(&str, &str); 3] = [("dt", "Time step"), ("fps", "Frame rate (fps)"), ("seed", "Random seed")];

/// What a quantity is called, and the unit that follows its number.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Words {
    pub text: String,
    /// The unit, which is empty for a count or a ratio.
    pub unit: String,
}

impl Words {
    /// Reads a label such as "Total energy (J)".
    pub fn parse(label: &str) -> Self {
        let split = label.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
        match split.and_then(|(text, bracketed)| Some((text, as_unit(bracketed)?))) {
            Some((text, unit)) => Self { text: text.into(), unit: unit.into() },
            None => Self { text: label.into(), unit: String::new() },
        }
    }

    /// Turns a name such as `rest_length` into "Rest length". A symbol such as `x` or `q1` keeps its case.
    pub fn of_name(name: &str) -> Self {
        if let Some((_, label)) = USUAL.iter().find(|(known, _)| *known == name) {
            return Self::parse(label);
        }
        let mut text = name.replace('_', " ");
        let is_word = text.chars().take_while(char::is_ascii_alphabetic).count() > 2;
        if is_word {
            text[..1].make_ascii_uppercase();
        }
        Self { text, unit: String::new() }
    }

    /// A `number` with the unit after it.
    pub fn with_unit(&self, number: &str) -> String {
        let gap = if self.unit.is_empty() || self.unit.starts_with('°') { "" } else { " " };
        format!("{number}{gap}{}", self.unit_after_number())
    }

    /// The unit as it reads after a number, where "6 1/s" would look like a fraction.
    pub fn unit_after_number(&self) -> &str {
        if self.unit.starts_with("1/") { &self.unit[1..] } else { &self.unit }
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unit.is_empty() { f.write_str(&self.text) } else { write!(f, "{} ({})", self.text, self.unit) }
    }
}

/// The unit that some bracketed text stands for. A remark such as "extra credit" stands for none.
fn as_unit(bracketed: &str) -> Option<&str> {
    let is_prose = |word: &str| word.len() > 3 && word.chars().all(|letter| letter.is_ascii_alphabetic());
    if bracketed.starts_with("degrees") {
        Some("°")
    } else if bracketed.contains(' ') && bracketed.split(' ').any(is_prose) {
        None
    } else {
        Some(bracketed)
    }
}

/// The words of one scene.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    params: Vec<(String, Words)>,
    /// The readouts that the scene has words for, most important first.
    readouts: Vec<(String, Words)>,
}

impl Wording {
    pub(crate) fn new(params: &[ParamInfo], labels: &[(&str, &str)], readouts: &[(&str, &str)]) -> Self {
        let of_param = |param: &ParamInfo| {
            let label = labels.iter().find(|(name, _)| *name == param.name);
            let mut words = label.map_or_else(|| Words::of_name(&param.name), |(_, label)| Words::parse(label));
            if words.unit.is_empty() {
                let mut units =
                    param.help.trim_end_matches('.').split(". ").map(|sentence| Words::parse(sentence).unit);
                words.unit = units.find(|unit| !unit.is_empty()).unwrap_or_default();
            }
            (param.name.clone(), words)
        };
        Self {
            params: params.iter().map(of_param).collect(),
            readouts: readouts.iter().map(|&(name, label)| (name.into(), Words::parse(label))).collect(),
        }
    }

    pub fn param(&self, name: &str) -> Words {
        let known = self.params.iter().find(|(known, _)| known == name);
        known.map_or_else(|| Words::of_name(name), |(_, words)| words.clone())
    }

    pub fn readout(&self, name: &str) -> Words {
        let Some(rank) = self.rank(name) else { return Words::of_name(name) };
        let (known, words) = &self.readouts[rank];
        let number = &name[known.trim_end_matches('#').len()..];
        Words { text: words.text.replace('#', number), unit: words.unit.clone() }
    }

    /// A readout's place in the scene's order, if the scene has words for it.
    pub fn rank(&self, name: &str) -> Option<usize> {
        let is_numbered = |stem| name.strip_prefix(stem).is_some_and(|number| number.parse::<u32>().is_ok());
        self.readouts.iter().position(|(known, _)| known == name || known.strip_suffix('#').is_some_and(is_numbered))
    }

    /// What a plot's legend calls a series: under "Energy (J)", "Kinetic energy" is just "Kinetic". It is the title
    /// itself if that says it all.
    pub fn in_legend(&self, plot: &Plot, name: &str) -> String {
        let (title, text) = (Words::parse(&plot.title).text.to_lowercase(), self.readout(name).text);
        let is_new = |word: &&str| !title.split(' ').any(|said| said == word.trim_end_matches(',').to_lowercase());
        let words: Vec<_> = text.split(' ').collect();
        match (words.iter().position(is_new), words.iter().rposition(is_new)) {
            (Some(first), Some(last)) => words[first..=last].join(" ").trim_end_matches(',').into(),
            _ if plot.series.len() > 1 => text,
            _ => plot.title.clone(),
        }
    }
}
