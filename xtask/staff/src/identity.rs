//! Whose an upload is, and how people's names are compared.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub lms: Option<Lms>,
}

/// What an LMS calls a student or a group. A feedback zip must use the same `folder` as the download.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Lms {
    Moodle {
        id: String,
        folder: String,
    },
    Canvas {
        id: String,
    },
    Brightspace {
        id: String,
        folder: String,
    },
    Blackboard {
        /// The assignment's title and the user name. Either may hold the underscore that joins them.
        prefix: String,
        /// The user name, if a receipt gave it.
        user: Option<String>,
    },
}

impl Identity {
    pub fn lms_id(&self) -> Option<&str> {
        Some(match self.lms.as_ref()? {
            Lms::Moodle { id, .. } | Lms::Canvas { id } | Lms::Brightspace { id, .. } => id,
            Lms::Blackboard { user: Some(user), .. } => user,
            Lms::Blackboard { prefix, user: None } => prefix.rsplit('_').next().unwrap_or(prefix),
        })
    }

    pub fn feedback_folder(&self) -> Option<&str> {
        match self.lms.as_ref()? {
            Lms::Moodle { folder, .. } | Lms::Brightspace { folder, .. } => Some(folder),
            Lms::Canvas { .. } | Lms::Blackboard { .. } => None,
        }
    }

    /// A text that is the same for every upload by one student.
    pub fn key(&self) -> String {
        match &self.lms {
            Some(Lms::Moodle { id, .. }) => format!("moodle {id}"),
            // Two names with dates in them can look like Canvas's, and must not become one student.
            Some(Lms::Canvas { id }) => format!("canvas {id} {}", self.name),
            Some(Lms::Brightspace { id, .. }) => format!("brightspace {id}"),
            Some(Lms::Blackboard { prefix, .. }) => format!("blackboard {prefix}"),
            None => format!("name {}", self.name.to_lowercase()),
        }
    }

    /// Whether `name` could be this student's name or user name.
    pub fn is_called(&self, name: &str) -> bool {
        let is_user_name = matches!(self.lms, Some(Lms::Blackboard { .. })) && self.lms_id() == Some(name);
        is_user_name || is_same_name(&self.name, name)
    }
}

/// A name's words in their order, without accents, case or apostrophes.
pub fn plain_words(name: &str) -> Vec<String> {
    let letters = name.nfd().filter(|c| !is_combining_mark(*c) && !matches!(c, '\'' | '’'));
    // Every name is compared with every other, so plain ones skip Unicode's tables.
    let plain = if name.is_ascii() { name.replace('\'', "") } else { letters.collect() }.to_lowercase();
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// A name's words in no particular order, so that "Zoë Li" meets `li_zoe`.
pub fn name_words(name: &str) -> Vec<String> {
    let mut words = plain_words(name);
    words.sort();
    words
}

/// Whether two texts spell one name. Canvas runs the words together, last name first.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let is_run_together = |joined: &[String], words: &[String]| {
        let rotated = |start: usize| [&words[start..], &words[..start]].concat().concat();
        joined.len() == 1 && (0..words.len()).any(|start| rotated(start) == joined[0])
    };
    let (mut a, mut b) = (plain_words(a), plain_words(b));
    if is_run_together(&a, &b) || is_run_together(&b, &a) {
        return true;
    }
    a.sort();
    b.sort();
    !a.is_empty() && a == b
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_meet_across_accents_case_and_order() {
        for same in ["oneil_zoe", "O’Neil, Zoe\u{308}", "oneilzoe"] {
            assert!(is_same_name("Zoë O'Neil", same), "{same}");
        }
        assert!(!is_same_name("Zoë Li", "li_zo") && !is_same_name("", "-"));
    }
}
