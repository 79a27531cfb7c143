//! Graphs of the ghost's numbers against time, which show the correct curve behind the student's.

use super::picture::{Batch, GhostCurve, Label, Picture, Segment};
use super::{Align, Canvas, Color, Point};
use crate::ghost::Ghost;

/// The width of the band, in pixels. A correct curve runs along its middle.
const WIDTH: f32 = 10.0;
const OPACITY: f64 = 0.3;

impl Canvas {
    /// While the ghost is shown, draws one `number` of its pose over the whole recording, as a pale band.
    ///
    /// `place(time, value)` says where a sample lies. It must be linear, as a graph's axes are.
    pub fn ghost_curve<P: Point>(&mut self, number: usize, place: impl Fn(f64, f64) -> P, color: Color) {
        let [origin, later, higher] = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|(x, y)| self.place(place(x, y)));
        let (batch, color) = (self.layer.batches.len(), self.tint(color).faded(OPACITY));
        self.layer.batches.push(Batch::Segments(Vec::new()));
        self.layer.ghost_curves.push(GhostCurve {
            batch,
            number,
            axes: [origin, later - origin, higher - origin],
            color,
        });
    }
}

impl Picture {
    /// Draws the curves that the scene asked for with [`Canvas::ghost_curve`].
    pub fn add_ghost_curves(&mut self, ghost: &Ghost) {
        for layer in &mut self.layers {
            if !layer.ghost_curves.is_empty() {
                let (at, text) = ([layer.size.x as f32, 13.0], "pale: correct".into());
                layer.labels.push(Label { at, text, color: Color::MUTED, align: Align::Left });
            }
            for curve in layer.ghost_curves.drain(..) {
                if let Some(Batch::Segments(segments)) = layer.batches.get_mut(curve.batch) {
                    segments.splice(..0, curve.segments(ghost));
                }
            }
        }
    }
}

impl GhostCurve {
    fn segments(&self, ghost: &Ghost) -> Vec<Segment> {
        let [origin, second, unit] = self.axes;
        let mut points = Vec::new();
        for sample in &ghost.samples {
            if let Some(&value) = sample.pose.get(self.number) {
                points.push(<[f32; 3]>::from((origin + second * sample.row.time + unit * value).cast()));
            }
        }
        let segment = |pair: &[[f32; 3]]| Segment {
            ends: [pair[0], pair[1]],
            widths: [WIDTH; 2],
            joined: [1.0; 2],
            colors: [self.color; 2],
        };
        points.windows(2).map(segment).collect()
    }
}
