//! The graph's picture.

use authoring::params::ParamType;
use authoring::{Align, Canvas, Color, attempt};

use super::gestures::Gesture;
use super::graph::{Graph, RULERS};
use super::{Editor, key_places};
use crate::motion::Motion;
use crate::project::{Curve, Kind};
use crate::{Point, Rules};

const DUMMY: Color = Color::hex(0xb9a0ff);

/// Where the ghost has a channel: its value is `offset` plus `scale` times one `number` of the pose.
pub struct InGhost {
    pub number: usize,
    pub offset: f64,
    pub scale: f64,
}

impl Editor {
    /// Draws in pixels, from the origin to `size`. With `raw` rules, it also shows the stretches that were dropped.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        size: Point,
        motion: &Motion,
        time: f64,
        raw: Option<&Rules>,
        in_ghost: impl Fn(usize) -> Option<InGhost>,
    ) {
        let graph = self.graph(motion, size);
        if self.is_sheet {
            return self.draw_sheet(canvas, size, motion, time);
        }
        graph.draw_paper(canvas, motion.source.length);
        self.draw_limits(canvas, &graph, motion);
        let curves =
            || self.in_view(motion).into_iter().filter_map(|index| Some((index, motion.source.channel(index)?)));
        for (channel, _) in curves() {
            if let Some(InGhost { number, offset, scale }) = in_ghost(channel) {
                let place = |time, recorded| graph.exact_pixel(Point::new(time, offset + scale * recorded));
                canvas.ghost_curve(number, place, Color::nth(channel));
            }
        }
        for (channel, curve) in curves() {
            self.draw_curve(canvas, &graph, motion, channel, curve);
            canvas.dot(graph.pixel(Point::new(time, motion.value(channel, time))), 6.0, Color::INK);
        }
        for (channel, curve) in curves() {
            let can_turn_back = !matches!(curve.kind, Kind::Linear | Kind::Bezier | Kind::BSpline);
            if can_turn_back && let Some(rules) = raw {
                draw_dropped(canvas, &graph, &motion.tracks[channel].raw, rules);
            }
            self.draw_keys(canvas, &graph, motion, channel, curve);
        }
        if let Some(Gesture::Box { from, to, .. }) = self.gesture {
            canvas.rectangle(from, to, Color::SKY.faded(0.18));
        }
        graph.draw_rulers(canvas, time);
        self.draw_legend(canvas, size, motion);
        canvas.transformed(graph.matrix(), Canvas::hold_flat_sketches);
    }

    fn draw_curve(&self, canvas: &mut Canvas, graph: &Graph, motion: &Motion, channel: usize, curve: &Curve) {
        let (track, color, is_active) = (&motion.tracks[channel], Color::nth(channel), channel == self.active);
        let (start, end) = (graph.window.low.x, graph.window.low.x + graph.window.span.x);
        if is_active && matches!(curve.kind, Kind::Bezier | Kind::BSpline | Kind::Mask) {
            graph.path(canvas, curve.points(), color.faded(0.35), 1.0);
        }
        if !curve.pins.is_empty() {
            graph.path(canvas, track.raw.iter().copied(), color.faded(0.35), 1.5);
        }
        let (first, last) = (start.max(0.0), end.min(motion.source.length));
        if first < last {
            let color = if track.is_stand_in { color.faded(0.45) } else { color };
            graph.path(canvas, track.line.between(first, last), color, if is_active { 3.5 } else { 2.5 });
        }
        let is_adaptive = curve.kind == Kind::Bezier && curve.flatness.is_some();
        let is_coarse = matches!(curve.kind, Kind::FourPoint | Kind::Mask) && curve.level <= 2;
        if (is_adaptive || is_coarse) && !track.is_stand_in {
            let samples = track.raw.iter().filter(|point| (first..=last).contains(&point.x));
            for &sample in samples {
                canvas.dot(graph.pixel(sample), 5.0, Color::INK);
            }
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, graph: &Graph, motion: &Motion, channel: usize, curve: &Curve) {
        let color = Color::nth(channel);
        for (index, (place, key)) in key_places(motion, channel).zip(&curve.keys).enumerate() {
            let (pixel, is_selected) = (graph.pixel(place), self.selected.contains(&(channel, index)));
            let has_handle = is_selected || key.handle.is_some();
            if has_handle && let Some(handle) = curve.handle(index, motion.source.length) {
                let tips = [place - handle, place + handle].map(|tip| graph.pixel(tip));
                canvas.line(tips[0], tips[1], Color::INK.faded(0.6), 1.0);
                let corner = Point::repeat(3.5);
                for tip in tips {
                    canvas.rectangle(tip - corner, tip + corner, Color::INK);
                }
            }
            if graph.holds(pixel) {
                let (rim, diameter) =
                    if is_selected { (Color::hex(0xffffff), 14.0) } else { (Color::hex(0x101010), 12.0) };
                canvas.dot(pixel, diameter, rim);
                canvas.dot(pixel, 9.0, if key.dummy { DUMMY } else { color });
            }
        }
        for pin in curve.pins.iter().map(|&pin| graph.pixel(pin)) {
            for (size, color) in [(9.0, Color::INK), (6.0, color)] {
                canvas.polygon(&[Point::x(), Point::y(), -Point::x(), -Point::y()].map(|way| pin + size * way), color);
            }
        }
    }

    fn draw_legend(&self, canvas: &mut Canvas, size: Point, motion: &Motion) {
        // This is about the width of a letter in a lecture, in pixels. A film has larger type than the pane.
        let letter = if canvas.is_interactive() { 8.0 } else { 10.0 };
        let mut at = Point::new(RULERS.x + 4.0, size.y - 13.0);
        let width = |text: &str| letter * text.chars().count() as f64 + 16.0;
        let entry = |&channel: &usize| {
            let curve = motion.source.channel(channel)?;
            let kind = curve.kind.to_value().to_string();
            let text = match (motion.tracks[channel].is_stand_in, channel == self.active) {
                (true, _) => format!("{} (a stand-in)", curve.name),
                (_, true) if !curve.name.eq_ignore_ascii_case(&kind) => format!("{} ({kind})", curve.name),
                _ => curve.name.clone(),
            };
            Some((channel, text))
        };
        let mut entries: Vec<_> = self.shown.iter().filter_map(entry).collect();
        // Where room is short, the active curve leads, and the other axes of its joint drop the joint's name.
        if at.x + entries.iter().map(|(_, text)| width(text)).sum::<f64>() > size.x {
            entries.sort_by_key(|&(channel, _)| channel != self.active);
            let joint = motion.source.channel(self.active).and_then(|curve| curve.name.strip_suffix(['x', 'y', 'z']));
            for (_, text) in entries.iter_mut().filter(|(channel, _)| *channel != self.active) {
                if let Some(axis) =
                    joint.filter(|joint| joint.ends_with(' ')).and_then(|joint| text.strip_prefix(joint))
                {
                    *text = axis.to_owned();
                }
            }
        }
        for (channel, text) in entries {
            let width = width(&text);
            if at.x + width > size.x {
                break;
            }
            canvas.label(at, text, Color::nth(channel), Align::Right);
            at.x += width;
        }
    }
}

fn draw_dropped(canvas: &mut Canvas, graph: &Graph, raw: &[Point], rules: &Rules) {
    for [first, last] in attempt(|| rules.raw_shape(raw)).unwrap_or_default() {
        let with_neighbours = raw.iter().take(last.saturating_add(2)).skip(first.saturating_sub(1));
        graph.path(canvas, with_neighbours.copied(), Color::RED, 2.0);
    }
}
