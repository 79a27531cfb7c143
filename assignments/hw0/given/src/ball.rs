//! Draws the ball, as a mesh whose points the student's rule can move.

use authoring::RuleTable;
use authoring::prelude::*;

use crate::Rules;

pub const RADIUS: f64 = 0.45;
pub const COLOR: Color = Color::SKY;
const SIDES: usize = 32;

pub fn centre(foot: Vector3<f64>) -> Vector3<f64> {
    foot + RADIUS * Vector3::y()
}

/// The ball whose lowest point is `foot`, at `factor` times its height.
pub fn draw(canvas: &mut Canvas, rules: &Rules, foot: Vector3<f64>, factor: f64) {
    let (mut mesh, _) = Shape::Sphere.mesh(SIDES);
    for vertex in mesh.vertices.iter_mut() {
        *vertex = centre(foot) + RADIUS * *vertex;
    }
    authoring::attempt(|| {
        Rules::in_one_call("squash", rules.squash, |squash| {
            squash(&mut mesh.vertices, foot, factor);
            mesh.vertices.iter().sum::<Vector3<f64>>()
        })
    });
    canvas.mesh(&mesh.vertices, &mesh.triangles, Surface::Smooth, COLOR);
}
