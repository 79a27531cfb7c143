//! What is done to the jelly: it is dropped, dragged and squashed.

use authoring::Grip;
use numerics::nalgebra::Rotation3;

use super::Params;
use super::shape::Shaped;
use crate::Vector3;
use crate::fem::{Floor, Motion, Tether};
use crate::mesh::signed_volume;

/// The mouse's pull is spread over this distance, since one element could not bear the whole weight (m).
const GRIP_RADIUS: f64 = 0.25;
/// The mouse pulls no harder beyond this distance (m).
const FULL_PULL_DISTANCE: f64 = 0.3;
/// The mouse's greatest pull, as an acceleration of the whole body (m/s²).
const MAX_PULL: f64 = 25.0;
/// How long a squashed body is held flat, and how long it is then kept from leaping as it swells (s).
pub const HOLD_TIME: f64 = 0.4;
pub const SWELL_TIME: f64 = 0.5;
/// The damping while it swells (1/s).
pub const SWELL_DAMPING: f64 = 100.0;

/// The body as it is let go.
pub fn dropped(shaped: &Shaped, params: &Params) -> Motion {
    // The last digit of a sine differs between machines, and a tumble would magnify it.
    let turn = Rotation3::from_axis_angle(&Vector3::z_axis(), params.tilt.to_radians())
        .matrix()
        .map(|entry| (entry * 1e9).round() / 1e9);
    let mesh = &shaped.body.mesh;
    let mut motion = Motion::at_rest(mesh.vertices.iter().map(|vertex| turn * vertex).collect());
    let lift = params.height + Floor::SKIN - shaped.lowest(&motion.positions);
    for position in &mut motion.positions {
        position.y += lift;
    }
    motion.velocities.fill(params.throw * Vector3::x());
    motion.kinetic = params.density * shaped.volume * params.throw.powi(2) / 2.0;
    let moment = |corners: [Vector3<f64>; 4]| signed_volume(&corners) * corners.iter().sum::<Vector3<f64>>().y / 4.0;
    motion.gravitational = params.density * params.gravity * mesh.corners(&motion.positions).map(moment).sum::<f64>();
    motion
}

/// Lays the body on the floor at rest, with the share `thickness` of its height. A negative share turns it inside out.
pub fn squash(shaped: &Shaped, motion: &mut Motion, thickness: f64) {
    for position in &mut motion.positions {
        position.y *= thickness;
    }
    let lift = 2.0 * Floor::SKIN - shaped.lowest(&motion.positions);
    for position in &mut motion.positions {
        position.y += lift;
    }
    motion.velocities.fill(Vector3::zeros());
    (motion.last_step, motion.kinetic, motion.iterations) = (None, 0.0, 0);
}

/// The springs by which the mouse pulls on a point of the skin for one step.
pub fn tethers(shaped: &Shaped, positions: &[Vector3<f64>], grip: Grip) -> Vec<Tether> {
    let (mesh, anchor) = (&shaped.body.mesh, &shaped.skin[grip.held]);
    let (centre, radius) = (anchor.position(&mesh.vertices), GRIP_RADIUS.max(1.5 * shaped.element_size()));
    let share = |vertex: usize| (1.0 - (mesh.vertices[vertex] - centre).norm_squared() / (radius * radius)).max(0.0);
    let elements = mesh.tetrahedra.iter().zip(mesh.corners(&mesh.vertices));
    let held_volume: f64 = elements
        .map(|(vertices, corners)| signed_volume(&corners) * vertices.map(share).iter().sum::<f64>() / 4.0)
        .sum();
    let frequency_squared = MAX_PULL / FULL_PULL_DISTANCE * shaped.volume / held_volume;
    let offset = (grip.target - anchor.position(positions)).cap_magnitude(FULL_PULL_DISTANCE);
    let tether = |vertex| Tether {
        vertex,
        goal: positions[vertex] + offset,
        frequency_squared: share(vertex) * frequency_squared,
    };
    (0..positions.len()).filter(|&vertex| share(vertex) > 0.0).map(tether).collect()
}
