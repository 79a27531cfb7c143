//! Between times and values on the one hand, and the pane's pixels on the other.

use authoring::draw::{tick_label, tick_spacing, ticks};
use authoring::{Align, Canvas, Color};
use numerics::nalgebra::{Matrix4, Vector2};
use serde::{Deserialize, Serialize};

use super::key_places;
use crate::Point;
use crate::motion::Motion;

/// The width of the value ruler and the height of the time ruler, in pixels.
pub const RULERS: Vector2<f64> = Vector2::new(54.0, 24.0);
/// The graph is drawn in pure greys, which a lecture's light theme inverts.
const PAPER: Color = Color::hex(0x171717);
pub const RULER: Color = Color::hex(0x262626);

/// The times and values in view.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Window {
    pub low: Point,
    pub span: Vector2<f64>,
}

impl Window {
    /// The whole animation, and every value that `channels` take, and some `more`.
    pub fn around(motion: &Motion, channels: &[usize], more: &[f64]) -> Self {
        let length = motion.source.length;
        let points =
            |&channel: &usize| motion.tracks[channel].line.between(0.0, length).chain(key_places(motion, channel));
        let all = channels.iter().flat_map(points).chain(more.iter().map(|&value| Point::new(0.0, value)));
        let (low, high) = numerics::mesh::bounds(all.map(|point| point.push(0.0)));
        let size = low.y.abs().max(high.y.abs());
        let height = if high.y - low.y > 1e-6 * size { high.y - low.y } else { size.max(2.0) }.max(1e-9);
        let low = Point::new(-0.025 * length, (low.y + high.y) / 2.0 - 0.6 * height);
        Self { low, span: Vector2::new(1.05 * length, 1.3 * height) }
    }

    /// Magnifies each axis by its factor, and keeps `anchor` where it is.
    pub fn zoomed(self, anchor: Point, factors: Vector2<f64>) -> Self {
        let span =
            self.span.component_div(&factors).zip_map(&anchor, |span, at| span.clamp(1e-9 * (1.0 + at.abs()), 1e11));
        Self { low: anchor - (anchor - self.low).component_mul(&span).component_div(&self.span), span }
    }
}

pub struct Graph {
    pub window: Window,
    /// The size of the whole pane, in pixels.
    pub size: Vector2<f64>,
    /// How many pixels make a second, and a unit of value.
    pub scale: Vector2<f64>,
    /// Whether its values are ruled. A dope sheet has only times.
    pub has_values: bool,
}

impl Graph {
    pub fn new(window: Window, size: Vector2<f64>) -> Self {
        Self {
            window,
            size,
            has_values: true,
            scale: (size - RULERS).map(|room| room.max(1.0)).component_div(&window.span),
        }
    }

    /// A point far out of view is brought nearer along its line from the pane, so that the renderer's numbers hold it.
    pub fn pixel(&self, point: Point) -> Vector2<f64> {
        RULERS + (point - self.window.low).component_mul(&self.scale).cap_magnitude(1e6)
    }

    /// The same, however far out of view the point is.
    pub fn exact_pixel(&self, point: Point) -> Vector2<f64> {
        RULERS + (point - self.window.low).component_mul(&self.scale)
    }

    /// The transform from times and values to pixels.
    pub fn matrix(&self) -> Matrix4<f64> {
        let origin = RULERS - self.window.low.component_mul(&self.scale);
        Matrix4::new_nonuniform_scaling(&self.scale.push(1.0)).append_translation(&origin.push(0.0))
    }

    pub fn point(&self, pixel: Vector2<f64>) -> Point {
        self.window.low + (pixel - RULERS).component_div(&self.scale)
    }

    pub fn holds(&self, pixel: Vector2<f64>) -> bool {
        pixel >= RULERS && pixel <= self.size
    }

    /// Draws a path. In one column of pixels only the highest and the lowest point can be seen, so only they are sent.
    pub fn path(&self, canvas: &mut Canvas, points: impl IntoIterator<Item = Point>, color: Color, width: f64) {
        let pixels: Vec<_> = points.into_iter().map(|point| self.pixel(point)).collect();
        let extremes = |column: &[Vector2<f64>]| {
            let by_height = |a: &usize, b: &usize| column[*a].y.total_cmp(&column[*b].y);
            let mut ends = [(0..column.len()).min_by(by_height), (0..column.len()).max_by(by_height)];
            ends.sort();
            ends.map(|index| column[index.unwrap_or(0)])
        };
        let mut seen: Vec<_> = pixels.chunk_by(|a, b| a.x.floor() == b.x.floor()).flat_map(extremes).collect();
        seen.dedup();
        canvas.polyline(seen, color, width);
    }

    /// The paper is lighter over the animation's `length`.
    pub fn draw_paper(&self, canvas: &mut Canvas, length: f64) {
        let [start, end] = [0.0, length].map(|time| self.across(time).clamp(0.0, self.size.x));
        canvas.rectangle([0.0, 0.0], self.size, PAPER.mix(Color::hex(0), 0.35));
        canvas.rectangle([start, 0.0], [end, self.size.y], PAPER);
        let shade = |label: &str| Color::MUTED.faded(if label == "0" { 0.45 } else { 0.14 });
        for (x, label) in self.ticks(0) {
            canvas.line([x, 0.0], [x, self.size.y], shade(&label), 1.0);
        }
        for (y, label) in self.ticks(1) {
            canvas.line([0.0, y], [self.size.x, y], shade(&label), 1.0);
        }
    }

    /// The rulers cover whatever has been drawn outside the graph.
    pub fn draw_rulers(&self, canvas: &mut Canvas, time: f64) {
        let cursor = self.across(time);
        canvas.line([cursor, 0.0], [cursor, self.size.y], Color::INK.faded(0.7), 1.5);
        canvas.rectangle([0.0, 0.0], [self.size.x, RULERS.y], RULER);
        canvas
            .polygon(&[[cursor, RULERS.y], [cursor - 6.0, RULERS.y - 7.0], [cursor + 6.0, RULERS.y - 7.0]], Color::INK);
        canvas.rectangle([0.0, 0.0], [RULERS.x, self.size.y], RULER);
        canvas.label([RULERS.x / 2.0 - 2.0, 10.0], "t (s)", Color::MUTED, Align::Centre);
        for (x, label) in self.ticks(0).filter(|(x, _)| (RULERS.x + 6.0..self.size.x - 8.0).contains(x)) {
            canvas.label([x, 10.0], label, Color::MUTED, Align::Centre);
        }
        for (y, label) in self.ticks(1).filter(|(y, _)| (RULERS.y + 6.0..self.size.y - 8.0).contains(y)) {
            canvas.label([RULERS.x, y], label, Color::MUTED, Align::Left);
        }
    }

    pub fn across(&self, time: f64) -> f64 {
        self.pixel(Point::new(time, self.window.low.y)).x
    }

    /// Each tick's pixel along the axis, and its label.
    fn ticks(&self, axis: usize) -> impl Iterator<Item = (f64, String)> {
        let (low, scale) = (self.window.low[axis], self.scale[axis]);
        let spacing = tick_spacing([60.0, 32.0][axis] / scale);
        ticks(low, low + self.window.span[axis], spacing)
            .filter(move |_| axis == 0 || self.has_values)
            .map(move |tick| (RULERS[axis] + (tick - low) * scale, tick_label(tick, spacing)))
    }
}
