//! `list`: homeworks, scenes, parameters and progress.

use std::fmt::Write;

use anyhow::Result;
use base::outline::Outline;
use base::params::{Domain, ParamInfo, Value};
use base::report::{CheckResult, Report, Status, out_of, total};
use base::{Location, Program};
use serde_json::json;

use crate::course::Course;
use crate::judge::Judge;
use crate::kit::{Homework, Kit};
use crate::{Outcome, cargo, compile, emit, emit_json, outline};

pub fn run(kit: &Kit, id: Option<&str>, as_json: bool) -> Result<Outcome> {
    let homeworks = if id.is_some() { kit.chosen(id)? } else { kit.offered()? };
    let touched = homeworks.iter().filter(|homework| homework.is_edited());
    cargo::build_all(kit, &touched.map(Homework::judge_target).collect::<Vec<_>>())?;
    if let Some(name) = Course::load(kit)?.name.filter(|_| !as_json && id.is_none()) {
        emit(format!("{name}\n\n"))?;
    }
    let mut listed = Vec::new();
    for homework in &homeworks {
        let outline = outline::without_building(homework)?;
        let report = if homework.is_edited() && !homework.is_open() {
            Judge::of(homework)?.grade_quietly(&compile::build(homework, &homework.rules())?)?
        } else {
            Course::load(kit)?.terms(&homework.id).apply(unwritten(homework, &outline)?, || Ok(outline.clone()))?
        };
        if as_json {
            listed.push(to_json(&outline, &report));
        } else {
            emit(to_text(&outline, &report, id.is_some(), homework.is_open()))?;
        }
    }
    if as_json {
        emit_json(&listed)?;
    } else if id.is_none() {
        eprintln!("`cargo xtask list HW` adds the parameters and rules of one homework.");
    }
    Ok(Outcome::Done)
}

/// The report that the skeleton would get.
fn unwritten(homework: &Homework, outline: &Outline) -> Result<Report> {
    let (sources, mut checks) = (homework.rules(), Vec::new());
    let program = Program { rules_folder: homework.kit.shown(&sources), sources, ..Program::default() };
    for task in &outline.tasks {
        let rule = outline.rule(&task.rule)?;
        let (start, todo) = (program.locate(rule), format!("todo!(\"{}\")", rule.id));
        let text = base::text::read(&program.sources.join(&rule.file))?;
        let line = (1..).zip(text.lines()).find(|(_, line)| line.contains(&todo)).map_or(start.line, |(line, _)| line);
        for (id, &points) in task.checks.iter().zip(&task.check_points) {
            let location = Some(Location { line, ..start.clone() });
            checks.push(CheckResult { location, ..CheckResult::new(id, &task.rule, task.extra, points, Status::Todo) });
        }
    }
    Ok(Report::new(&outline.id, &outline.title, checks))
}

/// A rule's points so far, its points in all, and how its first unfinished check ended.
fn progress(checks: &[CheckResult]) -> (f64, f64, Status) {
    let status = checks.iter().map(|check| check.status).find(|status| *status != Status::Pass).unwrap_or(Status::Pass);
    (total(checks.iter().map(|check| check.score)), total(checks.iter().map(|check| check.max_score)), status)
}

fn to_text(outline: &Outline, report: &Report, detailed: bool, is_open: bool) -> String {
    let (done, rules) =
        (report.by_rule().filter(|checks| progress(checks).2 == Status::Pass).count(), outline.tasks.len());
    let mut text = format!("{}  {}\n", report.assignment, outline.title);
    if !is_open {
        let _ = writeln!(text, "  {}; {done} of {rules} rules done", report.headline());
    }
    for scene in &outline.scenes {
        let _ = writeln!(text, "{}  {:<22}{}", if detailed { "\n" } else { "" }, scene.id, scene.title);
        if detailed && !scene.files.is_empty() {
            let _ = writeln!(text, "    takes {}", scene.files);
        }
        for param in scene.params.iter().filter(|_| detailed) {
            let _ = writeln!(
                text,
                "    {:<24} {} [{}]",
                format!("{}={}", param.name, param.default),
                param.help,
                param.domain
            );
        }
    }
    text.push('\n');
    for checks in report.by_rule().filter(|_| detailed) {
        let ((score, most, status), first) = (progress(checks), &checks[0]);
        let place = first.location.as_ref().map(ToString::to_string).unwrap_or_default();
        let kind = if first.extra { "extra" } else { "" };
        let _ = writeln!(text, "  {} {:<24}{:>9} {kind:<5} {place}", status.symbol(), first.rule, out_of(score, most));
    }
    text
}

fn to_json(outline: &Outline, report: &Report) -> serde_json::Value {
    let scenes = outline.scenes.iter().map(|scene| {
        let parameters: Vec<_> = scene.params.iter().map(parameter).collect();
        json!({"id": scene.id, "title": scene.title, "summary": scene.summary, "files": scene.files, "parameters": parameters})
    });
    let rules = report.by_rule().map(|checks| {
        let ((score, most, status), ids) = (progress(checks), checks.iter().map(|check| &check.id).collect::<Vec<_>>());
        json!({"id": checks[0].rule, "status": status, "score": score, "max_score": most, "extra": checks[0].extra, "checks": ids})
    });
    json!({
        "id": report.assignment, "title": outline.title,
        "score": report.score, "max_score": report.max_score, "extra_credit": report.extra_credit,
        "scenes": scenes.collect::<Vec<_>>(), "rules": rules.collect::<Vec<_>>(),
    })
}

fn parameter(param: &ParamInfo) -> serde_json::Value {
    let default = match &param.default {
        Value::Number(number) => json!(number),
        Value::Whole(number) => json!(number),
        Value::Flag(flag) => json!(flag),
        Value::Text(text) => json!(text),
    };
    let mut described = json!({"name": param.name, "help": param.help, "default": default});
    match &param.domain {
        Domain::Number(least, most) => (described["min"], described["max"]) = (json!(least), json!(most)),
        Domain::Whole(least, most) => (described["min"], described["max"]) = (json!(least), json!(most)),
        Domain::Choice(choices) => described["choices"] = json!(choices),
        Domain::Flag | Domain::Text => {}
    }
    described
}
