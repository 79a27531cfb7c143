//! A scene's numbers, in words and units, with those that matter most first.

mod notation;

use authoring::{Wording, Words};
use imgui::StyleColor;
use notation::{Extent, Notation};
use session::Session;

use super::Pen;
use crate::app::App;

/// How many readouts are shown before the rest are unfolded.
const MOST_IMPORTANT: usize = 6;
/// About how many past frames are looked at to judge how large a readout gets.
const SAMPLES: u64 = 64;

impl App {
    /// What the present scene calls its parameters and readouts.
    pub fn wording(&self) -> Wording {
        self.session.catalog().wording(&self.session.info().id)
    }
}

struct Line<'a> {
    name: &'a str,
    words: Words,
    value: f64,
    number: String,
}

pub fn show(pen: &Pen, app: &App) {
    let wording = app.wording();
    let mut lines = lines(&app.session, &wording);
    lines.sort_by_key(|line| wording.rank(line.name).unwrap_or(usize::MAX));
    let ranked = lines.iter().filter(|line| wording.rank(line.name).is_some()).count();
    let first = if ranked == 0 { MOST_IMPORTANT } else { ranked.min(MOST_IMPORTANT) };
    // A fold that hid one line would take a line itself.
    let (main, rest) = lines.split_at(if lines.len() <= first + 1 { lines.len() } else { first });
    table(pen, main);
    if !rest.is_empty() {
        let quiet = pen.ui.push_style_color(StyleColor::Text, pen.ui.style_color(StyleColor::TextDisabled));
        let more = pen.ui.tree_node_config(format!("{} more###more readouts", rest.len()));
        let unfolded = more.flags(imgui::TreeNodeFlags::NO_TREE_PUSH_ON_OPEN).push();
        quiet.pop();
        pen.name("more readouts");
        if unfolded.is_some() {
            table(pen, rest);
        }
    }
}

fn lines<'a>(session: &'a Session, wording: &Wording) -> Vec<Line<'a>> {
    let (status, extents) = (session.status(), extents(session));
    let words: Vec<_> = status.columns.iter().map(|name| wording.readout(name)).collect();
    let line = |(column, (name, &value)): (usize, (&'a String, &f64))| {
        let unit = &words[column].unit;
        let alike = words.iter().zip(&extents).filter(|(other, _)| other.unit == *unit);
        let peak_of_unit = alike.map(|(_, extent)| extent.peak).fold(0.0, f64::max);
        // An error on a logarithmic plot is watched because it is tiny.
        let is_error = status.plots.iter().any(|plot| plot.logarithmic && plot.series.contains(name));
        let notation = if is_error && value.abs() < 1e-3 {
            Notation::Scientific
        } else {
            Notation::of(extents[column], (!unit.is_empty()).then_some(peak_of_unit))
        };
        Line { name, words: words[column].clone(), value, number: notation.write(value) }
    };
    status.columns.iter().zip(&status.readouts).enumerate().map(line).collect()
}

/// What each readout has been so far. The same frames are sampled from one picture to the next, so it seldom changes.
fn extents(session: &Session) -> Vec<Extent> {
    let status = session.status();
    let last = if status.timing.is_animation { session.end() } else { status.frame };
    let stride = last.div_ceil(SAMPLES).next_power_of_two() as usize;
    let rows: Vec<_> =
        (0..=last).step_by(stride).filter_map(|frame| session.history().between(frame, last).next()).collect();
    let extent =
        |(column, &now): (usize, &f64)| Extent::of(rows.iter().filter_map(|row| row.values.get(column).copied()), now);
    status.readouts.iter().enumerate().map(extent).collect()
}

/// The numbers end at one edge, so that their digits keep their places.
fn table(pen: &Pen, lines: &[Line]) {
    let (ui, gap) = (pen.ui, pen.px(5.0));
    let width_of = |text: &str| ui.calc_text_size(text)[0];
    let units = lines.iter().map(|line| width_of(line.words.unit_after_number())).fold(0.0, f32::max);
    let _spacing = ui.push_style_var(imgui::StyleVar::ItemSpacing([0.0, pen.px(3.0)]));
    for Line { name, words, value, number } in lines {
        let ([left, top], width) = (ui.cursor_screen_pos(), ui.content_region_avail()[0]);
        let (list, quiet) = (ui.get_window_draw_list(), ui.style_color(StyleColor::TextDisabled));
        let number_left = left + width - units - gap - width_of(number);
        list.add_text([left, top], quiet, pen.shortened(&words.text, number_left - gap - left));
        list.add_text([number_left, top], ui.style_color(StyleColor::Text), number);
        list.add_text([left + width - units, top], quiet, words.unit_after_number());
        drop(list);
        ui.dummy([width, ui.text_line_height()]);
        pen.name(&format!("readout {name}"));
        pen.tooltip(&format!(
            "{}: {}\nIn a trace, this is the column `{name}`.",
            words.text,
            words.with_unit(&format!("{value:?}"))
        ));
    }
}
