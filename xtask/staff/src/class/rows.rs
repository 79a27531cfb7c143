//! A student's final mark: the checks' points, with the TA's.

use base::report::{Status, total};

use super::Record;
use super::ta_marks::TaMark;
use crate::sheet::text_cell;
use crate::upload::Identity;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Graded,
    /// It has a score, but a person should look.
    Review,
    /// Written work has yet to be marked.
    Pending,
    Unreadable,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::Review => "review",
            Self::Pending => "pending",
            Self::Unreadable => "unreadable",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Row {
    pub id: String,
    pub identity: Identity,
    pub standing: Standing,
    pub score: Option<f64>,
    pub max_score: f64,
    pub extra_credit: Option<f64>,
    pub automatic: Option<f64>,
    pub ta: TaMark,
    pub late: bool,
    pub doubts: Vec<String>,
    pub notes: Vec<String>,
}

impl Row {
    pub const HEADERS: [&str; 12] = [
        "student",
        "id",
        "score",
        "max_score",
        "extra_credit",
        "status",
        "automatic",
        "written",
        "adjustment",
        "late",
        "notes",
        "comment",
    ];

    pub fn new(record: &Record, ta: TaMark, most_automatic: f64, most_written: f64) -> Self {
        let mut doubts = record.doubts.clone();
        doubts.extend(record.graded.iter().flat_map(|graded| graded.doubts.clone()));
        if let Some(report) = record.report() {
            let broken: Vec<_> = report
                .by_rule()
                .filter(|checks| checks[0].status == Status::BuildError)
                .map(|checks| checks[0].rule.as_str())
                .collect();
            if !broken.is_empty() {
                doubts.push(format!("does not compile: {}", broken.join(", ")));
            } else if report.checks.iter().all(|check| check.status == Status::Todo) {
                doubts.push("no rule is written; is this the right upload?".into());
            } else if report.score == 0.0 {
                doubts.push("no required check passes".into());
            }
        }
        let automatic = record.report().map(|report| report.score);
        let written = ta.written.or((most_written == 0.0).then_some(0.0));
        let sum = automatic
            .zip(written)
            .map(|(automatic, written)| total([automatic, written, ta.adjustment.unwrap_or(0.0)]).max(0.0));
        let standing = match (automatic, sum) {
            _ if ta.score.is_some() => Standing::Graded,
            (None, _) => Standing::Unreadable,
            (_, None) => Standing::Pending,
            _ if doubts.is_empty() || ta.adjustment.is_some() => Standing::Graded,
            _ => Standing::Review,
        };
        Self {
            id: record.id.clone(),
            identity: record.identity.clone(),
            standing,
            score: ta.score.or(sum),
            max_score: most_automatic + most_written,
            extra_credit: record.report().map(|report| report.extra_credit),
            automatic,
            ta,
            late: record.late,
            doubts,
            notes: record.notes.clone(),
        }
    }

    /// Until the TA has given a score or an adjustment, even one of 0.
    pub fn needs_a_look(&self) -> bool {
        !self.doubts.is_empty() && self.ta.score.is_none() && (self.ta.adjustment.is_none() || self.automatic.is_none())
    }

    pub fn cells(&self) -> Vec<String> {
        let number = |points: Option<f64>| points.map(|points| base::number(points, 6)).unwrap_or_default();
        let look = self.needs_a_look().then(|| "needs a look".to_owned());
        let notes: Vec<_> = look.iter().chain(&self.doubts).chain(&self.notes).map(String::as_str).collect();
        vec![
            text_cell(&self.identity.name),
            self.id.clone(),
            number(self.score),
            number(Some(self.max_score)),
            number(self.extra_credit),
            self.standing.word().into(),
            number(self.automatic),
            number(self.ta.written),
            number(self.ta.adjustment),
            if self.late { "late" } else { "" }.into(),
            text_cell(&notes.join("; ")),
            text_cell(&self.ta.comment),
        ]
    }
}
