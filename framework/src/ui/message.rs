//! The panel under the scene: what one check found, with its clues, and the hints for its rule.

use authoring::Color;
use base::Location;
use base::report::{CheckResult, Status, out_of};

use super::theme::Font;
use super::{Pen, checks};
use crate::app::{App, Chrome, has_failed};

pub fn show(pen: &Pen, app: &mut App) {
    let Some(topic) = app.topic() else { return };
    let check = topic.check.as_ref().and_then(|id| app.check(id)).cloned();
    if app.shows_a_case() {
        if pen.button("← Back###Back to the scene", "Return to the scene as you left it (Esc).") {
            app.go_back();
        }
        pen.name("Back to the scene");
    } else {
        if pen.button("Close", "") {
            app.close_message();
        }
        if let Some(check) = check.as_ref().filter(|check| has_failed(check)) {
            pen.ui.same_line();
            if pen.button("Show the case", "Your result beside the correct one, on the input that failed.") {
                app.choose_check(check);
            }
        }
    }
    let (title, color) = match &check {
        Some(CheckResult { id, status, score, max_score, .. }) => {
            (format!("{} {id}   {}", status.symbol(), out_of(*score, *max_score)), checks::color(*status))
        }
        None => (topic.check.clone().unwrap_or(topic.rule.clone()), Color::INK),
    };
    pen.beside(&title);
    pen.wrapped(&title, pen.color(color));
    let location = check.as_ref().and_then(|check| check.location.clone()).or_else(|| app.place_of(&topic.rule));
    place(pen, app, "", Some(&topic.rule), location.as_ref());

    if let Some(hints) = app.hints.given.get(&topic.rule) {
        // The first line counts the hints, and the others are indented for a terminal.
        let hints: Vec<_> = hints.lines().map(str::trim).collect();
        pen.wrapped(&hints.join("\n"), pen.color(Color::SKY.mix(Color::INK, 0.3)));
    }
    if let Some(check) = &check {
        findings(pen, check);
    }
}

fn findings(pen: &Pen, check: &CheckResult) {
    let labelled = |label: &str, color: Color, text: &str| {
        pen.verbatim(label, pen.color(color));
        pen.ui.same_line();
        pen.ui.group(|| pen.message(text, pen.color(Color::INK)));
    };
    match check.status {
        Status::Pass => pen.wrapped("This check passes.", pen.color(Color::INK)),
        Status::BuildError => {
            let _font = pen.font(Font::Monospace);
            pen.verbatim(&check.message, pen.color(Color::INK));
        }
        _ => pen.message(&check.message, pen.color(Color::INK)),
    }
    if let (Some(name), Some(nudge)) = (&check.mistake, &check.nudge) {
        labelled("Known mistake:", Color::ORANGE, &format!("{name}. {nudge}"));
    }
    check.clues.iter().for_each(|clue| labelled("Clue:", Color::ORANGE, clue));
    check.notes.iter().for_each(|note| labelled("Note:", Color::MUTED, note));
}

/// A rule's file and line, with the buttons that go with it. `scope` tells apart two such rows.
pub fn place(pen: &Pen, app: &mut App, scope: &str, rule: Option<&str>, location: Option<&Location>) {
    let button = |label: &str, tip: &str| {
        pen.beside(label);
        let clicked = pen.ui.button(label);
        pen.name(&format!("{scope}{label}"));
        pen.tooltip(tip);
        clicked
    };
    let is_interactive = app.chrome == Chrome::Panels;
    if let Some(rule) = rule.filter(|_| is_interactive && !app.rules.is_solution && !app.hints.command.is_empty())
        && button("Hint", "One more hint each time.")
    {
        app.ask_for_hint(rule);
    }
    let Some(location) = location else { return };
    if let Some(file) = app.source_of(location).filter(|_| is_interactive) {
        if button("Open", "Open this line in your editor.") {
            app.open_in_editor(location);
        }
        if button("Copy", "Copy the file and line, to paste into your editor.") {
            let place = format!("{}:{}", file.display(), location.line);
            pen.ui.set_clipboard_text(&place);
            app.say(format!("Copied {place}"));
        }
    }
    let _font = pen.font(Font::Monospace);
    pen.beside(&location.to_string());
    pen.note(&location.to_string());
}
