//! The dope sheet: a row for each joint, with a mark wherever it has keys. It shows timing and no values.

use std::collections::BTreeSet;

use authoring::{Align, Button, Canvas, Color, Phase, Pointer};
use numerics::nalgebra::Vector2;

use super::gestures::{Gesture, REACH};
use super::graph::{Graph, RULERS, Window};
use super::{Editor, KeyId, key_places};
use crate::Point;
use crate::motion::Motion;
use crate::project::Project;

/// The width of the rows' names, and the height of a row, in pixels.
const NAMES: f64 = 150.0;
const ROW: f64 = 17.0;

struct Row {
    name: String,
    channels: Vec<usize>,
    /// The height of its middle, in pixels.
    y: f64,
    /// Each time that has keys, with those keys.
    marks: Vec<(f64, Vec<KeyId>)>,
}

impl Editor {
    pub(super) fn draw_sheet(&self, canvas: &mut Canvas, size: Point, motion: &Motion, time: f64) {
        let (graph, (rows, hidden)) = (self.sheet_graph(motion, size), self.rows(motion, size));
        graph.draw_paper(canvas, motion.source.length);
        for row in rows.iter().step_by(2) {
            canvas.rectangle([0.0, row.y - ROW / 2.0], [size.x, row.y + ROW / 2.0], Color::MUTED.faded(0.08));
        }
        for (index, row) in rows.iter().enumerate() {
            for (time, keys) in &row.marks {
                let (centre, is_selected) =
                    (Point::new(graph.across(*time), row.y), keys.iter().all(|key| self.selected.contains(key)));
                let color = if is_selected {
                    Color::ORANGE
                } else if index == 0 {
                    Color::INK
                } else {
                    Color::SKY
                };
                canvas
                    .polygon(&[Point::x(), Point::y(), -Point::x(), -Point::y()].map(|way| centre + 6.5 * way), color);
            }
        }
        if let Some(Gesture::Box { from, to, .. }) = self.gesture {
            canvas.rectangle(from, to, Color::SKY.faded(0.18));
        }
        graph.draw_rulers(canvas, time);
        canvas.rectangle([0.0, RULERS.y], [NAMES, size.y], super::graph::RULER);
        for row in &rows {
            let letters: Vec<_> = row.name.chars().collect();
            let cut = letters.len().saturating_sub(19);
            let name = String::from_iter((cut > 0).then_some(&'…').into_iter().chain(&letters[cut..]));
            let is_shown = row.channels.iter().all(|channel| self.shown.contains(channel));
            canvas.label([0.0, row.y], name, if is_shown { Color::INK } else { Color::MUTED }, Align::Right);
        }
        if hidden > 0 {
            canvas.label(
                [size.x, RULERS.y + 9.0],
                format!("{hidden} more rows: ctrl+wheel"),
                Color::MUTED,
                Align::Left,
            );
        }
    }

    /// Handles an event, and returns the graph that places its times.
    pub(super) fn point_at_sheet(
        &mut self,
        project: &mut Project,
        motion: &Motion,
        size: Point,
        pointer: &Pointer,
    ) -> Graph {
        let (graph, (rows, hidden), pixel) = (self.sheet_graph(motion, size), self.rows(motion, size), pointer.flat());
        match (pointer.phase, &mut self.gesture) {
            (Phase::Wheel(notches), _) if pointer.modifiers.ctrl => {
                self.rows_scrolled = self.rows_scrolled.saturating_add_signed(-notches.signum() as isize).min(hidden);
            }
            (Phase::Wheel(notches), _) => {
                self.sheet_window =
                    Some(graph.window.zoomed(graph.point(pixel), Vector2::new(1.15f64.powf(notches), 1.0)));
            }
            (Phase::Press | Phase::DoublePress, _) => {
                self.refusal = None;
                self.gesture = self.press_sheet(project, motion, &graph, &rows, pointer);
            }
            (Phase::Drag, Some(Gesture::Box { from, to, kept })) => {
                *to = pixel;
                let is_inside = |place: Point| from.inf(to) <= place && place <= from.sup(to);
                let marks = rows.iter().flat_map(|row| {
                    row.marks.iter().map(|(time, keys)| (Point::new(graph.across(*time), row.y), keys))
                });
                let boxed = marks.filter(|(place, _)| is_inside(*place)).flat_map(|(_, keys)| keys);
                self.selected = boxed.chain(kept.iter()).copied().collect();
            }
            (Phase::Drag, Some(Gesture::Pan { from, window })) => {
                self.sheet_window =
                    Some(Window { low: window.low - Point::x() * (pixel.x - from.x) / graph.scale.x, ..*window });
            }
            (Phase::Drag, _) => self.drag(project, motion, &graph, pointer),
            (Phase::Release, _) => (self.gesture, self.window) = (None, None),
        }
        graph
    }

    fn press_sheet(
        &mut self,
        project: &mut Project,
        motion: &Motion,
        graph: &Graph,
        rows: &[Row],
        pointer: &Pointer,
    ) -> Option<Gesture> {
        let from = pointer.flat();
        let row = rows.iter().find(|row| (row.y - from.y).abs() <= ROW / 2.0);
        let gaps =
            row.iter().flat_map(|row| &row.marks).map(|(time, keys)| ((graph.across(*time) - from.x).abs(), keys));
        let mark = gaps.filter(|(gap, _)| *gap <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, keys)| keys);
        let is_selected = |keys: &Vec<KeyId>| keys.iter().all(|key| self.selected.contains(key));
        let kept = if pointer.modifiers.shift || mark.is_some_and(is_selected) {
            self.selected.clone()
        } else {
            BTreeSet::new()
        };
        match (pointer.button, mark) {
            (Button::Left, _) if from.y < RULERS.y => Some(Gesture::Scrub),
            (Button::Left, _) if from.x < NAMES => {
                self.show(row?.channels.clone());
                None
            }
            (Button::Left, Some(keys)) => {
                self.selected = kept.into_iter().chain(keys.iter().copied()).collect();
                let place =
                    |&(channel, index): &KeyId| Some(((channel, index), key_places(motion, channel).nth(index)?));
                Some(Gesture::Keys { from, places: self.selected.iter().filter_map(place).collect(), has_moved: false })
            }
            (Button::Left, None) => {
                self.selected = kept.clone();
                Some(Gesture::Box { from, to: from, kept })
            }
            (Button::Right, Some(keys)) => {
                self.selected = keys.iter().copied().collect();
                self.delete_selected(project);
                None
            }
            _ => Some(Gesture::Pan { from, window: graph.window }),
        }
    }

    /// Unless the user has moved it, the whole film just fits beside the names.
    fn sheet_graph(&self, motion: &Motion, size: Point) -> Graph {
        let pixel = motion.source.length / (size.x - NAMES - 32.0).max(1.0);
        let low = Point::new((RULERS.x - NAMES - 14.0) * pixel, 0.0);
        let whole = Window { low, span: Vector2::new((size.x - RULERS.x).max(1.0) * pixel, 1.0) };
        Graph { has_values: false, ..Graph::new(self.sheet_window.unwrap_or(whole), size) }
    }

    /// A row for everything, then those groups that have keys or are in the graph. Also counts the rows with no room.
    fn rows(&self, motion: &Motion, size: Point) -> (Vec<Row>, usize) {
        let curves: Vec<_> = motion.source.channels().collect();
        let mut groups = self.guides.groups.clone();
        groups.retain(|(_, channels)| channels.iter().all(|&channel| channel < curves.len()));
        let grouped: BTreeSet<_> = groups.iter().flat_map(|(_, channels)| channels.clone()).collect();
        let loose = (0..motion.source.curves.len()).filter(|channel| !grouped.contains(channel));
        groups.extend(loose.map(|channel| (curves[channel].name.clone(), vec![channel])));
        groups.push(("camera".into(), (motion.source.curves.len()..curves.len()).collect()));
        groups
            .retain(|(_, channels)| channels.iter().any(|at| !curves[*at].keys.is_empty() || self.shown.contains(at)));
        let room = (((size.y - RULERS.y) / ROW) as usize).saturating_sub(1);
        let hidden = groups.len().saturating_sub(room);
        let all = ("all".to_owned(), (0..curves.len()).collect());
        let in_view = [all].into_iter().chain(groups.into_iter().skip(self.rows_scrolled.min(hidden)).take(room));
        let row = |(index, (name, channels)): (usize, (String, Vec<usize>))| {
            let keys_of = |&channel: &usize| {
                curves[channel].keys.iter().enumerate().map(move |(at, key)| (key.point.x, (channel, at)))
            };
            let mut keys: Vec<_> = channels.iter().flat_map(keys_of).collect();
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
            let marks =
                keys.chunk_by(|a, b| b.0 - a.0 < 1e-6).map(|same| (same[0].0, same.iter().map(|key| key.1).collect()));
            Row { name, channels, y: size.y - ROW * (index as f64 + 0.5), marks: marks.collect() }
        };
        (in_view.enumerate().map(row).collect(), hidden)
    }
}
