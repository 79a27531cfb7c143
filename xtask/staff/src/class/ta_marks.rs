//! `ta-marks.csv`: the TA's own marks and comments. Grading adds rows and columns to it, and changes no cell.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use base::text::quoted;
use unicode_normalization::UnicodeNormalization;

use super::Marks;
use super::scheme::Scheme;
use crate::sheet::{Sheet, header_key, is_summary_label, points, text_cell};

pub const FILE: &str = "ta-marks.csv";
pub const HEADERS: [&str; 10] =
    ["id", "student", "written", "adjustment", "score", "comment", "extra_credit", "days_late", "attempt", "login"];
/// The first release wrote this many of the headers. If one of those is missing, it has been misspelt or deleted.
const REQUIRED_HEADERS: usize = 6;
/// How the id of a team's member begins. Such a row has no folder of its own.
pub const MEMBER_PREFIX: &str = "member_";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TaMark {
    pub written: Option<f64>,
    /// The points for each item of the rubric, in its order.
    pub rubric: Vec<Option<f64>>,
    pub adjustment: Option<f64>,
    /// The final score, in place of everything else.
    pub score: Option<f64>,
    pub extra_credit: Option<f64>,
    pub days_late: Option<u32>,
    /// The number of the attempt that counts, from 1.
    pub attempt: Option<u32>,
    /// Who the student is on the roster, where their name does not tell.
    pub login: String,
    pub comment: String,
}

impl TaMark {
    pub fn is_blank(&self) -> bool {
        self.rubric.iter().all(Option::is_none) && *self == Self { rubric: self.rubric.clone(), ..Self::default() }
    }

    /// A team's marks with one member's laid over them. The member's adjustment adds to the team's, or to its score.
    pub fn with_member(&self, own: &Self) -> Self {
        let adjusted = |points: f64| points + own.adjustment.unwrap_or(0.0);
        Self {
            written: own.written.or(self.written),
            rubric: own.rubric.iter().zip(&self.rubric).map(|(own, team)| own.or(*team)).collect(),
            adjustment: self.adjustment.map(adjusted).or(own.adjustment),
            score: own.score.or(self.score.map(|score| adjusted(score).max(0.0))),
            extra_credit: own.extra_credit.or(self.extra_credit.filter(|_| own.score.is_none())),
            days_late: own.days_late.or(self.days_late),
            attempt: self.attempt,
            login: String::new(),
            comment: format!("{}\n{}", self.comment, own.comment).trim().into(),
        }
    }
}

pub struct TaMarks {
    sheet: Sheet,
    entries: Vec<Entry>,
    blank: TaMark,
    has_grown: bool,
    /// What the TA should know about the file.
    pub remarks: Vec<String>,
}

struct Entry {
    id: String,
    row: usize,
    mark: TaMark,
}

impl TaMarks {
    pub fn read(marks: &Marks, scheme: &Scheme) -> Result<Self> {
        let path = marks.folder.join(FILE);
        let mut sheet = if path.exists() { Sheet::read(&path)? } else { Sheet::new(&path, &HEADERS) };
        let mut has_grown = sheet.encoding == encoding_rs::UTF_8 && !sheet.has_bom;
        sheet.has_bom |= has_grown;
        if let Some(header) = HEADERS[..REQUIRED_HEADERS].iter().find(|header| sheet.column(header).is_none()) {
            bail!(sheet.error(0, format!("the column `{header}` is missing; it has {}", sheet.headers())));
        }
        let known: Vec<_> = scheme.rubric.iter().map(|(item, _)| item.as_str()).chain(HEADERS).collect();
        for header in &known {
            let count = sheet.rows[0].iter().filter(|cell| header_key(cell) == header_key(header)).count();
            ensure!(count < 2, sheet.error(0, format!("two columns are called {}", quoted(header))));
            if count == 0 {
                sheet.rows.iter_mut().for_each(|row| row.push(String::new()));
                sheet.rows[0].pop();
                sheet.rows[0].push((*header).into());
                has_grown = true;
            }
        }

        let mut entries: Vec<Entry> = Vec::new();
        for row in 1..sheet.rows.len() {
            let [id, student] = ["id", "student"].map(|header| sheet.cell(row, sheet.column(header)));
            let is_label = |cell: &str| cell.is_empty() || is_summary_label(cell);
            if is_label(id) && is_label(student) && (id.is_empty() || !marks.student(id).exists()) {
                continue;
            }
            let entry = Entry { id: id.nfc().collect(), row, mark: read_row(&sheet, row, scheme)? };
            let is_repeated = !id.is_empty() && entries.iter().any(|other| other.id == entry.id);
            ensure!(!is_repeated, sheet.error(row, format!("{} has two rows", quoted(id))));
            entries.push(entry);
        }
        let remarks = unused_columns(&sheet, &known, &entries);
        let blank = TaMark { rubric: vec![None; scheme.rubric.len()], ..TaMark::default() };
        Ok(Self { sheet, entries, blank, has_grown, remarks })
    }

    /// Gives a row back its id, where a spreadsheet's encoding has changed letters outside ASCII and one id fits.
    pub fn restore_ids(&mut self, ids: &BTreeSet<String>) {
        let outline = |id: &str| id.chars().map(|c| if c.is_ascii() { c } else { '?' }).collect::<String>();
        let taken: BTreeSet<_> = self.entries.iter().map(|entry| entry.id.clone()).collect();
        for entry in self.entries.iter_mut().filter(|entry| !ids.contains(&entry.id)) {
            let fitting: Vec<_> = ids.difference(&taken).filter(|id| outline(id) == outline(&entry.id)).collect();
            if let [id] = fitting[..] {
                entry.id.clone_from(id);
            }
        }
    }

    /// Marks in a row that belongs to nobody would be lost.
    pub fn refuse_strangers(&self, is_known: impl Fn(&str) -> bool) -> Result<()> {
        match self.entries.iter().find(|entry| !entry.mark.is_blank() && !is_known(&entry.id)) {
            Some(Entry { id, row, .. }) => {
                bail!(self.sheet.error(*row, format!("no student has the id {}", quoted(id))))
            }
            None => Ok(()),
        }
    }

    pub fn of(&self, id: &str) -> &TaMark {
        self.entries.iter().find(|entry| entry.id == id).map_or(&self.blank, |entry| &entry.mark)
    }

    pub fn error(&self, id: &str, cause: String) -> anyhow::Error {
        let row = self.entries.iter().find(|entry| entry.id == id).map_or(0, |entry| entry.row);
        self.sheet.error(row, cause).into()
    }

    /// Gives someone who is new a blank row.
    pub fn add_row(&mut self, id: &str, name: &str) {
        if self.entries.iter().all(|entry| entry.id != id) {
            let cell = |column: usize| match Some(column) {
                column if column == self.sheet.column("id") => id.into(),
                column if column == self.sheet.column("student") => text_cell(name),
                _ => String::new(),
            };
            self.sheet.rows.push((0..self.sheet.rows[0].len()).map(cell).collect());
            self.entries.push(Entry { id: id.into(), row: self.sheet.rows.len() - 1, mark: self.blank.clone() });
            self.has_grown = true;
        }
    }

    pub fn save_additions(&self) -> Result<()> {
        if self.has_grown {
            base::file::write_keeping_old(&self.sheet.path, self.sheet.to_bytes()?)?;
        }
        Ok(())
    }
}

fn read_row(sheet: &Sheet, row: usize, scheme: &Scheme) -> Result<TaMark> {
    let cell = |header: &str| sheet.cell(row, sheet.column(header));
    let fail = |header: &str, cause: String| sheet.error(row, format!("under {}, {cause}", quoted(header)));
    let number = |header: &str| match cell(header) {
        "" => Ok(None),
        text => points(text).map(Some).map_err(|cause| fail(header, cause)),
    };
    let up_to = |header: &str, maximum: f64| match number(header)? {
        Some(points) if points < 0.0 => Err(fail(header, "only an adjustment may be negative".into())),
        Some(points) if points > maximum => {
            Err(fail(header, format!("the work is worth {maximum} points in course.toml; use `adjustment` for more")))
        }
        points => Ok(points),
    };
    let whole = |header: &str| match number(header)? {
        Some(count) if count < 0.0 || count.fract() != 0.0 => {
            Err(fail(header, format!("{count} is not a whole number")))
        }
        count => Ok(count.map(|count| count as u32)),
    };
    Ok(TaMark {
        written: up_to("written", scheme.max_written)?,
        rubric: scheme.rubric.iter().map(|(item, maximum)| up_to(item, *maximum)).collect::<Result<_, _>>()?,
        adjustment: number("adjustment")?,
        score: up_to("score", f64::MAX)?,
        extra_credit: up_to("extra_credit", f64::MAX)?,
        days_late: whole("days_late")?,
        attempt: whole("attempt")?,
        login: cell("login").into(),
        comment: cell("comment").into(),
    })
}

/// Names the columns of numbers that count for nothing, such as that of an item which the rubric has lost.
fn unused_columns(sheet: &Sheet, known: &[&str], entries: &[Entry]) -> Vec<String> {
    let is_unused = |column: &usize| {
        known.iter().all(|header| sheet.column(header) != Some(*column))
            && entries.iter().any(|entry| points(sheet.cell(entry.row, *column)).is_ok())
    };
    let remark = |column| format!("{FILE}: the column {} counts for nothing", quoted(sheet.cell(0, column)));
    (0..sheet.rows[0].len()).filter(is_unused).map(remark).collect()
}
