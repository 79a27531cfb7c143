//! The strip above the scene: compile errors, the next rule to write, why the scene has stopped, and edits at risk.

use authoring::{Color, Fault, FaultKind};
use base::Location;

use super::theme::Font;
use super::{Pen, message};
use crate::app::{App, Chrome};

/// The compiler's first lines matter most, and the terminal has the rest.
const MAX_ERROR_LINES: usize = 60;

fn errors(app: &App) -> Option<&String> {
    app.rules.errors.as_ref().filter(|_| !app.rules.is_solution)
}

fn trouble(app: &App) -> Option<&String> {
    app.rules.trouble.as_ref().filter(|_| !app.rules.is_solution)
}

pub fn has_contents(app: &App) -> bool {
    let is_short_of_rules = !app.session.status().skipped.is_empty();
    let has_mishap = trouble(app).is_some() || app.session.autosave_failure().is_some();
    errors(app).is_some() || app.fault().is_some() || is_short_of_rules || has_mishap
}

pub fn show(pen: &Pen, app: &mut App) {
    if let Some(failure) = app.session.autosave_failure() {
        heading(pen, Color::RED, "Not autosaved", "save your edits with ctrl+s");
        pen.note(&failure.to_string());
    }
    if let Some(cause) = trouble(app) {
        heading(pen, Color::RED, "Not checked", cause);
    }
    if let Some(errors) = errors(app) {
        let is_project = app.session.catalog().rules.is_empty();
        let running = match (app.rules.has_stand_ins, is_project) {
            (false, _) => "The last good build is still running.",
            (true, true) => "The example runs until that is fixed.",
            (true, false) => "The files that did not compile when the window opened count as unwritten.",
        };
        heading(
            pen,
            Color::RED,
            if is_project { "Your code does not compile" } else { "Your rules do not compile" },
            running,
        );
        let _font = pen.font(Font::Monospace);
        pen.verbatim(&errors.lines().take(MAX_ERROR_LINES).collect::<Vec<_>>().join("\n"), pen.color(Color::INK));
    } else if let Some(fault) = app.fault().cloned() {
        if fault.kind == FaultKind::Unwritten {
            to_do(pen, app, &fault);
        } else {
            heading(pen, Color::RED, "Paused", &fault.summary());
            place(pen, app, fault.rule.as_deref(), fault.location.as_ref());
        }
    }
    let skipped: Vec<_> = app.session.status().skipped.iter().map(|rule| format!("`{rule}`")).collect();
    if !skipped.is_empty() {
        let ghost = if app.ghost.shown(&app.session).is_some() { ". The ghost has every rule." } else { "" };
        pen.note(&format!("Not written yet, so the scene does without: {}{ghost}", skipped.join(", ")));
    }
}

/// A scene asks for its rules in the order in which it needs them, but the handout teaches them in its own.
fn to_do(pen: &Pen, app: &mut App, fault: &Fault) {
    let next = app.next_to_do().filter(|(rule, _)| fault.rule.as_deref() != Some(rule));
    let first = match next {
        Some((rule, location)) => Fault { rule: Some(rule.into()), location, ..fault.clone() },
        None => fault.clone(),
    };
    heading(pen, Color::ORANGE, "To do", &first.summary());
    place(pen, app, first.rule.as_deref(), first.location.as_ref());
    let mut notes = Vec::new();
    if let Some(needed) = fault.rule.as_ref().filter(|_| first.rule != fault.rule) {
        notes.push(format!("It comes next in the handout. This scene is waiting for `{needed}`."));
    }
    if app.ghost.shown(&app.session).is_some() {
        notes.push("The ghost shows what correct looks like.".into());
    }
    if !app.rules.is_solution && app.chrome == Chrome::Panels {
        notes.push("Save the file, and the scene reloads.".into());
    }
    if !notes.is_empty() {
        pen.note(&notes.join(" "));
    }
}

fn heading(pen: &Pen, color: Color, title: &str, text: &str) {
    let _font = pen.theme.lecture.then(|| pen.font(Font::Large));
    pen.ui.align_text_to_frame_padding();
    pen.verbatim(&format!("{title}:"), pen.color(color));
    if pen.ui.item_rect_size()[0] < pen.ui.content_region_avail()[0] / 2.0 {
        pen.ui.same_line();
    }
    pen.wrapped(text, pen.color(Color::INK));
}

/// An audience has no use for a place in the solution's files.
fn place(pen: &Pen, app: &mut App, rule: Option<&str>, location: Option<&Location>) {
    if !(app.rules.is_solution && (app.lecture || app.chrome != Chrome::Panels)) {
        message::place(pen, app, "banner ", rule, location);
    }
}
