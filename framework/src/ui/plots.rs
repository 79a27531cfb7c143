//! Live plots of a scene's readouts.

use authoring::draw::{tick_label, tick_spacing, ticks};
use authoring::protocol::Row;
use authoring::{Color, Plot};
use imgui::StyleColor;
use session::Session;

use super::Pen;
use super::polyline::thinned;
use super::theme::Font;
use crate::app::{App, Forks};

/// How much of a simulation a plot shows, in real seconds of play.
const WINDOW: f64 = 10.0;
const MAX_POINTS: usize = 700;

struct Curve {
    /// `None` for the correct counterpart of another curve, which is drawn pale.
    name: Option<String>,
    color: Color,
    points: Vec<[f64; 2]>,
    now: Option<[f64; 2]>,
}

pub fn show(pen: &Pen, app: &mut App, plot: &Plot, height: f32) {
    // A legend must be read from the back of the room.
    let legend_font = pen.font(if app.lecture { Font::Normal } else { Font::Small });
    let top = pen.ui.cursor_screen_pos()[1];
    let curves = if app.forks.runs.is_empty() {
        let curves = of_one_run(app, plot);
        legend(pen, &plot.title, &curves);
        curves
    } else {
        let series = plot.series.iter().map(|name| app.wording().in_legend(plot, name)).collect();
        let worded = Plot { series, ..plot.clone() };
        let chosen = choose_series(pen, &worded, &mut app.forks.compared);
        let compared = plot.series.iter().zip(&worded.series).find(|(_, words)| Some(*words) == chosen);
        let compared = compared.map(|(name, _)| name);
        let sessions = [&app.session].into_iter().chain(app.forks.runs.iter().map(|run| &run.fork.session));
        let runs = sessions.enumerate();
        runs.filter_map(|(run, session)| Some(Curve::of(session, plot, compared?, Forks::color(run)))).collect()
    };
    legend_font.pop();
    let _font = pen.font(Font::Small);
    let across = match &plot.across {
        Some(name) => &app.wording().readout(name).to_string(),
        None if app.session.info().listed => "t (s)",
        None => "frame",
    };
    let least = pen.px(if app.is_filming() { 36.0 } else { 56.0 });
    let size = [pen.ui.content_region_avail()[0], (height - (pen.ui.cursor_screen_pos()[1] - top)).max(least)];
    chart(pen, size, across, plot.logarithmic, &curves);
}

/// The first and last frame that a plot shows.
fn span(session: &Session) -> (u64, u64) {
    let status = session.status();
    if status.timing.is_animation {
        return (0, session.end());
    }
    (status.frame.saturating_sub((WINDOW * status.timing.pace / status.timing.dt) as u64), status.frame)
}

impl Curve {
    fn of(session: &Session, plot: &Plot, name: &str, color: Color) -> Self {
        let ((first, last), status) = (span(session), session.status());
        let rows: Vec<_> = session.history().between(first, last).collect();
        let now = Row { frame: status.frame, time: status.time, values: status.readouts.clone() };
        let now = points(plot, &status.columns, &[&now], name).pop();
        Self { name: Some(name.into()), color, points: points(plot, &status.columns, &rows, name), now }
    }
}

fn of_one_run(app: &App, plot: &Plot) -> Vec<Curve> {
    let (session, mut curves) = (&app.session, Vec::new());
    if let Some(ghost) = app.ghost.shown(session) {
        let (first, last) = span(session);
        // A scene that cannot move yet gets the whole ghost to look at.
        let frames = first..=if session.fault().is_some() { u64::MAX } else { last };
        let rows: Vec<_> =
            ghost.samples.iter().map(|sample| &sample.row).filter(|row| frames.contains(&row.frame)).collect();
        curves.extend(plot.series.iter().enumerate().map(|(index, name)| Curve {
            name: None,
            color: Color::nth(index),
            points: points(plot, &ghost.columns, &rows, name),
            now: None,
        }));
    }
    let wording = app.wording();
    let own = |(index, name): (usize, &String)| Curve {
        name: Some(wording.in_legend(plot, name)),
        ..Curve::of(session, plot, name, Color::nth(index))
    };
    curves.extend(plot.references.iter().enumerate().map(own).map(|curve| Curve { name: None, now: None, ..curve }));
    curves.extend(plot.series.iter().enumerate().map(own));
    curves
}

/// With forks, colours tell the runs apart, so a plot compares one series at a time. A click on a name chooses it.
fn choose_series<'a>(pen: &Pen, plot: &'a Plot, from_last: &mut usize) -> Option<&'a String> {
    pen.wrapped(&plot.title, pen.color(Color::INK));
    let chosen = plot.series.iter().rev().nth(*from_last).or(plot.series.last());
    for (index, name) in plot.series.iter().enumerate().filter(|(_, name)| **name != plot.title) {
        pen.beside(name);
        if Some(name) == chosen {
            pen.ui.text(format!("[{name}]"))
        } else {
            pen.ui.text_disabled(name)
        }
        if pen.ui.is_item_clicked() {
            *from_last = plot.series.len() - 1 - index;
        }
    }
    chosen
}

fn points(plot: &Plot, columns: &[String], rows: &[&Row], name: &str) -> Vec<[f64; 2]> {
    let column = |name: &str| columns.iter().position(|column| column == name);
    let (across, up) = (plot.across.as_deref().map(column), column(name));
    let point = |row: &&Row| {
        let x = across.map_or(Some(row.time), |column| row.values.get(column?).copied())?;
        let y = *row.values.get(up?)?;
        Some([x, if plot.logarithmic { y.abs().max(1e-17).log10() } else { y }])
            .filter(|point| point.iter().all(|part| part.is_finite()))
    };
    // Thinning by frame number keeps the same points from one picture to the next, so curves do not shimmer.
    let gap = rows.get(1).map_or(1, |second| second.frame - rows[0].frame);
    let stride = rows.len().div_ceil(MAX_POINTS).next_power_of_two() as u64;
    let kept = rows.iter().filter(|row| (row.frame / gap).is_multiple_of(stride));
    kept.chain(rows.last()).filter_map(point).collect()
}

fn legend(pen: &Pen, title: &str, curves: &[Curve]) {
    pen.wrapped(title, pen.color(Color::INK));
    for (name, color) in
        curves.iter().filter_map(|curve| Some((curve.name.as_ref().filter(|name| *name != title)?, curve.color)))
    {
        pen.beside(&format!("■{name}"));
        pen.verbatim(&format!("■ {name}"), pen.color(color));
    }
    if curves.iter().any(|curve| curve.name.is_none() && !curve.points.is_empty()) {
        pen.beside("pale: correct");
        pen.ui.text_disabled("pale: correct");
    }
}

fn chart(pen: &Pen, size: [f32; 2], across: &str, logarithmic: bool, curves: &[Curve]) {
    let ui = pen.ui;
    let range = |axis: usize, margin: f64| {
        let values = curves.iter().flat_map(|curve| &curve.points).map(|point| point[axis]);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        // A constant gets a span of its own, so that rounding noise is not blown up to fill the plot.
        let least_span = if low >= high { 1.0 } else { 1e-6 * low.abs().max(high.abs()) };
        let (middle, span) =
            if low > high { (0.5, 1.0) } else { (low / 2.0 + high / 2.0, (high - low).max(least_span)) };
        (middle - span * (0.5 + margin), middle + span * (0.5 + margin))
    };
    let ((x_low, x_high), (y_low, y_high)) = (range(0, 0.02), range(1, 0.07));
    let line = ui.text_line_height();
    let y_spacing = tick_spacing((y_high - y_low) * f64::from(1.7 * line / (size[1] - line))).max(if logarithmic {
        1.0
    } else {
        0.0
    });
    let y_label = |y: f64| if logarithmic { format!("1e{y:.0}") } else { tick_label(y, y_spacing) };
    let gutter = ticks(y_low, y_high, y_spacing).map(|y| ui.calc_text_size(y_label(y))[0]).fold(pen.px(24.0), f32::max)
        + pen.px(4.0);

    let [x, top] = ui.cursor_screen_pos();
    let (left, right, bottom) = (x + gutter, x + size[0], top + size[1] - line - pen.px(2.0));
    let place = |[x, y]: [f64; 2]| {
        [
            left + (right - left) * ((x - x_low) / (x_high - x_low)) as f32,
            bottom - (bottom - top) * ((y - y_low) / (y_high - y_low)) as f32,
        ]
    };
    let (list, ink, rule) =
        (ui.get_window_draw_list(), ui.style_color(StyleColor::TextDisabled), pen.color(Color::MUTED.faded(0.2)));
    list.add_rect([left, top], [right, bottom], ui.style_color(StyleColor::PopupBg)).filled(true).build();
    for y in ticks(y_low, y_high, y_spacing) {
        let (row, label) = (place([0.0, y])[1].round(), y_label(y));
        list.add_rect([left, row], [right, row + 1.0], rule).filled(true).build();
        list.add_text([left - ui.calc_text_size(&label)[0] - pen.px(4.0), row - line / 2.0], ink, label);
    }
    let name_left = right - ui.calc_text_size(across)[0];
    list.add_text([name_left, bottom + pen.px(2.0)], ink, across);
    let x_spacing = tick_spacing((x_high - x_low) * f64::from(pen.px(42.0) / (right - left)));
    for x in ticks(x_low, x_high, x_spacing) {
        let (column, label) = (place([x, 0.0])[0].round(), tick_label(x, x_spacing));
        let half = ui.calc_text_size(&label)[0] / 2.0;
        list.add_rect([column, top], [column + 1.0, bottom], rule).filled(true).build();
        if column + half + pen.px(4.0) < name_left {
            list.add_text([column - half, bottom + pen.px(2.0)], ink, label);
        }
    }
    for curve in curves {
        let (color, thickness) = if curve.name.is_none() { (curve.color.faded(0.3), 3.0) } else { (curve.color, 1.5) };
        let thickness = thickness + if pen.theme.lecture { 1.0 } else { 0.0 };
        let points = thinned(&Vec::from_iter(curve.points.iter().map(|&point| place(point))));
        list.add_polyline::<_, [f32; 2]>(points, pen.color(color)).thickness(thickness * pen.px(10.0) / 10.0).build();
    }
    for (point, color) in curves.iter().filter_map(|curve| Some((curve.now?, curve.color))) {
        list.add_circle(place(point), pen.px(3.0), pen.color(color)).filled(true).build();
    }
    ui.dummy(size);
}
