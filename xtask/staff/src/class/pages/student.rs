//! The report that one student receives. It holds numbers and nudges, and none of the solution's code.

use std::collections::BTreeMap;

use anyhow::Result;
use base::number;
use base::report::{CheckResult, Status, out_of, total};
use serde::Serialize;

use super::Heading;
use crate::class::record::{Graded, Record};
use crate::class::rows::{Row, Standing};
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
struct Mark<'a> {
    name: &'a str,
    headline: String,
    parts: Vec<String>,
    comment: &'a str,
}

#[derive(Serialize)]
struct Rule<'a> {
    line: ResultLine,
    build_error: Option<&'a str>,
    /// The name of a known mistake, and its nudge.
    mistake: Option<(&'a String, &'a String)>,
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

pub fn student(heading: &Heading, record: &Record, row: &Row) -> Result<String> {
    let mut sections = Vec::new();
    if let Some(graded) = &record.graded {
        for (title, extra) in [("Required", false), ("Extra credit", true)] {
            let rules = graded.report.by_rule().filter(|checks| checks[0].extra == extra);
            sections.push((title, rules.map(|checks| Rule::of(checks, graded)).collect()));
        }
    }
    let page = Page {
        heading,
        mark: Mark::of(row),
        notes: record.doubts.iter().chain(&record.notes).collect(),
        sections,
        kit_version: record.graded.as_ref().map(|graded| graded.kit_version.as_str()),
        hashes: &record.hashes,
    };
    html::render("student.html", &page)
}

impl<'a> Mark<'a> {
    fn of(row: &'a Row) -> Self {
        let headline = match (row.score, row.standing) {
            (Some(score), _) => out_of(score, row.max_score),
            (None, Standing::Pending) => "Written work pending".into(),
            (None, _) => "Not graded".into(),
        };
        let named = [
            ("checks", row.automatic.filter(|_| row.score != row.automatic)),
            ("written", row.ta.written),
            ("adjustment", row.ta.adjustment),
            ("extra credit", row.extra_credit.filter(|points| *points > 0.0)),
        ];
        let mut parts: Vec<_> =
            named.iter().filter_map(|(name, points)| Some(format!("{name} {}", number((*points)?, 6)))).collect();
        if row.late {
            parts.push("handed in late".into());
        }
        Self { name: &row.identity.name, headline, parts, comment: &row.ta.comment }
    }
}

impl<'a> Rule<'a> {
    fn of(checks: &'a [CheckResult], graded: &Graded) -> Self {
        let build_error = (checks[0].status == Status::BuildError).then_some(checks[0].message.as_str());
        let has_run = build_error.is_none() && checks.iter().any(|check| check.status != Status::Todo);
        Self {
            line: ResultLine::of(&checks[0].rule, checks),
            build_error,
            mistake: checks.iter().find_map(|check| check.mistake.as_ref().zip(check.nudge.as_ref())),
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
        Self { style, label: format!("{} {name}", status.symbol()), points: out_of(score, max_score) }
    }
}
