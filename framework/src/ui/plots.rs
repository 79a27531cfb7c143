//! Live plots of a scene's readouts.

use imgui::StyleColor;
use scene::draw::{tick_label, tick_spacing, ticks};
use scene::protocol::Row;
use scene::{Color, Plot};

use super::Pen;
use super::theme::Font;
use crate::app::App;

/// How much of a simulation a plot shows, in real seconds of play.
const WINDOW: f64 = 10.0;
const MOST_POINTS: usize = 700;

struct Curve {
    /// `None` for a curve that the legend leaves out.
    name: Option<String>,
    color: Color,
    is_reference: bool,
    points: Vec<[f64; 2]>,
}

pub fn show(pen: &Pen, app: &App, plot: &Plot, height: f32) {
    let status = app.session.status();
    let (first, last) = if status.timing.is_animation {
        (0, app.session.end())
    } else {
        let span = (WINDOW * status.timing.pace / status.timing.dt) as u64;
        (status.frame.saturating_sub(span), status.frame)
    };
    let mut curves = Vec::new();
    let mut add = |columns: &[String], rows: &[&Row], series: &[String], is_reference: bool| {
        for (index, name) in series.iter().enumerate() {
            let points = points(plot, columns, rows, name);
            curves.push(Curve {
                name: (!is_reference).then(|| name.clone()),
                color: Color::nth(index),
                is_reference,
                points,
            });
        }
    };
    if let Some(ghost) = app.ghost.shown(&app.session) {
        let rows: Vec<_> = ghost.samples.iter().map(|sample| &sample.row).filter(|row| row.frame >= first).collect();
        add(&ghost.columns, &rows, &plot.series, true);
    }
    let rows: Vec<_> = app.session.history().between(first, last).collect();
    add(&status.columns, &rows, &plot.references, true);
    add(&status.columns, &rows, &plot.series, false);

    let now = Row { frame: status.frame, time: status.time, values: status.readouts.clone() };
    let marks: Vec<_> = plot.series.iter().map(|name| points(plot, &status.columns, &[&now], name)).collect();
    let across = match &plot.across {
        Some(name) => name,
        None if app.session.info().listed => "t (s)",
        None => "frame",
    };
    let _font = pen.font(Font::Small);
    let top = pen.ui.cursor_screen_pos()[1];
    legend(pen, &plot.title, &curves);
    let size = [pen.ui.content_region_avail()[0], (height - (pen.ui.cursor_screen_pos()[1] - top)).max(pen.px(70.0))];
    chart(pen, size, across, plot.logarithmic, &curves, &marks);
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
    let stride = rows.len().div_ceil(MOST_POINTS).next_power_of_two() as u64;
    let kept = rows.iter().filter(|row| (row.frame / gap).is_multiple_of(stride));
    kept.chain(rows.last()).filter_map(point).collect()
}

fn legend(pen: &Pen, title: &str, curves: &[Curve]) {
    pen.ui.text(title);
    for (name, color) in
        curves.iter().filter_map(|curve| Some((curve.name.as_ref().filter(|name| *name != title)?, curve.color)))
    {
        pen.beside(name);
        pen.ui.text_colored(pen.color(color), name);
    }
    if curves.iter().any(|curve| curve.is_reference && !curve.points.is_empty()) {
        pen.beside("pale: correct");
        pen.ui.text_disabled("pale: correct");
    }
}

fn chart(pen: &Pen, size: [f32; 2], across: &str, logarithmic: bool, curves: &[Curve], marks: &[Vec<[f64; 2]>]) {
    let ui = pen.ui;
    let range = |axis: usize, margin: f64| {
        let values = curves.iter().flat_map(|curve| &curve.points).map(|point| point[axis]);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        // A constant gets a span of its own, so that rounding noise is not blown up to fill the plot.
        let least_span = if low > high || low == high { 1.0 } else { 1e-6 * low.abs().max(high.abs()) };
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
        list.add_line([left, row], [right, row], rule).build();
        list.add_text([left - ui.calc_text_size(&label)[0] - pen.px(4.0), row - line / 2.0], ink, label);
    }
    let name_left = right - ui.calc_text_size(across)[0];
    list.add_text([name_left, bottom + pen.px(2.0)], ink, across);
    let x_spacing = tick_spacing((x_high - x_low) * f64::from(pen.px(42.0) / (right - left)));
    for x in ticks(x_low, x_high, x_spacing) {
        let (column, label) = (place([x, 0.0])[0].round(), tick_label(x, x_spacing));
        let half = ui.calc_text_size(&label)[0] / 2.0;
        list.add_line([column, top], [column, bottom], rule).build();
        if column + half + pen.px(4.0) < name_left {
            list.add_text([column - half, bottom + pen.px(2.0)], ink, label);
        }
    }
    for curve in curves {
        let (color, thickness) = if curve.is_reference { (curve.color.faded(0.3), 4.0) } else { (curve.color, 1.5) };
        let points = curve.points.iter().map(|&point| place(point)).collect();
        list.add_polyline::<_, [f32; 2]>(points, pen.color(color)).thickness(thickness * pen.px(10.0) / 10.0).build();
    }
    for (index, &point) in marks.iter().enumerate().filter_map(|(index, mark)| Some((index, mark.first()?))) {
        list.add_circle(place(point), pen.px(3.0), pen.color(Color::nth(index))).filled(true).build();
    }
    ui.dummy(size);
}
