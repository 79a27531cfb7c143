//! The TA's own worksheet or gradebook: who is on it, and a copy with the marks filled in.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use base::number;
use base::text::quoted;

use super::comment;
use super::rows::Row;
use crate::identity::{Identity, is_same_name};
use crate::lms::{self, Gradebook, Owners, Person, System, Wanted};
use crate::sheet::{Sheet, is_summary_label, points};

pub struct Roster {
    pub sheet: Sheet,
    pub system: &'static dyn System,
    /// Whether an earlier run was given this very sheet, so that the LMS may have moved on.
    pub is_reused: bool,
    /// Whether this run was given no sheet at all, and took the one that was kept.
    pub is_recalled: bool,
    homework: String,
    gradebook: Gradebook,
}

/// The sheet to upload.
pub struct Filled {
    pub sheet: Sheet,
    /// The system, column and maximum, and how many students were matched.
    pub summary: String,
    /// Who could not be filled in and why, and what else the TA should check.
    pub remarks: Vec<String>,
}

impl Roster {
    pub fn read(path: &Path, wanted: &Wanted) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let (system, gradebook) = lms::read_gradebook(&sheet, wanted)?;
        ensure!(!gradebook.people.is_empty(), sheet.error(0, format!("this {} sheet lists no student", system.name())));
        let mut ids = BTreeSet::new();
        for Person { id, row, .. } in &gradebook.people {
            ensure!(ids.insert(id), sheet.error(*row, format!("the id {} is on an earlier line too", quoted(id))));
        }
        Ok(Self { sheet, system, is_reused: false, is_recalled: false, homework: wanted.homework.into(), gradebook })
    }

    pub fn people(&self) -> &[Person] {
        &self.gradebook.people
    }

    pub fn owners(&self, uploader: &Identity) -> Owners {
        self.system.owners(uploader, self.people()).unwrap_or_else(|| self.find(&uploader.name))
    }

    /// Finds someone by a login or, failing that, by their name.
    pub fn find(&self, text: &str) -> Owners {
        match Owners::only(self.people(), |person| has_login(person, text)) {
            Owners::Absent => Owners::only(self.people(), |person| is_same_name(&person.name, text)),
            found => found,
        }
    }

    /// The name of the file to upload. Blackboard's text goes by `.xls`, and must keep that.
    pub fn filled_name(&self) -> String {
        let stem = self.sheet.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_xls = self.sheet.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xls"));
        format!("{}-filled.{}", stem.trim_end_matches("-filled"), if is_xls { "xls" } else { "csv" })
    }

    pub fn fill(&self, marks: &[Row]) -> Filled {
        let (mut sheet, book) = (self.sheet.clone(), &self.gradebook);
        let mut remarks = book.remarks.clone();
        let strangers = marks.iter().filter(|mark| mark.person.is_none());
        remarks.extend(
            strangers.clone().map(|mark| format!("{}: not on the roster, or not once only", mark.label(marks))),
        );
        let (mut matched, mut unfilled_rows) = (0, BTreeSet::new());
        for (index, person) in self.people().iter().enumerate() {
            let mark = marks.iter().find(|mark| mark.person == Some(index));
            matched += usize::from(mark.is_some());
            let remark = match self.grade_for(person, mark) {
                Ok((mark, grade)) => self.enter(&mut sheet.rows[person.row], mark, grade),
                Err(reason) => {
                    unfilled_rows.insert(person.row);
                    let may_be_theirs = |upload: &Row| is_same_name(&upload.name, &person.name);
                    let is_unplaced = mark.is_none() && !person.is_excused && strangers.clone().any(may_be_theirs);
                    Some(if is_unplaced { "an upload under this name needs its `login`".into() } else { reason })
                }
            };
            remarks.extend(remark.map(|remark| format!("{}: {remark}", self.label(person))));
        }
        // An old sheet's cells would undo what has been entered in the LMS since.
        let is_stale = |row: usize| self.is_recalled && book.blank_erases && unfilled_rows.contains(&row);
        let is_uploaded = |row: &usize| !is_stale(*row) && (book.skips_other_rows || !self.is_totals(*row));
        let narrowed =
            |row: usize| book.uploaded_columns.iter().map(|column| sheet.rows[row][*column].clone()).collect();
        sheet.rows = (0..sheet.rows.len()).filter(is_uploaded).map(narrowed).collect();
        sheet.quotes_every_cell = book.quotes_every_cell;
        Filled { summary: self.summary(matched, self.people().len() - unfilled_rows.len()), sheet, remarks }
    }

    /// Whether a row below the headers is one of the TA's own, which the system would take for an unknown student.
    fn is_totals(&self, row: usize) -> bool {
        let is_below_students = self.people().iter().all(|person| person.row < row);
        let is_labelled = row > 0 && self.sheet.rows[row].iter().any(|cell| is_summary_label(cell));
        is_below_students || is_labelled && self.people().iter().all(|person| person.row != row)
    }

    /// Their name, with their login if another person has that name too.
    fn label(&self, person: &Person) -> String {
        let has_namesake = self.people().iter().filter(|other| is_same_name(&other.name, &person.name)).count() > 1;
        let login = if person.account.is_empty() { &person.id } else { &person.account };
        if has_namesake && !login.is_empty() { format!("{} ({login})", person.name) } else { person.name.clone() }
    }

    /// The grade on the roster's scale, or why there is none.
    fn grade_for<'a>(&self, person: &Person, mark: Option<&'a Row>) -> Result<(&'a Row, f64), String> {
        if person.is_excused {
            return Err("excused, and left so".into());
        }
        let mark = mark.ok_or("handed nothing in")?;
        if let Some(reason) = person.locked {
            return Err(reason.into());
        }
        if mark.is_held() {
            return Err("held back until you have looked".into());
        }
        let score = mark.score.ok_or_else(|| format!("left as it was ({})", mark.standing.word()))?;
        let share = (score + mark.extra_credit.unwrap_or(0.0)) / mark.max_score.max(f64::MIN_POSITIVE);
        let grade = (share * person.maximum * 100.0).round() / 100.0;
        Ok((mark, if self.gradebook.skips_extremes { grade.min(person.maximum) } else { grade }))
    }

    /// Returns a remark if the TA should check the result.
    fn enter(&self, cells: &mut [String], mark: &Row, grade: f64) -> Option<String> {
        let book = &self.gradebook;
        let new = format!("{grade:.2}").replace('.', if book.has_decimal_comma { "," } else { "." });
        let old = std::mem::replace(&mut cells[book.grade], new);
        if let Some(column) = book.comment {
            cells[column] = comment::updated(&cells[column], &self.homework, mark);
            if let Some((column, format)) = book.comment_format.filter(|(column, _)| cells[*column].is_empty()) {
                cells[column] = format.into();
            }
        }
        let mut remarks = Vec::new();
        if points(&old).is_ok_and(|old| old != grade) {
            remarks.push(format!("{grade} replaces {}", old.trim()));
        }
        if grade == 0.0 && book.skips_extremes {
            remarks.push(format!("check that the 0 arrives, since {} may skip it", self.system.name()));
        }
        (!remarks.is_empty()).then(|| remarks.join("; "))
    }

    fn summary(&self, matched: usize, filled: usize) -> String {
        let mut maxima: Vec<_> = self.people().iter().map(|person| number(person.maximum, 6)).collect();
        maxima.sort();
        maxima.dedup();
        let mut summary = format!(
            "Roster: {}, column `{}`, maximum {}. Matched {matched} of {} students, and filled in {filled}.",
            self.system.name(),
            self.sheet.cell(0, self.gradebook.grade),
            maxima.join(" or "),
            self.people().len()
        );
        if self.sheet.encoding != encoding_rs::UTF_8 {
            summary += &format!(" Its encoding is {}.", self.sheet.encoding.name());
            if !self.sheet.has_bom {
                summary +=
                    " That is a guess: if a name looks wrong, save the roster as \"CSV UTF-8\" and give it again.";
            }
        }
        summary
    }
}

/// Whether `text` is one of a person's logins, or their e-mail address with or without its domain.
pub fn has_login(person: &Person, text: &str) -> bool {
    let text = text.trim().trim_start_matches('#');
    let is_it = |login: &str| login.eq_ignore_ascii_case(text);
    !text.is_empty() && person.logins.iter().any(|login| is_it(login) || login.split('@').next().is_some_and(is_it))
}
