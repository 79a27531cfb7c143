//! The learning management systems: how each names the files of a download, and lays out its gradebook.

mod blackboard;
mod brightspace;
mod canvas;
mod columns;
mod dates;
mod moodle;

use std::path::Path;

use anyhow::{Result, bail};
use base::text::quoted;
pub use columns::Wanted;
use jiff::civil::DateTime;

use crate::identity::Identity;
use crate::sheet::Sheet;

/// Canvas comes last, because its file names are the least distinctive.
const SYSTEMS: [&dyn System; 4] =
    [&moodle::Moodle, &brightspace::Brightspace, &blackboard::Blackboard, &canvas::Canvas];

pub trait System: Sync {
    fn name(&self) -> &'static str;

    /// Reads the name of a file or folder at the top of a download, if this system gave it.
    fn label(&self, name: &str) -> Option<Label>;

    /// Reads a receipt, which is a file that the system wrote about an attempt. Returns whose the attempt is.
    fn read_receipt(&self, _label: &Label, _path: &Path) -> Option<Identity> {
        None
    }

    /// Finds the students and the homework's column, if the sheet is this system's.
    fn gradebook(&self, sheet: &Sheet, wanted: &Wanted) -> Result<Option<Gradebook>>;

    /// Who among `people` handed in an upload that came through this system. `None` if it came another way.
    fn owners(&self, uploader: &Identity, people: &[Person]) -> Option<Owners>;

    /// What to tell a TA who uploads from a sheet that they have used before.
    fn advice_on_reuse(&self) -> &'static str {
        "If marks have been entered there since it was downloaded, give a fresh one with --roster."
    }
}

/// What the name of a download's file or folder says.
#[derive(Debug, PartialEq)]
pub struct Label {
    pub identity: Identity,
    pub late: bool,
    /// A number that is higher for a later upload, or 0 if the system gives none.
    pub order: u64,
    /// When it was handed in, on the system's clock.
    pub submitted: Option<DateTime>,
    /// The name that the student gave it.
    pub file: String,
    /// Whether the system wrote this file itself.
    pub is_receipt: bool,
}

impl Label {
    pub fn new(identity: Identity, file: &str) -> Self {
        Self { identity, late: false, order: 0, submitted: None, file: file.into(), is_receipt: false }
    }

    fn submitted_at(self, time: DateTime) -> Self {
        let seconds = time.duration_since(DateTime::constant(1970, 1, 1, 0, 0, 0, 0)).as_secs();
        Self { submitted: Some(time), order: seconds.try_into().unwrap_or(0), ..self }
    }
}

/// Where things are in a sheet, and what its system accepts.
#[derive(Debug, Default)]
pub struct Gradebook {
    pub people: Vec<Person>,
    pub grade: usize,
    /// The column for comments, which the systems read as HTML.
    pub comment: Option<usize>,
    /// A column that must hold the given word wherever there is a comment.
    pub comment_format: Option<(usize, &'static str)>,
    /// The columns to upload. Another assignment's old cells would undo its newer grades.
    pub uploaded_columns: Vec<usize>,
    /// Whether the system skips a grade that is above the maximum, and perhaps one of 0.
    pub skips_extremes: bool,
    /// Whether the system takes a blank cell as an order to erase the grade.
    pub blank_erases: bool,
    /// Whether the system passes over a row that names no student, such as a TA's totals.
    pub skips_other_rows: bool,
    pub has_decimal_comma: bool,
    pub quotes_every_cell: bool,
    /// What the TA should know about this sheet.
    pub remarks: Vec<String>,
}

/// A student's row in a gradebook.
#[derive(Debug, Clone, Default)]
pub struct Person {
    pub row: usize,
    pub name: String,
    /// The id that the system's downloads use.
    pub id: String,
    /// What identifies the student all term. It is empty if the sheet has nothing of the kind.
    pub account: String,
    /// User names, student numbers and e-mail addresses.
    pub logins: Vec<String>,
    pub group: String,
    pub maximum: f64,
    /// Why the grade must be left alone.
    pub locked: Option<&'static str>,
    pub is_excused: bool,
    pub late: bool,
    /// When their latest upload was handed in, on the system's clock.
    pub submitted: Option<DateTime>,
}

/// Whom an upload belongs to. The numbers count among a gradebook's people.
#[derive(Debug, Clone, PartialEq)]
pub enum Owners {
    One(usize),
    /// A group's name, and its members.
    Group(String, Vec<usize>),
    Absent,
    /// Why the owner cannot be told.
    Ambiguous(String),
}

impl Owners {
    /// The only person who passes the test.
    pub fn only(people: &[Person], is_owner: impl Fn(&Person) -> bool) -> Self {
        let found: Vec<_> = (0..people.len()).filter(|index| is_owner(&people[*index])).collect();
        match found[..] {
            [] => Self::Absent,
            [index] => Self::One(index),
            _ => Self::Ambiguous(format!("{} students on the roster have this name", found.len())),
        }
    }
}

/// The system that named a file or folder, and what the name says.
pub fn recognise(name: &str) -> Option<(&'static dyn System, Label)> {
    SYSTEMS.into_iter().find_map(|system| Some((system, system.label(name)?)))
}

pub fn label(name: &str) -> Option<Label> {
    recognise(name).map(|(_, label)| label)
}

/// Refuses a path within a download whose layout the kit does not read, and would take for plain folders.
pub fn refuse_unknown_layout(path: &str) -> Result<()> {
    let top = path.split('/').next().unwrap_or(path);
    let layout = if label(top).is_some() {
        return Ok(());
    } else if path.contains("/Submission attachment(s)") {
        "a Sakai download"
    } else if path == "submission_metadata.yml" {
        "a Gradescope export"
    } else if brightspace::user_number(top).is_some() {
        "a Brightspace download with dates in an unknown form"
    } else if top.contains("_assignsubmission_") {
        "a Moodle download without participant ids"
    } else {
        return Ok(());
    };
    bail!("{} looks like part of {layout}, which the kit cannot read; give it one folder for each student", quoted(top))
}

pub fn read_gradebook(sheet: &Sheet, wanted: &Wanted) -> Result<(&'static dyn System, Gradebook)> {
    // Moodle comes last here, because a translated worksheet is known only by its shape.
    for system in SYSTEMS.into_iter().rev() {
        if let Some(gradebook) = system.gradebook(sheet, wanted)? {
            return Ok((system, gradebook));
        }
    }
    let systems = "a Moodle worksheet, nor a Canvas, Brightspace or Blackboard gradebook";
    bail!(sheet.error(0, format!("this is neither {systems}; its columns are {}", sheet.headers())))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn download_names_give_the_student() {
        for (name, expected) in [
            ("Zoë_Li_12_assignsubmission_file", "Zoë_Li|12|false||"),
            ("Participant_12_assignsubmission_file_", "Participant|12|false||"),
            ("A B_12_assignsubmission_file_b_a_hw6.zip", "A B|12|false||b_a_hw6.zip"),
            ("lizoe_LATE_7_901_a_b-1.rs", "lizoe|7|true||a_b-1.rs"),
            ("de_la_cruz_late_7_901_a.zip", "de_la_cruz|7|true||a.zip"),
            ("LATE_anon_xY3z_901_a.zip", "anon xY3z|xY3z|true||a.zip"),
            ("lizoe_7_link.html", "lizoe|7|false||link.html"),
            ("12-34 - Jo Kim - Sep 2, 2026 120 AM - a - b.zip", "Jo Kim|12|false|2026-09-02T01:20:00|a - b.zip"),
            ("12-34 - jk1 - Jo Kim - Sep 2, 2026 1205 AM", "jk1 Jo Kim|12|false|2026-09-02T00:05:00|"),
            ("HW_1_2_jk1_attempt_2026-03-01-22-23-44_a_b.zip", "jk1|jk1|false|2026-03-01T22:23:44|a_b.zip"),
        ] {
            let Label { identity, late, submitted, file, .. } = label(name).expect(name);
            let time = submitted.map(|time| time.to_string()).unwrap_or_default();
            assert_eq!(format!("{}|{}|{late}|{time}|{file}", identity.name, identity.lms_id().unwrap()), expected);
        }
        for plain in ["li_zoe_hw6.zip", "team_1_final.zip", "Jo_Kim_12"] {
            assert_eq!(label(plain), None);
        }
    }

    #[test]
    fn another_systems_download_is_refused_by_name() {
        let error = |path| refuse_unknown_layout(path).unwrap_err().to_string();
        assert!(error("Kim, Jo(jk1)/Submission attachment(s)/a.zip").contains("Sakai"));
        assert!(error("12-34 - Jo Kim - yesterday/a.zip").contains("Brightspace"));
    }
}
