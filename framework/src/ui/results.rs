//! The right panel: plots, readouts and checks.

use super::{Pen, checks, plots};
use crate::app::{App, Chrome};

/// An audience has no use for the checks, and needs the room for the plots.
fn has_checks(app: &App) -> bool {
    app.rules.report.is_some() && !app.lecture && app.chrome == Chrome::Panels
}

pub fn has_contents(app: &App) -> bool {
    let status = app.session.status();
    match app.chrome {
        Chrome::Panels => has_checks(app) || !status.plots.is_empty() || !status.columns.is_empty(),
        Chrome::Plots | Chrome::Slide => !status.plots.is_empty(),
        Chrome::Hidden | Chrome::Film => false,
    }
}

/// Whether the panel is part of a film, and so holds only the plots.
pub fn is_filmed(app: &App) -> bool {
    app.is_filming() && !app.session.status().plots.is_empty()
}

pub fn show(pen: &Pen, app: &mut App) {
    let (status, is_slide) = (app.session.status().clone(), is_filmed(app));
    if has_checks(app) && !is_slide {
        checks::show(pen, app);
    }
    let gives_way = app.lecture && !status.plots.is_empty();
    if !status.columns.is_empty()
        && !is_slide
        && pen.section(if gives_way { "Readouts###Numbers" } else { "Readouts" }, !gives_way)
    {
        super::readouts::show(pen, app);
    }
    if !status.plots.is_empty() && (is_slide || app.lecture || pen.section("Plots", true)) {
        let least = match (is_slide, app.lecture) {
            (true, _) => 0.0,
            (false, true) => 90.0,
            (false, false) => 135.0,
        };
        let room = pen.ui.content_region_avail()[1] / status.plots.len() as f32 - pen.px(6.0);
        for plot in &status.plots {
            plots::show(pen, app, plot, room.clamp(pen.px(least), pen.px(230.0)));
        }
    }
}
