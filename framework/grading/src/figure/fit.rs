//! Scales and moves a figure so that it fills the view, and draws its axes.

use authoring::draw::{tick_label, tick_spacing, ticks};
use authoring::prelude::*;

use super::{Figure, Form, View};

/// The pixels that are kept free beside a flat figure, and above and below it, for labels and the caption.
const MARGINS: [f64; 2] = [105.0, 102.0];
/// The greatest size of a matrix's cell, in pixels.
const CELL: [f64; 2] = [104.0, 52.0];
/// A wild result may widen the view by this many times the reference's size, and no more.
const MAX_WIDENING: f64 = 1.5;

/// The map from a figure's own units to those of [`Figure::camera`].
pub(super) struct Fit {
    centre: Vector3<f64>,
    pub scale: Vector3<f64>,
    /// Half the width and height of the room for a flat figure, in the camera's units.
    room: Vector2<f64>,
}

impl Fit {
    pub fn new(reference: &Figure, own: Option<&Figure>, pixels: Vector2<f64>) -> Self {
        let mut points = extremes(reference);
        let (low, high) = numerics::mesh::bounds(points.iter().copied());
        let reach = Vector3::repeat(MAX_WIDENING * (high - low).max());
        points.extend(own.into_iter().flat_map(extremes).map(|point| point.sup(&(low - reach)).inf(&(high + reach))));
        let (low, high) = numerics::mesh::bounds(points.iter().copied());
        let centre = (low + high) / 2.0;

        let room = ((pixels / 2.0 - Vector2::from(MARGINS)).sup(&(pixels / 5.0))) * 2.0 / pixels.y;
        let half = ((high - low) / 2.0).map(|half| if half > 1e-9 { half } else { 1e-9 });
        let stretch = room.component_div(&half.xy());
        let scale = match reference.view {
            View::Space => {
                let radius = points.iter().map(|point| (point - centre).norm()).fold(0.0, f64::max);
                Vector3::repeat((pixels.x / pixels.y).min(1.0) / if radius > 1e-9 { radius } else { 1.0 })
            }
            View::Plane if half.xy().max() > 1e-9 => Vector3::repeat(stretch.min()),
            View::Plane => Vector3::repeat(1.0),
            View::Graph { .. } => {
                stretch.zip_map(&half.xy(), |fit, half| if half > 1e-9 { fit } else { 1.0 }).push(0.0)
            }
            View::Table => stretch.inf(&(Vector2::from(CELL) * 2.0 / pixels.y)).push(0.0),
        };
        Self { centre, scale, room }
    }

    pub fn place(&self, point: Vector3<f64>) -> Vector3<f64> {
        (point - self.centre).component_mul(&self.scale)
    }

    pub fn matrix(&self) -> Matrix4<f64> {
        Matrix4::new_nonuniform_scaling(&self.scale) * Matrix4::new_translation(&-self.centre)
    }

    pub fn draw_axes(&self, view: View, canvas: &mut Canvas) {
        match view {
            View::Space => draw_compass(canvas),
            View::Plane => self.draw_grid(["x", "y"], canvas),
            View::Graph { across, up } => self.draw_grid([across, up], canvas),
            View::Table => {}
        }
    }

    fn draw_grid(&self, names: [&str; 2], canvas: &mut Canvas) {
        let pixel = 2.0 / canvas.size().y;
        let edge = self.room.add_scalar(30.0 * pixel);
        for (axis, name) in names.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let (centre, scale) = (self.centre[axis], self.scale[axis]);
            let spacing = tick_spacing(64.0 * pixel / scale);
            for tick in ticks(centre - edge[axis] / scale, centre + edge[axis] / scale, spacing) {
                let (mut from, mut to) = (-edge, edge);
                (from[axis], to[axis]) = ((tick - centre) * scale, (tick - centre) * scale);
                canvas.line(from, to, Color::MUTED.faded(if tick == 0.0 { 0.45 } else { 0.14 }), 1.0);
                canvas.label(from, tick_label(tick, spacing), Color::MUTED, [Align::Below, Align::Left][axis]);
            }
            let end = [Vector2::new(edge.x, -edge.y), Vector2::new(-edge.x, edge.y)][axis];
            canvas.label(end + Vector2::y() * 10.0 * pixel, name, Color::INK, [Align::Left, Align::Right][axis]);
        }
    }
}

/// The points that the view must hold.
fn extremes(figure: &Figure) -> Vec<Vector3<f64>> {
    let mut points = Vec::new();
    for mark in &figure.marks {
        let reach = match mark.form {
            Form::Ball { radius } => radius,
            Form::Cell { .. } => 0.5,
            _ => 0.0,
        };
        for point in mark.points.iter().filter(|point| point.iter().all(|part| part.is_finite())) {
            points.extend((0..3).flat_map(|axis| [reach, -reach].map(|reach| point + Vector3::ith(axis, reach))));
        }
    }
    if points.is_empty() { vec![Vector3::zeros()] } else { points }
}

/// The directions of x, y and z, in the view's lower left corner.
fn draw_compass(canvas: &mut Canvas) {
    let (camera, size) = (canvas.camera(), canvas.size());
    let origin = camera.ray(Vector2::new(60.0, size.y - 85.0), size).at(camera.distance);
    let length = 34.0 * canvas.pixel_at(origin);
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        canvas.line(origin, origin + Vector3::ith(axis, length), Color::MUTED, 1.5);
        canvas.label(origin + Vector3::ith(axis, 1.3 * length), name, Color::MUTED, Align::Centre);
    }
}
