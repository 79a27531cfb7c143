//! Turns the axis that best separates two boxes into points of contact.

use super::FAST;
use crate::{Cuboid, Separation, Touch, Vector3};

/// An axis counts as a face's normal if the cosine between them is greater than this: about 6°.
const FACING: f64 = 0.995;
/// A corner may stick out of a face by this much and be kept, so that equal boxes meet at their corners (m).
const OVERHANG: f64 = 2e-4;
/// A point that is nearer than this to another adds nothing to it (m).
const CROWDED: f64 = 0.03;
/// Four points hold a face as well as eight do.
pub const MAX_POINTS: usize = 4;

/// A convex polygon. Clipping a rectangle by another leaves at most eight corners.
#[derive(Clone, Copy, Default)]
struct Polygon {
    corners: [Vector3<f64>; 8],
    count: usize,
}

/// Adds the points at which the boxes are nearer than `margin`. Each normal is from a to b.
pub fn box_points(a: &Cuboid, b: &Cuboid, separation: Separation, margin: f64, found: &mut Vec<Touch>) {
    let (from_a, from_b) = (a.resolve(separation.normal), b.resolve(-separation.normal));
    let (facing_a, facing_b) = (from_a.amax(), from_b.amax());
    let facing = facing_a.max(facing_b);
    // A fast box may tip or slide off the place where two edges cross, so it needs the corners of its face as well.
    if facing >= FACING || margin - separation.gap > FAST {
        if facing_a + 1e-9 >= facing_b {
            face_points(a, from_a, b, margin, found);
        } else {
            face_points(b, from_b, a, margin, found);
            found.iter_mut().for_each(|touch| touch.normal = -touch.normal);
        }
    }
    if facing < FACING {
        let crossing = edge_point([(a, from_a), (b, from_b)], separation);
        found.retain(|touch| (touch.point - crossing.point).cross(&crossing.normal).norm_squared() > CROWDED * CROWDED);
        found.sort_by(|first, second| first.gap.total_cmp(&second.gap));
        found.truncate(MAX_POINTS - 1);
        for touch in found.iter_mut() {
            (touch.normal, touch.gap) = (crossing.normal, (touch.gap / facing).max(crossing.gap));
        }
        found.push(crossing);
    }
}

/// Where two edges cross. Each box comes with the way to the other, in its own axes.
fn edge_point(boxes: [(&Cuboid, Vector3<f64>); 2], Separation { normal, gap }: Separation) -> Touch {
    let [(middle_a, along_a, half_a), (middle_b, along_b, _)] = boxes.map(|(cuboid, outward)| {
        let axis = outward.iamin();
        let mut middle = cuboid.half_size.zip_map(&outward, f64::copysign);
        middle[axis] = 0.0;
        (cuboid.place(middle), cuboid.axes[axis], cuboid.half_size[axis])
    });
    let (offset, cosine) = (middle_b - middle_a, along_a.dot(&along_b));
    let crossing = offset.dot(&(along_a - along_b * cosine)) / (1.0 - cosine * cosine).max(1e-12);
    Touch { point: middle_a + along_a * crossing.clamp(-half_a, half_a) + normal * (gap / 2.0), normal, gap }
}

/// Clips the nearest face of `incident` to the face of `reference` that looks `outward`, in its own axes.
fn face_points(reference: &Cuboid, outward: Vector3<f64>, incident: &Cuboid, margin: f64, found: &mut Vec<Touch>) {
    let axis = outward.iamax();
    let (side, half_size) = (outward[axis].signum(), reference.half_size);
    let normal = reference.axes[axis] * side;
    let gap_of = |corner: &Vector3<f64>| side * corner[axis] - half_size[axis];

    let mut polygon = nearest_face(incident, normal, reference);
    for across in [(axis + 1) % 3, (axis + 2) % 3] {
        for sign in [1.0, -1.0] {
            polygon.clip(|corner| sign * corner[across] - half_size[across] - OVERHANG);
        }
    }
    let mut near = Polygon::default();
    polygon.corners().iter().filter(|corner| gap_of(corner) < margin).for_each(|&corner| near.push(corner));
    if near.count > MAX_POINTS {
        near = near.widest_four(axis, gap_of);
    }
    for corner in near.corners() {
        let gap = gap_of(corner);
        found.push(Touch { point: reference.place(*corner) - normal * (gap / 2.0), normal, gap });
    }
}

/// The face of `cuboid` that looks most against `normal`, in the coordinates of `frame`.
fn nearest_face(cuboid: &Cuboid, normal: Vector3<f64>, frame: &Cuboid) -> Polygon {
    let leaning = cuboid.resolve(normal);
    let axis = leaning.iamax();
    let [out, u, v] = [axis, (axis + 1) % 3, (axis + 2) % 3].map(|i| cuboid.axes[i] * cuboid.half_size[i]);
    let middle = frame.resolve(cuboid.centre - frame.centre - out * leaning[axis].signum());
    let (u, v) = (frame.resolve(u), frame.resolve(v));
    let mut face = Polygon::default();
    [u + v, v - u, -u - v, u - v].into_iter().for_each(|offset| face.push(middle + offset));
    face
}

impl Polygon {
    fn corners(&self) -> &[Vector3<f64>] {
        &self.corners[..self.count]
    }

    fn push(&mut self, corner: Vector3<f64>) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    /// Keeps the part where `height` is not positive, by Sutherland and Hodgman's method.
    fn clip(&mut self, height: impl Fn(&Vector3<f64>) -> f64) {
        if self.corners().iter().all(|corner| height(corner) <= 0.0) {
            return;
        }
        let whole = *self;
        self.count = 0;
        let mut from = &whole.corners[whole.count - 1];
        for to in whole.corners() {
            let (start, end) = (height(from), height(to));
            if (start > 0.0) != (end > 0.0) {
                self.push(from + (to - from) * (start / (start - end)));
            }
            if end <= 0.0 {
                self.push(*to);
            }
            from = to;
        }
    }

    /// The deepest corner, the one furthest from it, and the furthest to each side of the line between those two.
    fn widest_four(&self, axis: usize, gap_of: impl Fn(&Vector3<f64>) -> f64) -> Self {
        let middle = self.corners().iter().sum::<Vector3<f64>>() / self.count as f64;
        // Among corners that are about equally deep, the outermost holds best.
        let first = self.best(|corner| 0.01 * corner.metric_distance(&middle) - gap_of(corner));
        let opposite = self.best(|corner| (corner - first).norm_squared());
        let sideways = Vector3::ith(axis, 1.0).cross(&(opposite - first));
        let sides = [sideways, -sideways].map(|way| self.best(|corner| corner.dot(&way)));
        let mut four = Self::default();
        for corner in [first, opposite, sides[0], sides[1]] {
            if !four.corners().contains(&corner) {
                four.push(corner);
            }
        }
        four
    }

    fn best(&self, score: impl Fn(&Vector3<f64>) -> f64) -> Vector3<f64> {
        let scored = self.corners().iter().map(|corner| (score(corner), *corner));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.corners[0], |(_, corner)| corner)
    }
}
