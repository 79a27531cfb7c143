//! What the terminal says after a class is graded.

use base::number;

use super::marking::Progress;
use super::rows::{self, Row, Standing};
use super::{Marks, ta_marks};
use crate::sheet::{Sheet, points};

/// How many lines of each list the terminal shows. The class's report has them all.
const MAX_LINES: usize = 20;

pub fn counts(homework: &str, progress: &[Progress]) -> String {
    let graded = progress.iter().filter(|progress| progress.has_changed).count();
    format!("{homework}: {graded} graded, {} unchanged\n", progress.len() - graded)
}

/// Compares the marks with those that the last run wrote, so it must be called before they are replaced.
pub fn changes(marks: &Marks, rows: &[Row], progress: &[Progress]) -> String {
    let Ok(old) = Sheet::read(&marks.folder.join(rows::FILE)) else { return String::new() };
    let [id, score, extra] = ["id", "score", "extra_credit"].map(|header| old.column(header));
    let (mut changed, mut overruled) = (Vec::new(), Vec::new());
    for row in rows {
        let Some(line) = (1..old.rows.len()).find(|line| old.cell(*line, id) == row.id) else { continue };
        let before = mark_text(points(old.cell(line, score)).ok(), points(old.cell(line, extra)).ok());
        let after = mark_text(row.score, row.extra_credit);
        if before != after {
            changed.push(format!("{}: {before} → {after}", row.label(rows)));
        }
        let has_resubmitted = progress.iter().any(|progress| progress.id == row.record_id && progress.has_resubmitted);
        if has_resubmitted && !row.ta.is_blank() {
            overruled.push(row.name.clone());
        }
    }
    let title = format!("A new attempt came after you filled in {}, and your cells still apply", ta_marks::FILE);
    // A mark that changed is on no page, so that list is never cut short.
    let changed: String = changed.iter().map(|line| format!("  {line}\n")).collect();
    let changed = if changed.is_empty() { changed } else { format!("\nMarks that changed:\n{changed}") };
    changed + &list(&title, &overruled)
}

fn mark_text(score: Option<f64>, extra_credit: Option<f64>) -> String {
    match (score, extra_credit.filter(|points| *points > 0.0)) {
        (None, _) => "no mark".into(),
        (Some(score), None) => number(score, 6),
        (Some(score), Some(extra)) => format!("{} + {}", number(score, 6), number(extra, 6)),
    }
}

/// A warning for each sheet that was filled in from a roster other than the `present` one's.
pub fn other_uploads(marks: &Marks, present: &str) -> std::io::Result<Vec<String>> {
    let mut warnings = Vec::new();
    for entry in std::fs::read_dir(&marks.folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name != present && (name.ends_with("-filled.csv") || name.ends_with("-filled.xls")) {
            warnings.push(format!("{name} is from an earlier roster, and has not been brought up to date"));
        }
    }
    warnings.sort();
    Ok(warnings)
}

/// What is left for the TA to do, and the files that were written. `upload` is the filled roster's name.
pub fn next_steps(marks: &Marks, rows: &[Row], remarks: &[String], upload: Option<&str>) -> String {
    let doubted = rows.iter().filter(|row| !row.doubts.is_empty());
    let looks: Vec<_> = doubted.map(|row| format!("{}: {}", row.name, row.doubt_texts().join("; "))).collect();
    let mut text = list("Need a look", &looks) + &list("To check", remarks);
    let pending = rows.iter().filter(|row| row.standing == Standing::Pending).count();
    if pending > 0 {
        text += &format!("\nWritten work to mark, in {}: {pending}\n", ta_marks::FILE);
    }
    let files = [
        ("class.html", "the class at a glance, and each student's work"),
        ("gallery.html", "their pictures and films"),
        (ta_marks::FILE, "for your own marks and comments"),
        (rows::FILE, "every mark"),
        ("feedback.zip", "a report for each student"),
    ];
    let files = files.into_iter().chain(upload.map(|name| (name, "upload this")));
    let files: Vec<_> = files.map(|(name, purpose)| format!("{name:<24} {purpose}")).collect();
    text + &list(&format!("In {}", marks.folder.display()), &files)
}

fn list(title: &str, lines: &[String]) -> String {
    let shown: String = lines.iter().take(MAX_LINES).map(|line| format!("  {}\n", line.replace('\n', " "))).collect();
    match lines.len() {
        0 => String::new(),
        1..=MAX_LINES => format!("\n{title}:\n{shown}"),
        count => format!("\n{title}:\n{shown}  … and {} more, in class.html\n", count - MAX_LINES),
    }
}
