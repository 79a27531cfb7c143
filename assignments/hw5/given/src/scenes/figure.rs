//! How both scenes draw, export and record the body.

use authoring::prelude::*;
use numerics::Mesh;

use crate::solid::{BodyWithMass, Solid};
use crate::{Quaternion, State, UnitQuaternion};

/// The body shades from blue to red along its middle axis, so that it is plain which way it faces.
pub fn draw_body(solid: &Solid, rigid_body: &BodyWithMass, state: &State, canvas: &mut Canvas) {
    let (vertices, (_, axis)) = (rigid_body.vertices(solid), rigid_body.body.principal_axes()[1]);
    let reach = rigid_body.corners(solid).iter().map(|corner| corner.dot(&axis).abs()).fold(0.0, f64::max);
    let color = |index: usize| Color::BLUE.mix(Color::RED, 0.5 + 0.5 * vertices[index].dot(&axis) / reach);
    canvas.transformed(state.frame().to_homogeneous(), |canvas| {
        canvas.pickable(0, |canvas| canvas.painted_mesh(&vertices, &solid.mesh.triangles, Surface::Faceted, color));
    });
    draw_edges(solid, &vertices, state, Color::INK.faded(0.8), canvas);
}

pub fn draw_edges(solid: &Solid, vertices: &[Vector3<f64>], state: &State, color: Color, canvas: &mut Canvas) {
    canvas.transformed(state.frame().to_homogeneous(), |canvas| {
        for &[a, b] in solid.creases.iter() {
            canvas.line(vertices[a], vertices[b], color, 1.5);
        }
    });
}

pub fn named_arrow(canvas: &mut Canvas, from: Vector3<f64>, vector: Vector3<f64>, name: &str, color: Color) {
    canvas.arrow(from, vector, color);
    canvas.label(from + vector, name, color, Align::Above);
}

pub fn mesh(solid: &Solid, rigid_body: &BodyWithMass, state: &State) -> Mesh {
    let vertices = rigid_body.vertices(solid).into_iter().map(|vertex| state.place(vertex)).collect();
    Mesh { vertices, triangles: solid.mesh.triangles.clone() }
}

pub fn ghost(state: &State) -> Vec<f64> {
    state.position.iter().chain(&state.orientation.coords).copied().collect()
}

pub fn draw_ghost(ghost: &[f64], solid: &Solid, canvas: &mut Canvas) {
    let &[x, y, z, i, j, k, w] = ghost else { return };
    let state = State::at_rest(Vector3::new(x, y, z), UnitQuaternion::new_normalize(Quaternion::new(w, i, j, k)));
    canvas.transformed(state.frame().to_homogeneous(), |canvas| {
        canvas.mesh(&solid.mesh.vertices, &solid.mesh.triangles, Surface::Faceted, Color::INK);
    });
    draw_edges(solid, &solid.mesh.vertices, &state, Color::INK, canvas);
}
