//! The list of the student's checks. A click on one shows its message and, if it has failed, its case.

use authoring::Color;
use base::report::{CheckResult, Report, Status, out_of, total};

use super::Pen;
use crate::app::{App, Topic, has_failed};

/// How many failures are named while the list is folded.
const MAX_NAMED: usize = 3;

enum Choice {
    Check(Box<CheckResult>),
    Rule(String),
    Hint(String),
}

pub fn color(status: Status) -> Color {
    match status {
        Status::Pass => Color::GREEN,
        Status::Todo => Color::MUTED,
        _ => Color::RED,
    }
}

pub fn show(pen: &Pen, app: &mut App) {
    let Some(report) = &app.rules.report else { return };
    let title = format!("Checks of your rules: {}###Checks", out_of(report.score, report.max_score));
    let (is_open, topic) = (pen.section(&title, false), app.topic());
    let mut choice = progress_strip(pen, report);
    if is_open {
        for checks in report.by_rule() {
            choice = rule(pen, checks, topic.as_ref(), !app.hints.command.is_empty()).or(choice);
        }
    } else {
        let mut failures = report.checks.iter().filter(|check| has_failed(check));
        for failure in failures.by_ref().take(MAX_NAMED) {
            choice = check(pen, failure, &failure.id, topic.as_ref()).or(choice);
        }
        let unnamed = failures.count();
        if unnamed > 0 {
            pen.note(&format!("and {unnamed} more; unfold to see all"));
        }
    }
    match choice {
        Some(Choice::Check(check)) => app.choose_check(&check),
        Some(Choice::Rule(rule)) => app.workbench.chosen = Some(Topic { rule, check: None }),
        Some(Choice::Hint(rule)) => app.ask_for_hint(&rule),
        None => {}
    }
}

/// Every required check as a mark in one line, so that the folded section still shows how things stand.
fn progress_strip(pen: &Pen, report: &Report) -> Option<Choice> {
    let required: Vec<_> = report.checks.iter().filter(|check| !check.extra).collect();
    let ([left, top], width) = (pen.ui.cursor_screen_pos(), pen.ui.content_region_avail()[0].max(1.0));
    let step = width / required.len() as f32;
    for (index, check) in required.iter().enumerate() {
        let (x, list) = (left + step * index as f32, pen.ui.get_window_draw_list());
        // Failures stand taller, for those who cannot tell the colours apart.
        let inset = if color(check.status) == Color::RED { 0.0 } else { pen.px(3.0) };
        list.add_rect([x, top + inset], [x + step - 1.0, top + pen.px(10.0) - inset], pen.color(color(check.status)))
            .filled(true)
            .build();
    }
    let clicked = pen.ui.invisible_button("progress", [width, pen.px(10.0)]);
    let check = required.get(((pen.ui.io().mouse_pos[0] - left) / step) as usize)?;
    pen.tooltip(&check.id);
    clicked.then(|| Choice::Check(Box::new((*check).clone())))
}

/// A rule with its hint button, and under it each of its checks that has something to say.
fn rule(pen: &Pen, checks: &[CheckResult], topic: Option<&Topic>, has_hints: bool) -> Option<Choice> {
    let (first, _scope) = (&checks[0], pen.ui.push_id(&checks[0].rule));
    let worst = checks.iter().find(|check| check.status != Status::Pass).unwrap_or(first);
    let [score, most] = [|check: &CheckResult| check.score, |check: &CheckResult| check.max_score]
        .map(|points| total(checks.iter().map(points)));
    let points = out_of(score, most) + if first.extra { " extra" } else { "" };
    let mut choice = None;
    if has_hints {
        choice = pen.ui.small_button("Hint").then(|| Choice::Hint(first.rule.clone()));
        pen.name(&format!("Hint {}", first.rule));
        pen.ui.same_line();
    }
    let is_chosen = topic.is_some_and(|topic| topic.rule == first.rule && topic.check.is_none());
    if row(pen, &first.rule, worst.status, &first.rule, &points, is_chosen) {
        choice = Some(Choice::Rule(first.rule.clone()));
    }
    pen.ui.indent_by(pen.px(62.0));
    for own in checks.iter().filter(|own| has_failed(own) || !own.notes.is_empty()) {
        choice = check(pen, own, own.id.split_once('/').map_or(&own.id, |(_, name)| name), topic).or(choice);
    }
    pen.ui.unindent_by(pen.px(62.0));
    choice
}

fn check(pen: &Pen, check: &CheckResult, label: &str, topic: Option<&Topic>) -> Option<Choice> {
    let is_chosen = topic.is_some_and(|topic| topic.check.as_ref() == Some(&check.id));
    let clicked = row(pen, &check.id, check.status, label, &out_of(check.score, check.max_score), is_chosen);
    pen.tooltip(if has_failed(check) { "Click to see the case that failed." } else { "Click to read its note." });
    clicked.then(|| Choice::Check(Box::new(check.clone())))
}

/// Returns whether it was clicked. A label that is too long stops short of the points.
fn row(pen: &Pen, name: &str, status: Status, label: &str, points: &str, is_chosen: bool) -> bool {
    let ([left, top], width) = (pen.ui.cursor_screen_pos(), pen.ui.content_region_avail()[0]);
    let clicked = pen.ui.selectable_config(format!("##{name}")).selected(is_chosen).build();
    pen.name(name);
    let (list, points_left) = (pen.ui.get_window_draw_list(), left + width - pen.ui.calc_text_size(points)[0]);
    list.add_text([left, top], pen.color(color(status)), status.symbol().to_string());
    list.add_text([points_left, top], pen.ui.style_color(imgui::StyleColor::TextDisabled), points);
    list.with_clip_rect_intersect([left, top], [points_left - pen.px(5.0), top + pen.px(20.0)], || {
        list.add_text([left + pen.px(15.0), top], pen.color(Color::INK), label);
    });
    clicked
}
