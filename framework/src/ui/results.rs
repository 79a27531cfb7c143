//! The right panel: plots, readouts and checks.

use authoring::Color;
use base::report::{CheckResult, Report, Status, out_of, total};

use super::theme::Font;
use super::{Pen, plots};
use crate::app::App;

pub fn show(pen: &Pen, app: &mut App) {
    let status = app.session.status().clone();
    // An audience has no use for the checks, and needs the room for the plots.
    if let Some(report) = app.rules.report.as_ref().filter(|_| !app.lecture) {
        let title = format!("Checks of your rules: {}###Checks", out_of(report.score, report.max_score));
        if pen.section(&title, false) {
            checks(pen, report);
        }
        progress_strip(pen, report);
    }
    if !status.columns.is_empty()
        && pen.section(if app.lecture { "Readouts###Numbers" } else { "Readouts" }, !app.lecture)
    {
        super::readouts::show(pen, app);
    }
    if !status.plots.is_empty() && pen.section("Plots", true) {
        let room = pen.ui.content_region_avail()[1] / status.plots.len() as f32 - pen.px(6.0);
        for plot in &status.plots {
            plots::show(pen, app, plot, room.clamp(pen.px(135.0), pen.px(230.0)));
        }
    }
}

fn color(status: Status) -> Color {
    match status {
        Status::Pass => Color::GREEN,
        Status::Todo => Color::MUTED,
        _ => Color::RED,
    }
}

/// Every required check as a mark in one line, so that the folded section still shows how things stand.
fn progress_strip(pen: &Pen, report: &Report) {
    let required: Vec<_> = report.checks.iter().filter(|check| !check.extra).collect();
    let ([left, top], width) = (pen.ui.cursor_screen_pos(), pen.ui.content_region_avail()[0]);
    let (step, list) = (width / required.len() as f32, pen.ui.get_window_draw_list());
    for (index, check) in required.iter().enumerate() {
        let x = left + step * index as f32;
        // Failures stand taller, for those who cannot tell the colours apart.
        let inset = if color(check.status) == Color::RED { 0.0 } else { pen.px(3.0) };
        list.add_rect([x, top + inset], [x + step - 1.0, top + pen.px(10.0) - inset], pen.color(color(check.status)))
            .filled(true)
            .build();
    }
    pen.ui.dummy([width, pen.px(10.0)]);
    if let Some(check) = required.get(((pen.ui.io().mouse_pos[0] - left) / step) as usize) {
        pen.tooltip(&format!("{}\n{}", check.id, explanation(check)));
    }
    if let Some(check) =
        required.iter().find(|check| matches!(check.status, Status::Fail | Status::Crash | Status::Timeout))
    {
        let _font = pen.font(Font::Small);
        let finding = match (&check.mistake, &check.nudge, check.clues.first()) {
            (Some(name), Some(nudge), _) => format!("{name}. {nudge}"),
            (_, _, Some(clue)) => clue.clone(),
            _ => check.message.lines().next().unwrap_or_default().into(),
        };
        pen.wrapped(&format!("{}: {finding}", check.id), pen.color(Color::RED.mix(Color::INK, 0.35)));
    }
}

fn explanation(check: &CheckResult) -> String {
    let place = check.location.as_ref().map(ToString::to_string).unwrap_or_default();
    format!("{}\n{place}", check.explanation()).trim().into()
}

fn checks(pen: &Pen, report: &Report) {
    let line = |status: Status, name: &str, points: String, tip: &str| {
        pen.ui.group(|| {
            pen.ui.text_colored(pen.color(color(status)), status.symbol().to_string());
            pen.ui.same_line();
            pen.ui.text(name);
            pen.ui.same_line();
            pen.ui.text_disabled(points);
        });
        pen.tooltip(tip);
    };
    for checks in report.by_rule() {
        let (first, extra) = (&checks[0], if checks[0].extra { " extra" } else { "" });
        if first.status != Status::Fail && checks.iter().all(|check| check.status == first.status) {
            let points = out_of(
                total(checks.iter().map(|check| check.score)),
                total(checks.iter().map(|check| check.max_score)),
            );
            line(first.status, &first.rule, points + extra, &explanation(first));
        } else {
            checks.iter().for_each(|check| {
                line(check.status, &check.id, out_of(check.score, check.max_score) + extra, &explanation(check))
            });
        }
    }
}
