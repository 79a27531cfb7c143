//! The report on a whole class, for its staff.

use std::collections::BTreeMap;

use anyhow::Result;
use base::number;
use base::report::{Report, Status};
use serde::Serialize;
use serde_json::json;

use super::{Heading, MARKING_PAGE};
use crate::class::rows::Row;
use crate::class::same_text::Match;
use crate::html;

const MAX_MISTAKES: usize = 12;

/// Counts how the class did on each rule.
#[derive(Default)]
pub struct Tally {
    graded: usize,
    /// The rules, in the handout's order.
    rules: Vec<RuleTally>,
    mistakes: BTreeMap<Mistake, usize>,
}

#[derive(Default)]
struct RuleTally {
    id: String,
    extra: bool,
    passed: usize,
    written: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Mistake {
    rule: String,
    name: String,
    nudge: String,
}

impl Tally {
    pub fn add(&mut self, report: &Report) {
        self.graded += 1;
        for checks in report.by_rule() {
            let id = &checks[0].rule;
            let index = self.rules.iter().position(|rule| rule.id == *id).unwrap_or(self.rules.len());
            if index == self.rules.len() {
                self.rules.push(RuleTally { id: id.clone(), extra: checks[0].extra, ..RuleTally::default() });
            }
            self.rules[index].passed += usize::from(checks.iter().all(|check| check.status == Status::Pass));
            self.rules[index].written += usize::from(checks.iter().any(|check| check.status != Status::Todo));
            if let Some((name, nudge)) = checks.iter().find_map(|check| check.mistake.clone().zip(check.nudge.clone()))
            {
                *self.mistakes.entry(Mistake { rule: id.clone(), name, nudge }).or_default() += 1;
            }
        }
    }
}

pub fn overview(
    heading: &Heading,
    rows: &[Row],
    tally: &Tally,
    matches: &[Match],
    remarks: &[String],
) -> Result<String> {
    let students = rows.iter().map(|row| {
        let folder = format!("students/{}", row.record_id);
        json!({
            "name": row.name, "team": row.team, "page": format!("{folder}/{MARKING_PAGE}"),
            "report": format!("{folder}/{}", row.report_name()), "score": row.score, "extra_credit": row.extra_credit,
            "status": row.standing.word(), "late": row.late, "late_penalty": row.late_penalty,
            "doubts": row.doubt_texts(), "is_held": row.is_held(),
        })
    });
    let rules = tally.rules.iter().map(|RuleTally { id, extra, passed, written }| {
        let percent = (100.0 * *passed as f64 / tally.graded as f64).round() as u32;
        json!({"id": id, "extra": extra, "percent": percent, "passed": passed, "written": written})
    });
    let mut mistakes: Vec<_> = tally.mistakes.iter().collect();
    mistakes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    mistakes.truncate(MAX_MISTAKES);
    let data = json!({
        "heading": heading, "spread": Spread::of(rows), "students": students.collect::<Vec<_>>(),
        "graded": tally.graded, "rules": rules.collect::<Vec<_>>(), "mistakes": mistakes, "matches": matches, "remarks": remarks,
    });
    html::render("class.html", &data)
}

/// The distribution of the scores. The checks' points stand in for a score that awaits written marks.
#[derive(Serialize)]
struct Spread {
    count: usize,
    pending: usize,
    /// How many of the scores stay out of the roster until a TA settles them.
    held: usize,
    mean: String,
    median: String,
    max_score: f64,
    /// The number of students in each tenth of the range, and then those with full marks.
    bins: [usize; 11],
}

impl Spread {
    fn of(rows: &[Row]) -> Option<Self> {
        let mut scores: Vec<_> = rows.iter().filter_map(|row| row.score.or(row.automatic)).collect();
        if scores.is_empty() {
            return None;
        }
        scores.sort_by(f64::total_cmp);
        let (count, max_score, mut bins) = (scores.len(), rows[0].max_score, [0; 11]);
        for score in &scores {
            bins[((10.0 * score / max_score + 1e-9) as usize).min(10)] += 1;
        }
        Some(Self {
            count,
            pending: rows.iter().filter(|row| row.score.is_none() && row.automatic.is_some()).count(),
            held: rows.iter().filter(|row| row.is_held() && row.score.or(row.automatic).is_some()).count(),
            mean: number(scores.iter().sum::<f64>() / count as f64, 3),
            median: number((scores[count / 2] + scores[(count - 1) / 2]) / 2.0, 4),
            max_score,
            bins,
        })
    }
}
