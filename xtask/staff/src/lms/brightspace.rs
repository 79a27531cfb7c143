//! Brightspace: a download with an entry for each attempt, and a gradebook that shares no key with it.

use anyhow::Result;

use super::columns::{self, Wanted};
use super::{Gradebook, Label, Owners, Person, System, dates, is_number};
use crate::identity::{Identity, Lms, is_same_name};
use crate::sheet::{Sheet, is_summary_label};

const KEYS: [&str; 2] = ["Username", "OrgDefinedId"];
const LAST_COLUMN: &str = "End-of-Line Indicator";

pub struct Brightspace;

impl System for Brightspace {
    fn name(&self) -> &'static str {
        "Brightspace"
    }

    /// Reads `<number>-<number> - <Full Name> - <date>[ - <file>]`.
    fn label(&self, name: &str) -> Option<Label> {
        let id = user_number(name)?.into();
        let parts: Vec<_> = name.split(" - ").collect();
        let (date_at, time) = (2..parts.len()).find_map(|index| Some((index, dates::parse(parts[index])?)))?;
        let lms = Some(Lms::Brightspace { id, folder: parts[..=date_at].join(" - ") });
        let identity = Identity { name: parts[1..date_at].join(" "), lms };
        Some(Label::new(identity, &parts[date_at + 1..].join(" - ")).submitted_at(time))
    }

    fn gradebook(&self, sheet: &Sheet, wanted: &Wanted) -> Result<Option<Gradebook>> {
        let (Some(key), Some(last)) = (sheet.any_column(&KEYS), sheet.column(LAST_COLUMN)) else { return Ok(None) };
        let grade = wanted.choose(sheet, title_of)?;
        let stated = sheet.cell(0, grade).split_once("MaxPoints:").map_or("", |(_, rest)| rest);
        let stated = stated.split([' ', '>']).next().unwrap_or_default();
        let maximum = columns::maximum(sheet, 0, stated)?;
        let mut people = Vec::new();
        // A student's row has a key and the mark at its end, so a single cell is the TA's note.
        let is_note = |row: usize| sheet.rows[row].iter().filter(|cell| !cell.trim().is_empty()).count() < 2;
        for row in (1..sheet.rows.len()).filter(|row| !is_note(*row) && !is_summary_label(sheet.cell(*row, key))) {
            let Some(id) = columns::filled_cells(sheet, row, &KEYS).into_iter().find(|key| !is_summary_label(key))
            else {
                continue;
            };
            let name = Some(columns::full_name(sheet, row)).filter(|name| !name.is_empty()).unwrap_or(id.clone());
            let logins = columns::filled_cells(sheet, row, &["Username", "OrgDefinedId", "Email"]);
            people.push(Person { row, name, account: id.clone(), id, logins, maximum, ..Person::default() });
        }
        let student_columns = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"];
        let student_columns = student_columns.iter().filter_map(|header| sheet.column(header));
        Ok(Some(Gradebook {
            people,
            grade,
            uploaded_columns: student_columns.chain([grade, last]).collect(),
            has_decimal_comma: stated.contains(','),
            ..Gradebook::default()
        }))
    }

    fn owners(&self, uploader: &Identity, people: &[Person]) -> Option<Owners> {
        let Some(Lms::Brightspace { .. }) = uploader.lms else { return None };
        // Some sites put the user name before the full name.
        let (user, _) = uploader.name.split_once(' ').unwrap_or_default();
        let is_owner = |person: &Person| {
            let has_user_name = person.logins.iter().any(|login| login.eq_ignore_ascii_case(user));
            is_same_name(&person.name, &uploader.name)
                || has_user_name && is_same_name(&format!("{user} {}", person.name), &uploader.name)
        };
        Some(Owners::only(people, is_owner))
    }
}

/// The first number of a name that begins `<number>-<number> - `.
pub(super) fn user_number(name: &str) -> Option<&str> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (user, assignment) = numbers.split_once('-')?;
    (is_number(user) && is_number(assignment) && rest.contains(" - ")).then_some(user)
}

/// The title in `Title Points Grade <Numeric MaxPoints:100>`.
fn title_of(header: &str) -> Option<&str> {
    header.split_once(" Points Grade").map(|(title, _)| title)
}
