//! Finds the columns that every gradebook has: the homework's, and the students' names.

use anyhow::{Result, bail};
use base::text::quoted;

use crate::identity::plain_words;
use crate::sheet::{Sheet, header_key, points};

/// Words that mark a column as something other than the homework itself, as in "Quiz on HW1".
const OTHER_WORK: [&str; 12] = [
    "quiz",
    "test",
    "exam",
    "extra",
    "bonus",
    "written",
    "survey",
    "review",
    "reflection",
    "resubmission",
    "late",
    "part",
];

/// Which column a homework's marks belong in.
pub struct Wanted<'a> {
    /// The homework's name in this course.
    pub homework: &'a str,
    /// The title that the TA gave, if any.
    pub column: Option<&'a str>,
}

impl Wanted<'_> {
    /// Chooses among the assignments' columns. `title_of` gives the title within such a header.
    pub(super) fn choose(&self, sheet: &Sheet, title_of: fn(&str) -> Option<&str>) -> Result<usize> {
        let headers = sheet.rows[0].iter().enumerate();
        let assignments: Vec<_> = headers.filter_map(|(column, header)| Some((column, title_of(header)?))).collect();
        let is_wanted = |(column, title): &&(usize, &str)| match self.column {
            Some(named) => header_key(title) == header_key(named) || sheet.column(named) == Some(*column),
            None => names_homework(title, self.homework),
        };
        let found: Vec<_> = assignments.iter().filter(is_wanted).collect();
        if let [(column, _)] = found[..] {
            return Ok(*column);
        }
        let wanted = self.column.map_or(self.homework.to_owned(), quoted);
        let problem = if found.is_empty() { "no column" } else { "several columns" };
        let titles: Vec<_> = assignments.iter().map(|(column, _)| format!("`{}`", sheet.cell(0, *column))).collect();
        let advice = if titles.is_empty() {
            "export it again with the homework's column, and name that with --column if need be".into()
        } else {
            format!("say which column is {}'s with --column; it has {}", self.homework, titles.join(", "))
        };
        bail!(sheet.error(0, base::text::printable(&format!("it has {problem} for {wanted}; {advice}"))))
    }
}

/// Whether a title such as "Homework #06: splines" names `hw6`, and nothing else.
fn names_homework(title: &str, homework: &str) -> bool {
    let (title, name) = (title_words(title), title_words(homework));
    let is_other_work = title.iter().any(|word| OTHER_WORK.contains(&word.as_str()) && !name.contains(word));
    let Some(start) = title.windows(name.len().max(1)).position(|words| words == name) else { return false };
    // "HW 1.5" and "HW1b" are other homeworks.
    let continues = title.get(start + name.len()).is_some_and(|next| next.len() == 1 || super::is_number(next));
    !is_other_work && !continues
}

/// A title's words, with numbers set apart and written without leading zeros.
fn title_words(title: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in plain_words(title) {
        let letters: Vec<_> = word.chars().collect();
        for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let run: String = run.iter().collect();
            let is_synonym = ["homework", "assignment"].contains(&run.as_str());
            words.push(if is_synonym { "hw".into() } else { run.parse::<u64>().map_or(run, |n| n.to_string()) });
        }
    }
    words
}

/// "First Last" from a sheet's two columns. It is empty if the sheet has neither.
pub(super) fn full_name(sheet: &Sheet, row: usize) -> String {
    let [first, last] = ["First Name", "Last Name"].map(|header| sheet.cell(row, sheet.column(header)));
    format!("{first} {last}").trim().into()
}

/// The cells of a row under those of `headers` that the sheet has, without the empty ones.
pub(super) fn filled_cells(sheet: &Sheet, row: usize, headers: &[&str]) -> Vec<String> {
    let cells = headers.iter().map(|header| sheet.cell(row, sheet.column(header)).trim_start_matches('#'));
    cells.filter(|cell| !cell.is_empty()).map(Into::into).collect()
}

/// Reads a maximum grade from `text`, which stands in `row`.
pub(super) fn maximum(sheet: &Sheet, row: usize, text: &str) -> Result<f64> {
    match points(text) {
        Ok(maximum) if maximum > 0.0 => Ok(maximum),
        _ => bail!(sheet.error(row, format!("the maximum grade is {}, not a positive number", quoted(text)))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_names_one_homework() {
        for title in ["HW1", "Homework #01: particles", "hw-1", "CS 5 Assignment 1"] {
            assert!(names_homework(title, "hw1"), "{title}");
        }
        for title in ["Test 1", "HW10", "HW 1.5", "HW1b", "Quiz on HW1", "Homework", "HW1 extra credit"] {
            assert!(!names_homework(title, "hw1"), "{title}");
        }
    }
}
