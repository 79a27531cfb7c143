//! How both scenes draw, export and record the body.

use authoring::prelude::*;
use numerics::Mesh;

use crate::solid::{BodyWithMass, Solid};
use crate::{Quaternion, State, UnitQuaternion};

/// The colours of the faces that look along −x and +x, −y and +y, and −z and +z.
const FACE_COLORS: [[Color; 2]; 3] =
    [[Color::hex(0xf1e4c3), Color::PINK], [Color::BLUE, Color::SKY], [Color::RED, Color::ORANGE]];
/// A body that is smaller or thinner than this many pixels needs help to be seen.
const MIN_PIXELS: f64 = 8.0;

pub fn draw_body(solid: &Solid, rigid_body: &BodyWithMass, state: &State, canvas: &mut Canvas) {
    canvas.pickable(0, |canvas| draw_surface(solid, &rigid_body.vertices(solid), state, canvas));
    if is_tiny(rigid_body, state, canvas) {
        let radius = 2.0 * MIN_PIXELS * canvas.pixel_at(state.position);
        canvas.circle(state.position, canvas.camera().axes()[2], radius, Color::SKY, 2.5);
    }
}

pub fn is_tiny(rigid_body: &BodyWithMass, state: &State, canvas: &Canvas) -> bool {
    rigid_body.radius < MIN_PIXELS * canvas.pixel_at(state.position)
}

/// A body of boxes has a colour for each way that a face looks, and any other has two halves. Both show it turning.
fn draw_surface(solid: &Solid, vertices: &[Vector3<f64>], state: &State, canvas: &mut Canvas) {
    let triangles = &solid.mesh.triangles;
    let face_color = |&[a, b, c]: &[usize; 3]| {
        let normal = (vertices[b] - vertices[a]).cross(&(vertices[c] - vertices[a]));
        let axis = normal.iamax();
        (normal.amax() >= 0.999 * normal.norm()).then(|| FACE_COLORS[axis][usize::from(normal[axis] > 0.0)])
    };
    let half_color = |triangle: &[usize; 3]| {
        if triangle.iter().map(|&corner| vertices[corner].x).sum::<f64>() > 0.0 { Color::ORANGE } else { Color::SKY }
    };
    let faces = triangles.iter().map(face_color).collect::<Option<Vec<_>>>();
    let is_rounded = faces.is_none() && 10 * solid.creases.len() < triangles.len();
    let colors = faces.unwrap_or_else(|| triangles.iter().map(half_color).collect());
    canvas.transformed(state.frame().to_homogeneous(), |canvas| {
        let surface = if is_rounded { Surface::Smooth } else { Surface::Faceted };
        canvas.patterned_mesh(vertices, triangles, surface, |triangle| colors[triangle]);
    });

    // Dark edges would be all that could be seen of a thin body.
    let (low, high) = numerics::mesh::bounds(triangles.as_flattened().iter().map(|&corner| vertices[corner]));
    if (high - low).min() < MIN_PIXELS * canvas.pixel_at(state.position) {
        draw_edges(solid, vertices, state, Color::ORANGE, 2.5, canvas);
    } else if !is_rounded {
        draw_edges(solid, vertices, state, Color::hex(0x16202e).faded(0.7), 1.5, canvas);
    }
}

pub fn draw_edges(
    solid: &Solid,
    vertices: &[Vector3<f64>],
    state: &State,
    color: Color,
    width: f64,
    canvas: &mut Canvas,
) {
    canvas.transformed(state.frame().to_homogeneous(), |canvas| {
        for &[a, b] in solid.creases.iter() {
            canvas.line(vertices[a], vertices[b], color, width);
        }
    });
}

/// An arrow that is as thick as suits a body of this `radius`.
pub fn named_arrow(
    canvas: &mut Canvas,
    from: Vector3<f64>,
    vector: Vector3<f64>,
    radius: f64,
    name: &str,
    color: Color,
) {
    // A solid keeps its colour on a light background, where white would be lost.
    canvas.solid_arrow(from, vector, 0.015 * radius, if color == Color::INK { Color::MUTED } else { color });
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
    draw_surface(solid, &solid.mesh.vertices, &state, canvas);
}
