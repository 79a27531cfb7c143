//! How the scenes draw, export and record their bodies.

use authoring::prelude::*;
use authoring::{ColorMap, ColorScale};
use numerics::Mesh;

use crate::engine::{Solid, World};
use crate::nalgebra::Quaternion;
use crate::{Shape, UnitQuaternion};

pub const STEEL: Color = Color::hex(0xb8c0cc);
pub const STONE: Color = Color::hex(0x6b7280);
const ASLEEP: Color = Color::hex(0x56637a);
/// A ghost of more bodies than this shows only some of them, to leave room for enough frames.
const MAX_GHOSTS: usize = 112;
/// The faces of a box, as indices of its corners.
const BOX_FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// A lighter or darker `color`, so that neighbours can be told apart.
pub fn shade(color: Color, index: usize) -> Color {
    color.mix(Color::hex(0x20160c), (index as f64 * 0.618).fract() * 0.42)
}

pub fn draw_solid(solid: &Solid, color: Color, canvas: &mut Canvas) {
    match &solid.shape {
        Shape::Sphere(sphere) => canvas.ball(sphere.centre, sphere.radius, color),
        Shape::Cuboid(cuboid) => {
            let matrix = solid.frame().to_homogeneous().prepend_nonuniform_scaling(&cuboid.half_size);
            canvas.solid(authoring::Shape::Cube, matrix, color);
        }
    }
}

/// Draws the floor, and each other body that has a colour. One that sleeps is greyer.
pub fn draw_bodies(world: &World, color_of: &dyn Fn(usize) -> Option<Color>, canvas: &mut Canvas) {
    canvas.ground(0.0, 1.0);
    for (index, solid) in world.solids.iter().enumerate().skip(1) {
        let Some(color) = color_of(index) else { continue };
        if solid.is_fixed() {
            draw_solid(solid, color, canvas);
        } else {
            let color = if solid.is_asleep { color.mix(ASLEEP, 0.62) } else { color };
            canvas.pickable(index, |canvas| draw_solid(solid, color, canvas));
        }
    }
}

/// Slides a point along the line of sight. It looks the same, but is no longer hidden inside its body.
fn brought_forward(point: Vector3<f64>, distance: f64, canvas: &Canvas) -> Vector3<f64> {
    point + (canvas.camera().eye() - point).cap_magnitude(distance)
}

/// Draws each contact force as a bar along it, brought `forward` by that far. The legend runs to `most` times `weight`.
pub fn draw_forces(world: &World, weight: f64, most: f64, length: f64, forward: f64, canvas: &mut Canvas) {
    let legend = ColorScale::new(ColorMap::Viridis, 0.0, most);
    for load in world.loads() {
        let (size, Some(way)) = (load.force.norm() / weight, load.force.try_normalize(0.0)) else { continue };
        let [from, to] = [-0.5, 0.5].map(|end| brought_forward(load.point + way * (end * length), forward, canvas));
        canvas.line(from, to, legend.color_of(size), 2.0 + 7.0 * (size / most).min(1.0));
    }
    canvas.legend(legend, "Force (block weights)");
}

/// One mesh of all the `solids`. Each box has eight vertices, in the order of its corners.
pub fn mesh<'a>(solids: impl Iterator<Item = &'a Solid>) -> Mesh {
    let (mut mesh, (ball, _)) = (Mesh::default(), authoring::Shape::Sphere.mesh(16));
    for solid in solids {
        let first = mesh.vertices.len();
        match &solid.shape {
            Shape::Sphere(sphere) => {
                let place = |vertex| sphere.centre + solid.orientation * vertex * sphere.radius;
                mesh.vertices.extend(ball.vertices.iter().map(place));
                mesh.triangles.extend(ball.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
            }
            Shape::Cuboid(cuboid) => {
                mesh.vertices.extend(cuboid.corners());
                let faces = BOX_FACES.iter().map(|face| face.map(|index| first + index));
                mesh.triangles.extend(faces.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
            }
        }
    }
    mesh
}

fn ghostly(solids: &[Solid]) -> impl Iterator<Item = &Solid> {
    let movable = solids.iter().filter(|solid| !solid.is_fixed());
    movable.clone().step_by(movable.count().div_ceil(MAX_GHOSTS).max(1))
}

pub fn ghost(solids: &[Solid]) -> Vec<f64> {
    let numbers = |solid: &Solid| [solid.centre().as_slice(), solid.orientation.coords.as_slice()].concat();
    // A picture shows no less than a millimetre, and the recording is much shorter without it.
    ghostly(solids).flat_map(numbers).map(|number| (number * 1e3).round() / 1e3 + 0.0).collect()
}

/// Draws the shapes of `solids` at the recorded poses.
pub fn draw_ghost(ghost: &[f64], solids: &[Solid], canvas: &mut Canvas) {
    canvas.ground(0.0, 1.0);
    for (solid, &[x, y, z, i, j, k, w]) in ghostly(solids).zip(ghost.as_chunks().0) {
        let mut solid = solid.clone();
        solid.set_pose(Vector3::new(x, y, z), UnitQuaternion::new_normalize(Quaternion::new(w, i, j, k)));
        // A little smaller, it does not flicker through a body that is in the same place.
        if let Shape::Cuboid(cuboid) = &mut solid.shape {
            cuboid.half_size *= 0.97;
        }
        draw_solid(&solid, Color::INK, canvas);
    }
}
