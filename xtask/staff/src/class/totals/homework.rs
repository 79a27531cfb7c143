//! One folder of marks, as `totals` reads it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use base::text::quoted;
use xtask::cargo::modified;
use xtask::course::Course;

use crate::class::{Marks, kept, rows, ta_marks};
use crate::identity::is_same_name;
use crate::sheet::{Sheet, is_summary_label, points};

pub struct HomeworkMarks {
    /// What the course calls the homework.
    pub name: String,
    pub weight: f64,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: String,
    /// It is empty where neither the roster nor the LMS gave one.
    pub login: String,
    pub mark: Mark,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    /// The score with the extra credit.
    Percent {
        value: f64,
        needs_a_look: bool,
    },
    /// Nothing was handed in.
    Missing,
    Excused,
    /// A word for what the TA has yet to settle.
    Pending(&'static str),
}

impl HomeworkMarks {
    pub fn read(folder: &Path, course: &Course) -> Result<Self> {
        let id = Marks::homework_in(folder)?;
        let (name, path) = (course.name_of(&id), folder.join(rows::FILE));
        let again = format!("`cargo xtask grade {name} --out {}`", folder.display());
        let sheet = Sheet::read(&path).with_context(|| format!("the marks are not complete; run {again}"))?;
        if modified(&folder.join(ta_marks::FILE)) > modified(&path) {
            eprintln!("warning: {} has changed since {name} was graded; to count that, run {again}", ta_marks::FILE);
        }
        let is_student = |row: &usize| {
            !is_summary_label(sheet.cell(*row, sheet.column("student")))
                || !sheet.cell(*row, sheet.column("status")).is_empty()
        };
        let mut entries =
            (1..sheet.rows.len()).filter(is_student).map(|row| entry(&sheet, row)).collect::<Result<Vec<_>>>()?;

        // Only the roster knows of those who handed nothing in, or were excused.
        for person in kept::roster(folder, &name)?.iter().flat_map(|roster| roster.people()) {
            let is_theirs = |entry: &&mut Entry| match entry.login.as_str() {
                "" => is_same_name(&entry.name, &person.name),
                login => login == person.account,
            };
            let mark = if person.is_excused { Mark::Excused } else { Mark::Missing };
            match entries.iter_mut().find(is_theirs) {
                Some(entry) if person.is_excused => entry.mark = mark,
                Some(_) => {}
                None => entries.push(Entry { name: person.name.clone(), login: person.account.clone(), mark }),
            }
        }
        Ok(Self { name, weight: course.section(&id).weight.map_or(1.0, |weight| weight.0), entries })
    }
}

fn entry(sheet: &Sheet, row: usize) -> Result<Entry> {
    let cell = |header: &str| sheet.cell(row, sheet.column(header));
    let number =
        |header: &str| points(cell(header)).map_err(|cause| sheet.error(row, format!("under `{header}`, {cause}")));
    let mark = match cell("status").to_lowercase().as_str() {
        _ if !cell("held").is_empty() => Mark::Pending("held"),
        "pending" => Mark::Pending("pending"),
        "unreadable" => Mark::Pending("unreadable"),
        status @ ("graded" | "review") => {
            let extra_credit = if cell("extra_credit").is_empty() { 0.0 } else { number("extra_credit")? };
            let value = 100.0 * (number("score")? + extra_credit) / number("max_score")?.max(f64::MIN_POSITIVE);
            Mark::Percent { value, needs_a_look: status == "review" }
        }
        other => bail!(sheet.error(row, format!("{} is no status that grading gives", quoted(other)))),
    };
    // The apostrophe only kept a spreadsheet from running the cell.
    let [name, login] = ["student", "login"].map(|header| cell(header).trim_start_matches('\'').to_owned());
    Ok(Entry { name, login, mark })
}
