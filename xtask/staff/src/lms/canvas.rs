//! Canvas: a flat download, and a gradebook with a column for each assignment.

use anyhow::Result;

use super::columns::{self, Wanted};
use super::{Gradebook, Label, Owners, Person, System, is_number};
use crate::identity::{Identity, Lms};
use crate::sheet::Sheet;

/// The columns that say who a student is, in the order in which the import needs them.
const STUDENT_COLUMNS: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];

pub struct Canvas;

impl System for Canvas {
    fn name(&self) -> &'static str {
        "Canvas"
    }

    /// Reads `<lastfirst>[_LATE]_<user id>_<attachment id>_<file>`.
    fn label(&self, name: &str) -> Option<Label> {
        let words: Vec<_> = name.split('_').collect();
        let is_late = |word: &&str| word.eq_ignore_ascii_case("late");
        let (name, late, rest) = match &words[..] {
            [first, "anon", rest @ ..] if is_late(first) => (format!("anon {}", rest.first()?), true, rest),
            ["anon", rest @ ..] => (format!("anon {}", rest.first()?), false, rest),
            _ => {
                let (owner, rest) = words.split_at(1 + words[1..].iter().position(|word| is_number(word))?);
                let late = owner.len() > 1 && owner.last().is_some_and(is_late);
                (owner[..owner.len() - usize::from(late)].join("_"), late, rest)
            }
        };
        let (id, order, file) = match rest {
            [id, entry @ ("text.html" | "link.html")] => (*id, 0, (*entry).to_owned()),
            [id, attachment, file @ ..] if !file.is_empty() => (*id, attachment.parse().ok()?, file.join("_")),
            _ => return None,
        };
        Some(Label { late, order, ..Label::new(Identity { name, lms: Some(Lms::Canvas { id: id.into() }) }, &file) })
    }

    fn gradebook(&self, sheet: &Sheet, wanted: &Wanted) -> Result<Option<Gradebook>> {
        let (Some(name), Some(id)) = (sheet.any_column(&["Student", "LastName"]), sheet.column("ID")) else {
            return Ok(None);
        };
        let rows = 1..sheet.rows.len();
        let maxima = rows.clone().find(|row| sheet.cell(*row, name).to_lowercase().contains("points possible"));
        let maxima = maxima
            .ok_or_else(|| sheet.error(0, "a Canvas gradebook has a `Points Possible` row, and this has none"))?;
        let grade = wanted.choose(sheet, title_of)?;
        let maximum = columns::maximum(sheet, maxima, sheet.cell(maxima, grade))?;
        let person = |row: usize| Person {
            row,
            name: match sheet.column("Student") {
                Some(column) => sheet.cell(row, column).into(),
                None => columns::full_name(sheet, row),
            },
            id: sheet.cell(row, id).into(),
            account: sheet.cell(row, id).into(),
            logins: columns::filled_cells(sheet, row, &["SIS Login ID", "SIS User ID", "ID"]),
            maximum,
            is_excused: sheet.cell(row, grade).eq_ignore_ascii_case("EX"),
            ..Person::default()
        };
        let student_columns = STUDENT_COLUMNS.iter().filter_map(|header| sheet.column(header));
        Ok(Some(Gradebook {
            people: rows.filter(|row| is_number(sheet.cell(*row, id))).map(person).collect(),
            grade,
            uploaded_columns: student_columns.chain([grade]).collect(),
            blank_erases: true,
            has_decimal_comma: sheet.cell(maxima, grade).contains(','),
            ..Gradebook::default()
        }))
    }

    fn owners(&self, uploader: &Identity, people: &[Person]) -> Option<Owners> {
        let Some(Lms::Canvas { id }) = &uploader.lms else { return None };
        Some(Owners::only(people, |person| person.id == *id))
    }
}

/// The title in `Title (id)`.
fn title_of(header: &str) -> Option<&str> {
    let (title, id) = header.trim().strip_suffix(')')?.rsplit_once(" (")?;
    is_number(id).then_some(title)
}
