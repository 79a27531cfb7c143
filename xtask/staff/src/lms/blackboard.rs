//! Blackboard: a flat download with a receipt for each attempt, and a gradebook keyed by user name.

use std::path::Path;

use anyhow::{Result, ensure};
use jiff::civil::DateTime;

use super::columns::{self, Wanted};
use super::{Gradebook, Label, Owners, Person, System};
use crate::identity::{Identity, Lms};
use crate::sheet::{Sheet, is_summary_label};

const TIME_FORMAT: &str = "%Y-%m-%d-%H-%M-%S";
const TIME_LENGTH: usize = 19;
const MAXIMUM_OPENING: &str = "[Total Pts:";

pub struct Blackboard;

impl System for Blackboard {
    fn name(&self) -> &'static str {
        "Blackboard"
    }

    /// Reads `<title>_<user name>_attempt_<time>`, followed by `_<file>` or, for a receipt, by `.txt`.
    fn label(&self, name: &str) -> Option<Label> {
        name.match_indices("_attempt_").find_map(|(start, separator)| {
            let (time, rest) = name[start + separator.len()..].split_at_checked(TIME_LENGTH)?;
            let time = DateTime::strptime(TIME_FORMAT, time).ok()?;
            let (prefix, file) = (&name[..start], rest.strip_prefix('_').unwrap_or(rest));
            let lms = Some(Lms::Blackboard { prefix: prefix.into(), user: None });
            let identity = Identity { name: prefix.rsplit('_').next()?.into(), lms };
            Some(Label { is_receipt: rest == ".txt", ..Label::new(identity, file).submitted_at(time) })
        })
    }

    /// Reads the line `Name: Full Name (user name)`.
    fn read_receipt(&self, label: &Label, path: &Path) -> Option<Identity> {
        let Some(Lms::Blackboard { prefix, .. }) = &label.identity.lms else { return None };
        let text = base::text::read(path).ok()?;
        let (_, named) = text.lines().next()?.split_once(':')?;
        let (name, user) = named.trim().strip_suffix(')')?.rsplit_once('(')?;
        let lms = Some(Lms::Blackboard { prefix: prefix.clone(), user: Some(user.into()) });
        ends_with_user(prefix, user).then(|| Identity { name: name.trim().into(), lms })
    }

    fn gradebook(&self, sheet: &Sheet, wanted: &Wanted) -> Result<Option<Gradebook>> {
        let is_assignment = |column: usize| title_of(sheet.cell(0, column)).is_some();
        let all_columns = 0..sheet.rows[0].len();
        let is_ours = all_columns.clone().any(is_assignment) || sheet.column("Availability").is_some();
        let Some(key) = sheet.column("Username").filter(|_| is_ours) else { return Ok(None) };
        let grade = wanted.choose(sheet, title_of)?;
        let stated = sheet.cell(0, grade).split_once(MAXIMUM_OPENING).map_or("", |(_, rest)| rest);
        let stated = stated.split(']').next().unwrap_or_default().trim();
        let (stated, display) = stated.split_once(' ').unwrap_or((stated, "Score"));
        let maximum = columns::maximum(sheet, 0, stated)?;
        let cause = format!("the column shows a {}; set it to show a score", base::text::quoted(display));
        ensure!(display == "Score", sheet.error(0, cause));

        let is_student = |row: &usize| !sheet.cell(*row, key).is_empty() && !is_summary_label(sheet.cell(*row, key));
        let person = |row: usize| {
            let id = sheet.cell(row, key).to_owned();
            Person {
                row,
                name: Some(columns::full_name(sheet, row)).filter(|name| !name.is_empty()).unwrap_or(id.clone()),
                account: id.clone(),
                id,
                logins: columns::filled_cells(sheet, row, &["Username", "Student ID"]),
                maximum,
                is_excused: sheet.cell(row, grade).eq_ignore_ascii_case("Exempt"),
                ..Person::default()
            }
        };
        Ok(Some(Gradebook {
            people: (1..sheet.rows.len()).filter(is_student).map(person).collect(),
            grade,
            comment: sheet.column("Feedback to Learner"),
            comment_format: sheet.column("Feedback Format").map(|column| (column, "SMART_TEXT")),
            uploaded_columns: all_columns.filter(|column| *column == grade || !is_assignment(*column)).collect(),
            has_decimal_comma: stated.contains(','),
            quotes_every_cell: true,
            ..Gradebook::default()
        }))
    }

    fn owners(&self, uploader: &Identity, people: &[Person]) -> Option<Owners> {
        let Some(Lms::Blackboard { prefix, user }) = &uploader.lms else { return None };
        Some(Owners::only(people, |person| match user {
            Some(user) => person.id.eq_ignore_ascii_case(user),
            None => ends_with_user(prefix, &person.id),
        }))
    }
}

fn ends_with_user(prefix: &str, user: &str) -> bool {
    prefix.to_lowercase().ends_with(&format!("_{}", user.to_lowercase()))
}

/// The title in `Title [Total Pts: 100 Score] |123456`.
fn title_of(header: &str) -> Option<&str> {
    header.split_once(MAXIMUM_OPENING).map(|(title, _)| title.trim())
}
