//! Dragging one vertex of an elastic figure.

use authoring::prelude::*;
use authoring::{Grip, MouseDrag};

use super::figure::Figure;
use crate::Face;
use crate::nalgebra::Matrix2;

/// How fast an unguarded vertex follows the mouse, in lengths of its shortest edge per unit of time. Waves cross about
/// one edge in that time, so a much faster vertex would overrun its neighbours.
const DRAG_SPEED: f64 = 0.15;
/// The share of its rest area that the guard leaves each triangle.
const MIN_AREA_RATIO: f64 = 0.6;

#[derive(Default, Serialize, Deserialize)]
pub struct VertexDrag(MouseDrag);

/// The vertex that the mouse holds, and where the mouse is.
#[derive(Clone, Copy)]
pub struct HeldVertex {
    pub vertex: usize,
    pub mouse: Vector2<f64>,
}

impl VertexDrag {
    /// A press on the figure takes its nearest vertex. Returns whether the event was part of a drag.
    pub fn pointer(&mut self, pointer: &Pointer, positions: &[Vector2<f64>]) -> bool {
        let grab = |_| {
            let distance = |vertex: &usize| (positions[*vertex] - pointer.flat()).norm();
            let held = (0..positions.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(Grip { held, target: positions[held].push(0.0) })
        };
        self.0.update(pointer, grab).is_used()
    }

    pub fn held(&self) -> Option<HeldVertex> {
        self.0.grip().map(|grip| HeldVertex { vertex: grip.held, mouse: grip.target.xy() })
    }
}

impl HeldVertex {
    /// Where an unguarded drag takes the vertex in `dt`.
    pub fn follow(&self, figure: &Figure, positions: &[Vector2<f64>], dt: f64) -> Vector2<f64> {
        let (rest, from) = (&figure.body.rest, positions[self.vertex]);
        let edges = figure.edges.iter().filter(|edge| edge.contains(&self.vertex));
        let shortest = edges.map(|&[a, b]| (rest[a] - rest[b]).norm()).fold(f64::MAX, f64::min);
        from + (self.mouse - from).cap_magnitude(DRAG_SPEED * shortest * dt)
    }

    pub fn draw(&self, positions: &[Vector2<f64>], canvas: &mut Canvas) {
        canvas.line(positions[self.vertex], self.mouse, Color::YELLOW, 1.5);
        canvas.dot(positions[self.vertex], 11.0, Color::YELLOW);
    }

    /// The triangles around the vertex, whichever way the file winds them.
    pub fn faces(&self, figure: &Figure, positions: &[Vector2<f64>]) -> Vec<Face> {
        let rest = &figure.body.rest;
        let face = |triangle: &[usize; 3]| {
            let corner = triangle.iter().position(|&corner| corner == self.vertex)?;
            let [a, b] = [1, 2].map(|ahead| triangle[(corner + ahead) % 3]);
            let area = Matrix2::from_columns(&[a, b].map(|end| rest[end] - rest[self.vertex])).determinant() / 2.0;
            let [a, b] = if area > 0.0 { [a, b] } else { [b, a] };
            Some(Face { a: positions[a], b: positions[b], least_area: MIN_AREA_RATIO * area.abs() })
        };
        figure.body.triangles.iter().filter_map(face).collect()
    }
}
