//! Fills in the TA's own Moodle worksheet or Canvas gradebook. Only grade and comment cells change.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use base::report::out_of;
use base::text::quoted;

use super::Row;
use crate::html::escape;
use crate::sheet::{Sheet, points};
use crate::upload::{Identity, name_words};

pub struct Roster {
    pub sheet: Sheet,
    homework: String,
    system: System,
    /// The rows that are students.
    students: Range<usize>,
    name: usize,
    id: usize,
    grade: usize,
    /// The row of each LMS id.
    by_id: BTreeMap<String, usize>,
}

enum System {
    Moodle {
        maximum: usize,
        comment: Option<usize>,
    },
    /// With the row that gives the maxima.
    Canvas {
        maxima: usize,
    },
}

impl Roster {
    pub fn read(path: &Path, homework: &str, column: Option<&str>) -> Result<Self> {
        Self::of(Sheet::read(path)?, homework, column)
    }

    fn of(sheet: Sheet, homework: &str, column: Option<&str>) -> Result<Self> {
        let titles = || sheet.rows[0].iter().map(|title| quoted(title)).collect::<Vec<_>>().join(", ");
        let named = column.map(|title| {
            let without_id = || sheet.rows[0].iter().position(|cell| assignment_title(cell) == Some(title));
            sheet
                .column(title)
                .or_else(without_id)
                .ok_or_else(|| sheet.error(0, format!("there is no column {}; it has {}", quoted(title), titles())))
        });
        let named = named.transpose()?;
        let (system, first, name, id, grade) = match (sheet.column("Student"), sheet.column("ID")) {
            (Some(name), Some(id)) => {
                let maxima = sheet.rows.iter().position(|row| row[0].to_lowercase().contains("points possible"));
                let maxima = maxima.ok_or_else(|| {
                    sheet.error(0, "a Canvas gradebook has a `Points Possible` row, and this has none")
                })?;
                (
                    System::Canvas { maxima },
                    maxima + 1,
                    name,
                    id,
                    named.map_or_else(|| canvas_column(&sheet, homework), Ok)?,
                )
            }
            _ => {
                let (id, maximum, comment) = moodle_columns(&sheet)?;
                let grade = named.or(sheet.column("Grade")).unwrap_or(maximum.saturating_sub(1));
                (System::Moodle { maximum, comment }, 1, sheet.column("Full name").unwrap_or(id + 1), id, grade)
            }
        };
        let students = first..sheet.rows.len();
        let mut roster =
            Self { sheet, homework: homework.into(), system, students, name, id, grade, by_id: BTreeMap::new() };
        for row in roster.students.clone() {
            roster.maximum(row)?;
            let id = trailing_number(&roster.sheet.rows[row][roster.id]).to_owned();
            let is_repeated = !id.is_empty() && roster.by_id.insert(id.clone(), row).is_some();
            ensure!(!is_repeated, roster.sheet.error(row, format!("the id {id} is on an earlier line too")));
        }
        Ok(roster)
    }

    fn maximum_cell(&self, row: usize) -> (usize, &str) {
        match self.system {
            System::Moodle { maximum, .. } => (row, &self.sheet.rows[row][maximum]),
            System::Canvas { maxima } => (maxima, &self.sheet.rows[maxima][self.grade]),
        }
    }

    fn maximum(&self, row: usize) -> Result<f64> {
        let (row, cell) = self.maximum_cell(row);
        let maximum = points(cell).ok().filter(|maximum| *maximum > 0.0);
        Ok(maximum.ok_or_else(|| {
            self.sheet.error(row, format!("the maximum grade is {}, not a positive number", quoted(cell)))
        })?)
    }

    /// By the LMS's id or, for an upload that has none, by a name, login or e-mail address that only one row has.
    fn find(&self, student: &Identity) -> Option<usize> {
        if let Some(id) = student.lms_id() {
            return self.by_id.get(id).copied();
        }
        let words = name_words(&student.name);
        let is_theirs = |row: &usize| {
            let cells = &self.sheet.rows[*row][..self.grade.max(self.name + 1).min(self.sheet.rows[0].len())];
            let login = |cell: &String| {
                cell.split('@').next().is_some_and(|login| login.trim().eq_ignore_ascii_case(&student.name))
            };
            cells.get(self.name).is_some_and(|name| name_words(name) == words) || cells.iter().take(5).any(login)
        };
        let mut rows = self.students.clone().filter(is_theirs);
        rows.next().filter(|_| rows.next().is_none() && !words.is_empty())
    }

    /// Whether a Moodle worksheet in English says so.
    pub fn says_late(&self, student: &Identity) -> bool {
        let status = self.find(student).zip(self.sheet.column("Status"));
        status.is_some_and(|(row, column)| name_words(&self.sheet.rows[row][column]).iter().any(|word| word == "late"))
    }

    /// Returns what the TA should know: who could not be filled in, and why.
    pub fn fill(&mut self, marks: &[Row]) -> Result<Vec<String>> {
        let (mut remarks, mut found) = (Vec::new(), BTreeMap::<usize, Vec<&Row>>::new());
        for mark in marks {
            match self.find(&mark.identity) {
                Some(row) => found.entry(row).or_default().push(mark),
                None => remarks.push(format!("{}: not on the roster, or not once only", mark.identity.name)),
            }
        }
        let locked = self.sheet.column("Grade can be changed");
        for row in self.students.clone() {
            let cells = &self.sheet.rows[row];
            let (name, old) = (cells.get(self.name).cloned().unwrap_or_default(), cells[self.grade].trim().to_owned());
            let remark = match found.get(&row).map(Vec::as_slice) {
                _ if old.eq_ignore_ascii_case("EX") => "excused, and left so".into(),
                None => "handed nothing in".into(),
                Some(_) if locked.is_some_and(|column| cells[column].trim().eq_ignore_ascii_case("no")) => {
                    "the grade is locked".into()
                }
                Some([mark]) => match self.enter(row, mark)? {
                    None => format!("left as it was ({})", mark.standing.word()),
                    Some(new) if old.is_empty() || points(&old) == Ok(new) => continue,
                    Some(new) => format!("{new} replaces {old}"),
                },
                Some(_) => "has several submissions under different names, so is left as it was".into(),
            };
            remarks.push(format!("{name}: {remark}"));
        }
        Ok(remarks)
    }

    fn enter(&mut self, row: usize, mark: &Row) -> Result<Option<f64>> {
        let Some(score) = mark.score else { return Ok(None) };
        let (maximum, extra) = (self.maximum(row)?, mark.extra_credit.unwrap_or(0.0));
        let mut grade = ((score + extra) / mark.max_score.max(f64::MIN_POSITIVE) * maximum * 100.0).round() / 100.0;
        if let System::Moodle { comment, .. } = self.system {
            // Moodle skips a grade above the maximum.
            grade = grade.min(maximum);
            if let Some(cell) = comment.map(|column| &mut self.sheet.rows[row][column]) {
                let opening = format!("{}: ", self.homework);
                let own = cell.split(&opening).next().unwrap_or_default().trim();
                let extra =
                    if extra > 0.0 { format!(", extra credit {}", base::number(extra, 6)) } else { String::new() };
                // Moodle reads the comment as HTML.
                *cell =
                    format!("{own} {opening}{}{extra}. {}", out_of(score, mark.max_score), escape(&mark.ta.comment))
                        .trim()
                        .into();
            }
        }
        let decimal = if self.maximum_cell(row).1.contains(',') { "," } else { "." };
        self.sheet.rows[row][self.grade] = format!("{grade:.2}").replace('.', decimal);
        Ok(Some(grade))
    }
}

fn trailing_number(cell: &str) -> &str {
    let cell = cell.trim();
    &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// The title in `Title (id)`.
fn assignment_title(header: &str) -> Option<&str> {
    let (title, id) = header.trim().strip_suffix(')')?.rsplit_once(" (")?;
    (!id.is_empty() && trailing_number(id) == id).then_some(title)
}

fn canvas_column(sheet: &Sheet, homework: &str) -> Result<usize> {
    let assignments: Vec<_> = sheet.rows[0]
        .iter()
        .enumerate()
        .filter_map(|(column, header)| Some((column, assignment_title(header)?)))
        .collect();
    let words = |title: &str| {
        name_words(&title.to_lowercase().replace("homework", "hw").replace("assignment", "hw").replace("hw ", "hw"))
    };
    let ours: Vec<_> =
        assignments.iter().filter(|(_, title)| words(title).contains(&homework.to_lowercase())).collect();
    match (&assignments[..], &ours[..]) {
        (_, [(column, _)]) => Ok(*column),
        ([(column, title)], _) if !words(title).iter().any(|word| word.starts_with("hw")) => Ok(*column),
        _ => {
            let titles: Vec<_> = assignments.iter().map(|(_, title)| quoted(title)).collect();
            bail!(
                sheet.error(0, format!("say which column is {homework}'s with --column; it has {}", titles.join(", ")))
            )
        }
    }
}

/// The columns of the identifier, the maximum and the comment. Translated headers are told by the cells under them.
fn moodle_columns(sheet: &Sheet) -> Result<(usize, usize, Option<usize>)> {
    let (rows, width) = (&sheet.rows[1..], sheet.rows[0].len());
    let all = |column: usize, holds: &dyn Fn(&str) -> bool| {
        !rows.is_empty() && rows.iter().all(|row| holds(row[column].trim()))
    };
    let is_identifier = |cell: &str| !trailing_number(cell).is_empty() && trailing_number(cell) != cell;
    let id = sheet.column("Identifier").or_else(|| all(0, &is_identifier).then_some(0));
    let is_maximum = |column: &usize| {
        all(*column, &|cell| cell == rows[0][*column].trim() && points(cell).is_ok_and(|points| points > 0.0))
    };
    let maximum = sheet.column("Maximum Grade").or_else(|| (2..width).rfind(is_maximum));
    let Some((id, maximum)) = id.zip(maximum) else {
        let cause = "this is neither a Moodle worksheet with identifiers and a maximum grade, nor a Canvas gradebook with `Student` and `ID`";
        bail!(sheet.error(0, cause));
    };
    // The columns of dates before it hold a dash where they have no date.
    let is_comment = |column: &usize| {
        *column >= maximum + 4 && all(*column, &|cell| cell != "-") && !all(*column, &|cell| !cell.is_empty())
    };
    Ok((id, maximum, sheet.column("Feedback comments").or(Some(width - 1).filter(is_comment))))
}

#[cfg(test)]
mod tests {
    use super::super::Standing;
    use super::*;
    use crate::upload::Lms;

    fn filled(text: &str, students: &[(&str, Option<&str>, f64)]) -> Result<(String, Vec<String>)> {
        let row = |&(name, id, score): &(&str, Option<&str>, f64)| Row {
            id: name.into(),
            identity: Identity { name: name.into(), lms: id.map(|id| Lms::Canvas { id: id.into() }) },
            standing: Standing::Graded,
            score: Some(score),
            max_score: 100.0,
            extra_credit: Some(10.0),
            automatic: Some(score),
            ta: Default::default(),
            late: false,
            doubts: Vec::new(),
            notes: Vec::new(),
        };
        let mut roster = Roster::of(Sheet::parse(text, Path::new("r.csv"))?, "hw6", None)?;
        let remarks = roster.fill(&students.iter().map(row).collect::<Vec<_>>())?;
        Ok((String::from_utf8(roster.sheet.to_bytes()?)?, remarks))
    }

    #[test]
    fn a_translated_worksheet_is_scaled_and_capped() {
        let header = "ID;Name;Status;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet;Kommentar\n";
        let text =
            format!("{header}Teilnehmer/in7;A B;x;;20,00;Ja;-;-;\nTeilnehmer/in17;Zoë Li;x;;20,00;Ja;-;-;Gut.\n");
        let (text, remarks) = filled(&text, &[("A B", Some("7"), 42.5), ("li_zoe", None, 100.0)]).unwrap();
        assert_eq!(
            text.strip_prefix(header).unwrap(),
            "Teilnehmer/in7;A B;x;10,50;20,00;Ja;-;-;hw6: 42.5 / 100, extra credit 10.\n\
             Teilnehmer/in17;Zoë Li;x;20,00;20,00;Ja;-;-;Gut. hw6: 100 / 100, extra credit 10.\n"
        );
        assert!(remarks.is_empty());
    }

    #[test]
    fn a_gradebook_changes_in_one_column_and_keeps_the_excused() {
        let text = "Student,ID,Section,Homework 5 (1),Homework 6: splines (2)\n,,,,Manual Posting\n    Points Possible,,,10,50\n\
                    \"B, A\",7,s,3,\n\"D, C\",8,s,4,EX\n\"F, E\",9,s,5,\n";
        let (after, remarks) =
            filled(text, &[("ba", Some("7"), 100.0), ("dc", Some("8"), 1.0), ("x", Some("1"), 1.0)]).unwrap();
        assert_eq!(after, text.replace("s,3,", "s,3,55.00"));
        assert_eq!(
            remarks,
            ["x: not on the roster, or not once only", "D, C: excused, and left so", "F, E: handed nothing in"]
        );
        assert!(filled(&text.replace("Homework 6", "Lab"), &[]).unwrap_err().to_string().contains("--column"));
        assert!(filled("Student,ID,Homework 5 (1)\nPoints Possible,,10\n", &[]).is_err());
    }
}
