//! The marks for one homework, as data and as text.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Location, number};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub assignment: String,
    pub title: String,
    pub score: f64,
    pub max_score: f64,
    pub extra_credit: f64,
    pub max_extra_credit: f64,
    pub checks: Vec<CheckResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    pub id: String,
    pub rule: String,
    pub status: Status,
    pub score: f64,
    pub max_score: f64,
    /// Whether it counts as extra credit.
    pub extra: bool,
    /// What was measured, what was allowed, and on which input.
    pub message: String,
    /// The known mistake that the rule's numbers match.
    pub mistake: Option<String>,
    pub nudge: Option<String>,
    /// What is true of this wrong answer, where it matches no known mistake.
    #[serde(default)]
    pub clues: Vec<String>,
    /// Remarks that cost no points: few digits on a pass, or a library call that skips the lesson.
    #[serde(default)]
    pub notes: Vec<String>,
    pub location: Option<Location>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

impl CheckResult {
    /// A result with no message. It has all of the `points` if it is a pass, and otherwise none.
    pub fn new(id: &str, rule: &str, extra: bool, points: u32, status: Status) -> Self {
        Self {
            id: id.into(),
            rule: rule.into(),
            status,
            score: if status == Status::Pass { points.into() } else { 0.0 },
            max_score: points.into(),
            extra,
            message: String::new(),
            mistake: None,
            nudge: None,
            clues: Vec::new(),
            notes: Vec::new(),
            location: None,
            evidence: None,
        }
    }

    /// The message, and then a line for the known mistake, each clue and each note.
    pub fn explanation(&self) -> String {
        let mut lines: Vec<String> = self.message.lines().map(String::from).collect();
        if let (Some(name), Some(nudge)) = (&self.mistake, &self.nudge) {
            lines.push(format!("Your numbers match a known mistake: {name}. {nudge}"));
        }
        lines.extend(self.clues.iter().map(|clue| format!("Clue: {clue}")));
        lines.extend(self.notes.iter().map(|note| format!("Note: {note}")));
        lines.join("\n")
    }
}

/// The outputs of the first bad case or, if there is none, of the first case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub case: usize,
    pub row: usize,
    pub expected: Vec<Value>,
    /// Empty if the rule gave nothing.
    pub actual: Vec<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Pass,
    Fail,
    Todo,
    Crash,
    Timeout,
    BuildError,
}

impl Status {
    pub fn symbol(self) -> char {
        match self {
            Self::Pass => '✓',
            Self::Todo => '○',
            _ => '✗',
        }
    }
}

/// Adds points, to a millionth, so that thirds make a whole. An empty sum is 0, where `Iterator::sum` gives −0.
pub fn total(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

/// "6 / 8".
pub fn out_of(score: f64, most: f64) -> String {
    format!("{} / {}", number(score, 5), number(most, 5))
}

impl Report {
    pub fn new(assignment: &str, title: &str, checks: Vec<CheckResult>) -> Self {
        let sum = |extra, points: fn(&CheckResult) -> f64| {
            total(checks.iter().filter(|check| check.extra == extra).map(points))
        };
        Self {
            assignment: assignment.into(),
            title: title.into(),
            score: sum(false, |check| check.score),
            max_score: sum(false, |check| check.max_score),
            extra_credit: sum(true, |check| check.score),
            max_extra_credit: sum(true, |check| check.max_score),
            checks,
        }
    }

    pub fn has_every_required_point(&self) -> bool {
        self.checks.iter().all(|check| check.extra || check.score == check.max_score)
    }

    /// Whether it only says which of a project's scenes run. Each such result is named after its scene alone.
    pub fn is_unscored(&self) -> bool {
        !self.checks.is_empty() && self.checks.iter().all(|check| check.id == check.rule)
    }

    /// The checks, grouped by rule.
    pub fn by_rule(&self) -> impl Iterator<Item = &[CheckResult]> {
        self.checks.chunk_by(|a, b| a.rule == b.rule)
    }

    pub fn without_evidence(mut self) -> Self {
        self.checks.iter_mut().for_each(|check| check.evidence = None);
        self
    }

    /// "hw6: 80 / 100", with any extra credit.
    pub fn headline(&self) -> String {
        let mut line = format!("{}: {}", self.assignment, out_of(self.score, self.max_score));
        if self.max_extra_credit > 0.0 {
            let _ = write!(line, ", extra credit {}", out_of(self.extra_credit, self.max_extra_credit));
        }
        line
    }

    /// The report for a terminal.
    pub fn to_text(&self, colored: bool) -> String {
        self.to_text_with(colored, "")
    }

    /// The same, with `flags` at the end of each command that it suggests. Each flag has a space before it.
    pub fn to_text_with(&self, colored: bool, flags: &str) -> String {
        let mut text = format!("{}: {}\n", self.assignment, self.title);
        for extra in [false, true] {
            let rules: Vec<_> = self.by_rule().filter(|checks| checks[0].extra == extra).collect();
            if !rules.is_empty() {
                text += if extra { "\nExtra credit\n" } else { "\n" };
            }
            rules.iter().for_each(|checks| self.write_rule(&mut text, checks, colored, flags));
        }
        format!("{text}\n{}\n", self.headline())
    }

    fn write_rule(&self, text: &mut String, checks: &[CheckResult], colored: bool, flags: &str) {
        let first = &checks[0];
        let location = |check: &CheckResult| check.location.as_ref().map(ToString::to_string).unwrap_or_default();
        if matches!(first.status, Status::Todo | Status::BuildError)
            && checks.iter().all(|check| check.status == first.status)
        {
            let points = out_of(0.0, total(checks.iter().map(|check| check.max_score)));
            *text += &heading(first.status, &first.rule, &points, colored);
            // The rules of one file share its errors, which are shown under the first of them.
            let shown_under =
                self.checks.iter().filter(|check| check.message == first.message).min_by_key(|check| check.extra);
            *text += &match shown_under {
                _ if first.status == Status::Todo => indented(&format!("Not written yet: {}", location(first))),
                Some(earlier) if earlier.rule != first.rule => {
                    indented(&format!("Its file does not compile. The error is shown under `{}`.", earlier.rule))
                }
                _ => first.message.lines().map(|line| format!("  {line}\n")).collect(),
            };
            return;
        }
        let mut said = Vec::new();
        for check in checks {
            *text += &heading(check.status, &check.id, &out_of(check.score, check.max_score), colored);
            for note in &check.notes {
                *text += &indented(&format!("Note: {note}"));
            }
            if check.status == Status::Pass {
                continue;
            }
            *text += &indented(&check.message);
            if let (Some(name), Some(nudge)) = (&check.mistake, &check.nudge) {
                *text += &indented(&if said.contains(&name) {
                    format!("The same mistake as above: {name}.")
                } else {
                    format!("Your numbers match a known mistake: {name}. {nudge}")
                });
                said.push(name);
            }
            for clue in &check.clues {
                if !said.contains(&clue) {
                    *text += &indented(&format!("Clue: {clue}"));
                    said.push(clue);
                }
            }
            let _ = writeln!(
                text,
                "  {}\n  See it:  cargo xtask run {} --check {}{flags}",
                location(check),
                self.assignment,
                check.id
            );
        }
    }
}

fn heading(status: Status, name: &str, points: &str, colored: bool) -> String {
    let line = format!("{} {name:<58} {points:>9}", status.symbol());
    let color = match status {
        Status::Pass => 32,
        Status::Todo => 33,
        _ => 31,
    };
    if colored { format!("\x1b[{color}m{line}\x1b[0m\n") } else { line + "\n" }
}

/// Indents each line, and folds long ones between words.
fn indented(message: &str) -> String {
    const WIDTH: usize = 116;
    let mut text = String::new();
    for line in message.lines() {
        let mut column = 0;
        text.push(' ');
        for word in line.split(' ') {
            if column > 0 && column + word.chars().count() > WIDTH {
                text += "\n   ";
                column = 2;
            }
            let _ = write!(text, " {word}");
            column += word.chars().count() + 1;
        }
        text.push('\n');
    }
    text
}
