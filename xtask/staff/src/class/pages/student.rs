//! The report that one student receives. It holds numbers and nudges, and none of the solution's code.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use base::number;
use base::report::{CheckResult, Status, out_of, total};
use serde::Serialize;

use super::Heading;
use crate::class::record::{Attempt, Graded};
use crate::class::rows::{Row, Standing};
use crate::class::scheme::Scheme;
use crate::html::{self, Figure, Plot};

#[derive(Serialize)]
struct Page<'a> {
    heading: &'a Heading,
    mark: Mark<'a>,
    notes: Vec<&'a String>,
    sections: Vec<(&'static str, Vec<Rule<'a>>)>,
    kit_version: Option<&'a str>,
    hashes: &'a BTreeMap<String, String>,
}

/// The final mark, and what it is made of.
#[derive(Serialize)]
pub(super) struct Mark<'a> {
    name: &'a str,
    headline: String,
    parts: Vec<String>,
    /// Each item's name, points and maximum.
    rubric: Vec<(&'a str, Option<f64>, f64)>,
    comment: &'a str,
}

#[derive(Serialize)]
struct Rule<'a> {
    line: ResultLine,
    build_error: Option<&'a str>,
    /// The name of a known mistake, and its nudge.
    mistake: Option<(&'a String, &'a String)>,
    clues: Vec<&'a String>,
    notes: Vec<&'a String>,
    checks: Vec<Check<'a>>,
}

#[derive(Serialize)]
struct Check<'a> {
    id: &'a str,
    line: ResultLine,
    message: Vec<&'a str>,
    location: String,
    figures: Vec<Figure>,
}

/// The line that heads a rule or a check.
#[derive(Serialize)]
struct ResultLine {
    style: &'static str,
    label: String,
    points: String,
}

pub fn student(scheme: &Scheme, attempt: &Attempt, row: &Row) -> Result<String> {
    let mut sections = Vec::new();
    if let Some(graded) = &attempt.graded {
        let required = if graded.report.is_unscored() { "Scenes" } else { "Required" };
        for (title, extra) in [(required, false), ("Extra credit", true)] {
            let rules = graded.report.by_rule().filter(|checks| checks[0].extra == extra);
            sections.push((title, rules.map(|checks| Rule::of(checks, graded)).collect()));
        }
    }
    let mut said = BTreeSet::new();
    let page = Page {
        heading: &scheme.heading,
        mark: Mark::of(row, scheme),
        notes: attempt.doubts.iter().chain(&row.notes).filter(|note| said.insert(*note)).collect(),
        sections,
        kit_version: attempt.graded.as_ref().map(|graded| graded.kit_version.as_str()),
        hashes: &attempt.hashes,
    };
    html::render("student.html", &page)
}

impl<'a> Mark<'a> {
    pub(super) fn of(row: &'a Row, scheme: &'a Scheme) -> Self {
        let headline = match (row.score, row.standing) {
            (Some(score), _) => out_of(score, row.max_score),
            (None, Standing::Pending) => "Written work pending".into(),
            (None, _) => "Not graded".into(),
        };
        let mut named = vec![("extra credit", row.extra_credit.filter(|points| *points > 0.0))];
        let mut parts = Vec::new();
        if row.ta.score.is_some() {
            parts.push("given by staff".to_owned());
        } else {
            let penalty = row.late_penalty.filter(|points| *points > 0.0).map(|points| -points);
            let checks = row.automatic.filter(|_| row.score != row.automatic && scheme.max_automatic > 0.0);
            let sum = [
                ("checks", checks),
                ("written", row.ta.written),
                ("rubric", row.ta.rubric.iter().flatten().copied().reduce(|sum, points| sum + points)),
                ("late penalty", penalty),
                ("adjustment", row.ta.adjustment),
            ];
            named.splice(0..0, sum);
        }
        parts.extend(named.iter().filter_map(|(name, points)| Some(format!("{name} {}", number((*points)?, 6)))));
        match row.days_late {
            _ if !row.late => {}
            Some(1) => parts.push("1 day late".into()),
            Some(days) => parts.push(format!("{days} days late")),
            None => parts.push("handed in late".into()),
        }
        let items = scheme.rubric.iter().zip(&row.ta.rubric);
        let rubric = items.map(|((item, maximum), points)| (item.as_str(), *points, *maximum)).collect();
        Self { name: &row.name, headline, parts, rubric, comment: &row.ta.comment }
    }
}

impl<'a> Rule<'a> {
    fn of(checks: &'a [CheckResult], graded: &Graded) -> Self {
        let build_error = (checks[0].status == Status::BuildError).then_some(checks[0].message.as_str());
        let has_run = build_error.is_none() && checks.iter().any(|check| check.status != Status::Todo);
        let mut said = BTreeSet::new();
        Self {
            line: ResultLine::of(&checks[0].rule, checks),
            build_error,
            mistake: checks.iter().find_map(|check| check.mistake.as_ref().zip(check.nudge.as_ref())),
            clues: checks.iter().flat_map(|check| &check.clues).filter(|clue| said.insert(*clue)).collect(),
            notes: checks.iter().flat_map(|check| &check.notes).collect(),
            checks: if has_run { checks.iter().map(|check| Check::of(check, graded)).collect() } else { Vec::new() },
        }
    }
}

impl<'a> Check<'a> {
    fn of(check: &'a CheckResult, graded: &Graded) -> Self {
        Self {
            id: &check.id,
            line: ResultLine::of(&check.id, std::slice::from_ref(check)),
            message: check.message.lines().collect(),
            location: check.location.as_ref().map(ToString::to_string).unwrap_or_default(),
            figures: graded.plots.get(&check.id).into_iter().flatten().map(Plot::figure).collect(),
        }
    }
}

impl ResultLine {
    fn of(name: &str, checks: &[CheckResult]) -> Self {
        let mut statuses = checks.iter().map(|check| check.status);
        let status = statuses.find(|status| *status != Status::Pass).unwrap_or(Status::Pass);
        let style = match status {
            Status::Pass => "pass",
            Status::Todo => "todo",
            _ => "fail",
        };
        let score = total(checks.iter().map(|check| check.score));
        let max_score = total(checks.iter().map(|check| check.max_score));
        let points = if max_score > 0.0 { out_of(score, max_score) } else { String::new() };
        Self { style, label: format!("{} {name}", status.symbol()), points }
    }
}
