//! The TA's page for one student or team: their mark, attempts, written work and code.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use xtask::compile::Sources;

use super::gallery::Medium;
use super::student::Mark;
use crate::class::decision::Decision;
use crate::class::lateness;
use crate::class::record::{Attempt, Record};
use crate::class::scheme::Scheme;
use crate::{files, html};

pub const MARKING_PAGE: &str = "marking.html";
/// A longer text is only linked.
const MAX_SHOWN_BYTES: u64 = 100_000;

#[derive(Serialize)]
struct Document<'a> {
    name: &'a str,
    path: &'a str,
    medium: Medium,
    text: Option<String>,
}

/// `code` is what differs from the skeleton, and `folder` is the student's own.
pub fn marking(scheme: &Scheme, record: &Record, decision: &Decision, code: &Sources, folder: &Path) -> Result<String> {
    let row = &decision.row;
    let mut documents = Vec::new();
    for (name, path) in &record.attempts[row.attempt].written {
        let (medium, file) = (Medium::of(name), folder.join(path));
        let is_shown = medium == Medium::Text && file.metadata().is_ok_and(|file| file.len() <= MAX_SHOWN_BYTES);
        let text = if is_shown { Some(base::text::decode(&files::read(&file)?)) } else { None };
        documents.push(Document { name, path, medium, text });
    }
    let members = decision.members.iter().map(|member| {
        json!({"mark": Mark::of(member, scheme), "id": member.id, "report": member.report_name(), "doubts": member.doubt_texts()})
    });
    let checks = record.attempts[row.attempt].report().into_iter().flat_map(|report| &report.checks);
    let remarks = checks.flat_map(|check| check.notes.iter().map(|note| format!("`{}`: {note}", check.rule)));
    let notes: Vec<String> = row.notes.iter().cloned().chain(remarks).collect();
    let data = json!({
        "heading": scheme.heading, "mark": Mark::of(row, scheme), "id": record.id, "status": row.standing.word(),
        "doubts": row.doubt_texts(), "is_held": row.is_held(), "notes": notes,
        "members": members.collect::<Vec<_>>(), "counted": row.attempt + 1,
        "attempts": record.attempts.iter().map(attempt).collect::<Vec<_>>(), "documents": documents,
        "clips": record.attempts[row.attempt].clips(), "is_scored": scheme.max_automatic > 0.0, "code": code.0,
    });
    html::render("marking.html", &data)
}

fn attempt(attempt: &Attempt) -> Value {
    let (arrival, report) = (&attempt.arrival, attempt.report());
    let packed = i64::try_from(arrival.packed).ok().filter(|seconds| *seconds > 0);
    let packed = packed.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    let packed = packed.map(|time| time.strftime("packed %Y-%m-%d %H:%M UTC").to_string());
    json!({
        "place": arrival.short_place(), "time": arrival.submitted.map(lateness::shown).or(packed).unwrap_or_default(),
        "patch_of": attempt.patch_of.map(|index| index + 1), "score": report.map(|report| report.score),
        "extra_credit": report.map(|report| report.extra_credit), "written": attempt.written,
    })
}
