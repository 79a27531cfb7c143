//! `ta-marks.csv`: the TA's own marks and comments. Grading adds a row for each new student, and changes no cell.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use base::text::quoted;

use super::Marks;
use crate::sheet::{Sheet, points, text_cell};

pub const FILE: &str = "ta-marks.csv";
const HEADERS: [&str; 6] = ["id", "student", "written", "adjustment", "score", "comment"];

#[derive(Debug, Clone, Default)]
pub struct TaMark {
    pub written: Option<f64>,
    pub adjustment: Option<f64>,
    /// Stands in place of everything else.
    pub score: Option<f64>,
    pub comment: String,
    row: usize,
}

pub struct TaMarks {
    sheet: Sheet,
    /// Of each of the [`HEADERS`].
    columns: Vec<usize>,
    by_id: BTreeMap<String, TaMark>,
    rows_read: usize,
}

impl TaMarks {
    pub fn read(marks: &Marks) -> Result<Self> {
        let path = marks.folder.join(FILE);
        let sheet = if path.exists() { Sheet::read(&path)? } else { Sheet::new(&path, &HEADERS) };
        let find = |header: &&str| {
            sheet.column(header).ok_or_else(|| sheet.error(0, format!("the column `{header}` is missing")))
        };
        let columns = HEADERS.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let mut by_id = BTreeMap::new();
        for (row, cells) in sheet.rows.iter().enumerate().skip(1) {
            let [id, _, written, adjustment, score, comment] =
                std::array::from_fn(|index| cells[columns[index]].trim());
            let number = |cell: &str| {
                (!cell.is_empty()).then(|| points(cell)).transpose().map_err(|cause| sheet.error(row, cause))
            };
            let mark = TaMark {
                written: number(written)?,
                adjustment: number(adjustment)?,
                score: number(score)?,
                comment: comment.into(),
                row,
            };
            let is_blank = [written, adjustment, score, comment].iter().all(|cell| cell.is_empty());
            let is_known = !id.is_empty() && marks.student(id).exists();
            ensure!(is_blank || is_known, sheet.error(row, format!("no student has the id {}", quoted(id))));
            ensure!(
                [mark.written, mark.score].iter().flatten().all(|points| *points >= 0.0),
                sheet.error(row, "only an adjustment may be negative")
            );
            ensure!(
                by_id.insert(id.to_owned(), mark).is_none() || id.is_empty(),
                sheet.error(row, format!("{} has two rows", quoted(id)))
            );
        }
        Ok(Self { rows_read: sheet.rows.len(), sheet, columns, by_id })
    }

    /// A student's marks. One who is new gets a blank row.
    pub fn of(&mut self, id: &str, name: &str, most_written: f64) -> Result<TaMark> {
        let Some(mark) = self.by_id.get(id) else {
            let mut cells = vec![String::new(); self.sheet.rows[0].len()];
            (cells[self.columns[0]], cells[self.columns[1]]) = (id.into(), text_cell(name));
            self.sheet.rows.push(cells);
            return Ok(TaMark::default());
        };
        let cause = format!("written work is worth {most_written} points in course.toml; use `adjustment` for more");
        ensure!(mark.written.is_none_or(|written| written <= most_written), self.sheet.error(mark.row, cause));
        Ok(mark.clone())
    }

    pub fn save_new_rows(&self) -> Result<()> {
        if self.sheet.rows.len() > self.rows_read {
            base::file::write_keeping_old(&self.sheet.path, self.sheet.to_bytes()?)?;
        }
        Ok(())
    }
}
