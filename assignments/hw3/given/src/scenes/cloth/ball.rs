//! Contact between the ball and the faces of the sheet.
//!
//! The particle library keeps the particles out of the ball. Where the cells are wide or the ball is small, it would
//! still come through between them.

use numerics::nalgebra::Vector3;
use particles::{Contact, Element};

use super::{FRICTION, THICKNESS};

pub const CENTRE: Vector3<f64> = Vector3::new(0.15, 1.7, 0.1);
/// A smaller ball is met as if it had this radius, since it would need very short substeps (m).
const MIN_RADIUS: f64 = 0.04;
/// Moving one face out can tip its neighbour in, so the faces are visited up to this many times.
const MAX_SWEEPS: usize = 8;

/// How near a face may come to the centre. It is nearer than a particle may, so a fine sheet rests on its particles.
fn clearance(radius: f64) -> f64 {
    radius.max(MIN_RADIUS) + THICKNESS / 2.0
}

/// Whether the faces stay clear even with their threads twice as long. They then need looking at only once a step.
pub fn rests_on_particles(spacing: f64, radius: f64) -> bool {
    (radius + THICKNESS).powi(2) - 2.0 * spacing * spacing > clearance(radius).powi(2)
}

/// How many substeps it takes for no face to get past the centre in one of them, and be pushed out on the far side.
pub fn substeps(sheet: &[Element], radius: f64, dt: f64) -> f64 {
    /// A sheet at rest can gain about this much speed within a step (m/s).
    const MIN_SPEED: f64 = 5.0;
    let fastest = sheet.iter().map(|element| element.state.velocity.norm_squared()).fold(0.0, f64::max).sqrt();
    (fastest.max(MIN_SPEED) * dt / (0.5 * clearance(radius))).ceil()
}

pub fn keep_faces_out(sheet: &mut [Element], side: usize, radius: f64) {
    let clearance = clearance(radius);
    for _ in 0..MAX_SWEEPS {
        let mut has_moved = false;
        for corner in cells_within_reach(sheet, side, clearance) {
            for face in [[corner, corner + side, corner + side + 1], [corner, corner + side + 1, corner + 1]] {
                has_moved |= push_out(sheet, face, clearance);
            }
        }
        if !has_moved {
            break;
        }
    }
}

/// The first corner of each cell that may be within `clearance` of the centre.
fn cells_within_reach(sheet: &[Element], side: usize, clearance: f64) -> Vec<usize> {
    let squares: Vec<_> = sheet.iter().map(|element| (element.state.position - CENTRE).norm_squared()).collect();
    let mut cells = Vec::new();
    for row in 0..side - 1 {
        for a in row * side..(row + 1) * side - 1 {
            let (b, c, d) = (a + 1, a + side, a + side + 1);
            let from_first = |other: usize| (sheet[other].state.position - sheet[a].state.position).norm_squared();
            // A face's squared distance falls short of its nearest corner's by less than the squares of two edges.
            let sag = from_first(b) + from_first(c) + from_first(d);
            if squares[a].min(squares[b]).min(squares[c]).min(squares[d]) - sag < clearance * clearance {
                cells.push(a);
            }
        }
    }
    cells
}

/// Moves a face's nearest point out to the `clearance`, and stops it from going in. Returns whether it had to.
fn push_out(sheet: &mut [Element], face: [usize; 3], clearance: f64) -> bool {
    let corners = face.map(|corner| sheet[corner].state.position - CENTRE);
    let weights = nearest_to_origin(corners);
    let blend =
        |vectors: [Vector3<f64>; 3]| vectors[0] * weights[0] + vectors[1] * weights[1] + vectors[2] * weights[2];
    let nearest = blend(corners);
    let depth = clearance - nearest.norm();
    let shares = Vector3::from_fn(|corner, _| if sheet[face[corner]].fixed.pinned { 0.0 } else { weights[corner] });
    // A point that lies close to a pin cannot be moved.
    if depth <= 1e-6 || shares.norm_squared() < 0.01 {
        return false;
    }
    let (normal, mass) = (nearest.try_normalize(0.0).unwrap_or_else(Vector3::y), shares.norm_squared().recip());
    let contact = Contact { normal, velocity: Vector3::zeros(), restitution: 0.0, friction: FRICTION };
    let impulse = contact.impulse(blend(face.map(|corner| sheet[corner].state.velocity)), mass);
    for (corner, &share) in face.into_iter().zip(&shares) {
        sheet[corner].state.position += normal * (depth * mass * share);
        sheet[corner].state.velocity += impulse * share;
    }
    true
}

/// The barycentric coordinates of the point of a triangle that is nearest to the origin.
fn nearest_to_origin(corners @ [a, b, c]: [Vector3<f64>; 3]) -> Vector3<f64> {
    let normal = (b - a).cross(&(c - a));
    let areas = Vector3::new(b.cross(&c).dot(&normal), c.cross(&a).dot(&normal), a.cross(&b).dot(&normal));
    if areas.min() > 0.0 {
        return areas / areas.sum();
    }
    let (mut best, mut weights) = (f64::MAX, Vector3::x());
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let edge = corners[to] - corners[from];
        let share = (-corners[from].dot(&edge) / edge.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let distance_squared = (corners[from] + edge * share).norm_squared();
        if distance_squared < best {
            best = distance_squared;
            weights = Vector3::ith(from, 1.0 - share) + Vector3::ith(to, share);
        }
    }
    weights
}
