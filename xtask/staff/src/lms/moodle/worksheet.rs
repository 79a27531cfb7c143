//! Finds the columns of Moodle's worksheet: by their headers or, in a language not listed here, by their cells.

use anyhow::{Result, bail};
use base::text::quoted;

use crate::identity::plain_words;
use crate::lms::{Gradebook, Person, Wanted, columns, dates, is_number};
use crate::sheet::{Sheet, is_summary_label, points};

// Each header is given in English, German, French and Spanish.
const IDENTIFIER: &[&str] = &["Identifier", "ID", "Identifiant", "Identificador"];
const NAME: &[&str] = &["Full name", "Vollständiger Name", "Nom complet", "Nombre completo"];
const STATUS: &[&str] = &["Status", "Statut", "Estado"];
const GROUP: &[&str] = &["Group", "Gruppe", "Groupe", "Grupo"];
const GRADE: &[&str] = &["Grade", "Bewertung", "Note", "Calificación"];
const MAXIMUM: &[&str] = &["Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima"];
const SCALE: &[&str] = &["Scale", "Skala", "Barème", "Escala"];
const SUBMITTED: &[&str] = &[
    "Last modified (submission)",
    "Zuletzt geändert (Abgabe)",
    "Dernière modification (travail remis)",
    "Última modificación (entrega)",
];
const COMMENT: &[&str] =
    &["Feedback comments", "Feedback als Kommentar", "Feedback par commentaires", "Comentarios de retroalimentación"];

/// The words of the column "Grade can be changed", without accents.
const YES: &str = "yes ja oui si sim tak ano igen kylla da evet да так ναι はい 是 예";
const NO: &str = "no nein non nao nee nej nei nie ne nem ei nu hayır нет ні οχι いいえ 否 아니오";
const LATE: &str = "late spat verspatet retard tarde retraso";

/// A worksheet's rows of students, through which its columns are recognised.
struct Cells<'a> {
    sheet: &'a Sheet,
    rows: Vec<usize>,
}

pub fn read(sheet: &Sheet, wanted: &Wanted) -> Result<Option<Gradebook>> {
    let id = sheet.any_column(IDENTIFIER).unwrap_or(0);
    let is_filled = |row: &usize| !sheet.cell(*row, id).is_empty() && !is_summary_label(sheet.cell(*row, id));
    let cells = Cells { sheet, rows: (1..sheet.rows.len()).filter(is_filled).collect() };
    let rows: Vec<_> = cells.rows.iter().copied().filter(|row| participant(sheet.cell(*row, id)).is_some()).collect();
    if rows.is_empty() || sheet.column("Identifier").is_none() && 2 * rows.len() <= cells.rows.len() {
        return Ok(None);
    }
    let cells = Cells { rows, ..cells };
    let Some(maximum) = cells.maximum()? else { return Ok(None) };
    let grade = match wanted.column {
        Some(title) => sheet.column(title).ok_or_else(|| {
            sheet.error(0, format!("there is no column {}; it has {}", quoted(title), sheet.headers()))
        })?,
        None => sheet.any_column(GRADE).unwrap_or(maximum.saturating_sub(1)),
    };
    let (name, comment, changeable) = (cells.name(grade), cells.comment(maximum), cells.changeable(maximum));
    let (status, submitted) = (sheet.any_column(STATUS), cells.submitted(maximum));
    // Where the header is unknown, this column holds either groups or statuses, and no folder is named for a status.
    let group = sheet.any_column(GROUP).or(grade.checked_sub(1).filter(|_| sheet.any_column(GRADE).is_none()));
    let email = cells.columns().find(|column| cells.all(*column, |cell| cell.contains('@') && !cell.contains(' ')));
    let is_english = sheet.column("Grade").is_some();

    let mut people = Vec::new();
    for &row in &cells.rows {
        let mut logins = columns::filled_cells(sheet, row, &["Username", "ID number"]);
        logins.splice(0..0, email.map(|column| sheet.cell(row, column).to_owned()));
        let locked = match changeable {
            Some(column) => has_word(sheet.cell(row, column), NO).then_some("the grade is locked"),
            None if is_english || sheet.cell(row, grade).is_empty() => None,
            None => Some("the grade may be locked, so it is left alone; empty its cell to have it filled in"),
        };
        let name = Some(sheet.cell(row, name)).filter(|name| !name.is_empty()).unwrap_or(sheet.cell(row, id));
        people.push(Person {
            row,
            name: name.into(),
            id: participant(sheet.cell(row, id)).unwrap_or_default().into(),
            account: logins.first().cloned().unwrap_or_default(),
            logins,
            group: sheet.cell(row, group).into(),
            maximum: columns::maximum(sheet, row, sheet.cell(row, maximum))?,
            locked,
            is_excused: sheet.cell(row, grade).eq_ignore_ascii_case("EX"),
            late: has_word(sheet.cell(row, status), LATE),
            submitted: dates::parse(sheet.cell(row, submitted)),
        });
    }
    let no_comments = "the worksheet has no column for feedback comments, so they are only in the reports";
    Ok(Some(Gradebook {
        has_decimal_comma: sheet.cell(cells.rows[0], maximum).contains(','),
        people,
        grade,
        comment,
        uploaded_columns: cells.columns().collect(),
        skips_extremes: true,
        skips_other_rows: true,
        remarks: comment.is_none().then(|| no_comments.into()).into_iter().collect(),
        ..Gradebook::default()
    }))
}

impl Cells<'_> {
    fn columns(&self) -> std::ops::Range<usize> {
        0..self.sheet.rows[0].len()
    }

    fn all(&self, column: usize, holds: impl Fn(&str) -> bool) -> bool {
        self.columns().contains(&column) && self.rows.iter().all(|row| holds(self.sheet.cell(*row, column)))
    }

    fn is_constant(&self, column: usize) -> bool {
        self.all(column, |cell| cell == self.sheet.cell(self.rows[0], column))
    }

    /// The maximum stands between the grades and a column of words, and dates follow. A numbered group does not.
    fn maximum(&self) -> Result<Option<usize>> {
        if let Some(column) = self.sheet.any_column(MAXIMUM) {
            return Ok(Some(column));
        }
        let is_scale = |column: usize| self.is_constant(column) && self.all(column, |cell| cell.contains('\n'));
        if self.sheet.any_column(SCALE).is_some() || self.columns().any(is_scale) {
            let cause = "the assignment uses a scale, and marks are points; set its grade type to \"Point\" in Moodle";
            bail!(self.sheet.error(0, cause));
        }
        let is_maximum = |column: &usize| {
            self.is_constant(*column)
                && self.all(*column, |cell| points(cell).is_ok_and(|points| points > 0.0))
                && self.all(column - 1, |cell| cell.is_empty() || points(cell).is_ok())
                && self.all(column + 1, |cell| cell.contains(char::is_alphabetic) && !is_date(cell))
                && !self.dates(*column).is_empty()
        };
        let found: Vec<_> = self.columns().skip(2).filter(is_maximum).collect();
        Ok(found.first().copied().filter(|_| found.len() == 1))
    }

    /// Under blind marking there is no name, and the status takes its place.
    fn name(&self, grade: usize) -> Option<usize> {
        let mut second: Vec<_> = self.rows.iter().map(|row| self.sheet.cell(*row, 1)).collect();
        second.sort_unstable();
        second.dedup();
        let is_unknown_language = self.sheet.any_column(GRADE).is_none();
        let holds_names = is_unknown_language && grade > 2 && 4 * second.len() > 3 * self.rows.len();
        self.sheet.any_column(NAME).or(holds_names.then_some(1))
    }

    fn changeable(&self, maximum: usize) -> Option<usize> {
        let is_answer = |cell: &str| plain_words(cell).len() == 1 && (has_word(cell, YES) || has_word(cell, NO));
        let mut after_maximum_first = self.columns().skip(maximum).chain(0..maximum);
        self.sheet.column("Grade can be changed").or(after_maximum_first.find(|column| self.all(*column, is_answer)))
    }

    fn dates(&self, maximum: usize) -> Vec<usize> {
        self.columns().skip(maximum).filter(|column| self.all(*column, is_date)).collect()
    }

    /// A single column of dates says when the work was graded, and not when it was handed in.
    fn submitted(&self, maximum: usize) -> Option<usize> {
        let dates = self.dates(maximum);
        self.sheet.any_column(SUBMITTED).or(dates.first().copied().filter(|_| dates.len() == 2))
    }

    /// Comments follow the last date, unless the TA has put a column of their own there too.
    fn comment(&self, maximum: usize) -> Option<usize> {
        let last = self.columns().end - 1;
        let is_after_dates = self.sheet.column("Grade").is_none() && self.dates(maximum).last() == Some(&(last - 1));
        self.sheet.any_column(COMMENT).or(is_after_dates.then_some(last))
    }
}

/// The number in `Participant 12`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&cell[word.len()..]).filter(|number| is_number(number) && word.contains(char::is_alphabetic))
}

/// A column of dates holds a dash where it has none.
fn is_date(cell: &str) -> bool {
    cell == "-" || cell.contains(':') && cell.chars().filter(char::is_ascii_digit).count() >= 8 && cell.len() < 80
}

fn has_word(cell: &str, words: &str) -> bool {
    let words = plain_words(words);
    plain_words(cell).iter().any(|word| words.contains(word))
}
