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

pub fn show(pen: &Pen, app: &mut App) {
    if has_checks(app) {
        checks::show(pen, app);
    }
    let (status, is_slide) = (app.session.status().clone(), app.chrome == Chrome::Slide);
    let gives_way = app.lecture && !status.plots.is_empty();
    if !status.columns.is_empty()
        && !is_slide
        && pen.section(if gives_way { "Readouts###Numbers" } else { "Readouts" }, !gives_way)
    {
        readouts(pen, &status.columns, &status.readouts);
    }
    if !status.plots.is_empty() && (is_slide || app.lecture || pen.section("Plots", true)) {
        let room = pen.ui.content_region_avail()[1] / status.plots.len() as f32 - pen.px(6.0);
        for plot in &status.plots {
            plots::show(
                pen,
                app,
                plot,
                room.clamp(pen.px(if is_slide || app.lecture { 90.0 } else { 135.0 }), pen.px(230.0)),
            );
        }
    }
}

fn readouts(pen: &Pen, names: &[String], values: &[f64]) {
    let widest = names.iter().map(|name| pen.ui.calc_text_size(name)[0]).fold(0.0, f32::max);
    let columns = (pen.ui.content_region_avail()[0] / (widest + pen.px(78.0))).clamp(1.0, 2.0) as usize;
    let Some(_table) = pen.ui.begin_table_with_flags("readouts", columns, imgui::TableFlags::SIZING_STRETCH_SAME)
    else {
        return;
    };
    for (name, &value) in names.iter().zip(values) {
        pen.ui.table_next_column();
        let (text, edge) = (short(value), pen.ui.cursor_pos()[0] + pen.ui.content_region_avail()[0]);
        pen.ui.text_disabled(name);
        pen.ui.same_line();
        pen.ui.set_cursor_pos([edge - pen.ui.calc_text_size(&text)[0] - pen.px(4.0), pen.ui.cursor_pos()[1]]);
        pen.ui.text(text);
        pen.tooltip(&value.to_string());
    }
}

/// About five digits, in a width that does not flicker.
fn short(value: f64) -> String {
    match value.abs() {
        size if size < 1e7 && value.fract() == 0.0 => format!("{}", value + 0.0),
        size if (1e-3..1e5).contains(&size) => format!("{value:.*}", (4.0 - size.log10().floor()) as usize),
        _ => format!("{value:.3e}"),
    }
}
