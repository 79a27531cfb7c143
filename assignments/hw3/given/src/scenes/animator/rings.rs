//! The rotation handle: a ring around the picked joint for each control that turns it.

use std::f64::consts::TAU;

use authoring::prelude::*;
use numerics::Ray;
use numerics::nalgebra::UnitQuaternion;

use crate::model::{Model, carry_vector};

/// The radius of the outermost ring, in pixels.
const RADIUS: f64 = 62.0;
/// Rings are drawn at this share of their distance from the eye. They look the same there, and no part hides them.
const NEARNESS: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Ring {
    pub control: usize,
    centre: Vector3<f64>,
    /// A rise in the control turns the joint counterclockwise about this unit vector.
    axis: Vector3<f64>,
}

/// The rings of a joint, as a gimbal: each is carried by those before it.
pub fn of(model: &Model, joint: usize, values: &[f64], frames: &[Matrix4<f64>]) -> Vec<Ring> {
    let Some(own) = model.joints.get(joint) else { return Vec::new() };
    let parent = own.bone.parent.map_or(Matrix4::identity(), |parent| frames[parent]);
    let mut rotation = UnitQuaternion::new_unchecked(own.bone.rotation);
    let ring = |(control, axis): (usize, Vector3<f64>)| {
        let in_world = carry_vector(&parent, rotation * axis) * parent.determinant().signum();
        rotation *= UnitQuaternion::new(values[control].to_radians() * axis);
        Ring { control, centre: frames[joint].column(3).xyz(), axis: in_world.try_normalize(0.0).unwrap_or(axis) }
    };
    own.turns().map(ring).collect()
}

/// Each ring has the colour of its curve, and is pickable under `first_id` plus its index.
///
/// None is pickable where the model was `clicked`: the rings appear after that click, and would steal the next drag.
pub fn draw(canvas: &mut Canvas, rings: &[Ring], first_id: usize, held: Option<usize>, clicked: Option<Vector3<f64>>) {
    let eye = canvas.camera().eye();
    let gives_way = canvas.cursor().zip(clicked).is_some_and(|(ray, at)| ray.gap_to(at) < 6.0 * canvas.pixel_at(at));
    for (index, ring) in rings.iter().enumerate() {
        let radius = (RADIUS - 8.0 * index.min(4) as f64) * canvas.pixel_at(ring.centre);
        let across = ring.axis.cross(&Vector3::ith(ring.axis.iamin(), 1.0)).normalize() * radius;
        let point = |step: u32| {
            let (sin, cos) = (TAU * f64::from(step) / 48.0).sin_cos();
            eye.lerp(&(ring.centre + across * cos + ring.axis.cross(&across) * sin), NEARNESS)
        };
        // A ring swells under the cursor, to warn that a press will take it rather than the part behind.
        let is_near = |ray: Ray| (0..48).map(point).any(|at| ray.gap_to(at) < 9.0 * canvas.pixel_at(at));
        let is_live =
            held.map_or_else(|| !gives_way && canvas.cursor().is_some_and(is_near), |held| held == ring.control);
        let width = if is_live { 5.0 } else { 2.5 };
        let draw = |canvas: &mut Canvas| canvas.polyline((0..=48).map(point), Color::nth(ring.control), width);
        if radius > 0.0 {
            if gives_way { draw(canvas) } else { canvas.pickable(first_id + index, draw) }
        }
    }
}

impl Ring {
    /// The point of the true ring that a press on its picture takes hold of.
    pub fn grip(&self, drawn: Vector3<f64>, pointer: &Pointer) -> Vector3<f64> {
        let on_ring = pointer.ray.origin.lerp(&drawn, NEARNESS.recip());
        self.under(on_ring, pointer)
    }

    /// The degrees by which the cursor has turned the ring since it was at `held`, and where it is now.
    pub fn follow(&self, held: Vector3<f64>, pointer: &Pointer) -> (f64, Vector3<f64>) {
        let now = self.under(held, pointer);
        let (from, to) = (held - self.centre, now - self.centre);
        if self.faces(pointer) {
            return (self.axis.dot(&from.cross(&to)).atan2(from.dot(&to)).to_degrees(), now);
        }
        // Seen edge-on, a ring is rolled by its near side, as a wheel is.
        let along = pointer.forward.cross(&self.axis).normalize();
        (((now - held).dot(&along) / (RADIUS * pointer.pixel)).to_degrees(), now)
    }

    fn faces(&self, pointer: &Pointer) -> bool {
        (self.centre - pointer.ray.origin).normalize().dot(&self.axis).abs() > 0.3
    }

    fn under(&self, near: Vector3<f64>, pointer: &Pointer) -> Vector3<f64> {
        match self.faces(pointer) {
            true => pointer.ray.hit_plane(self.centre, self.axis).map_or(near, |distance| pointer.ray.at(distance)),
            false => pointer.at_depth_of(near),
        }
    }
}
