//! The narrow phase: the points of contact between each pair of near bodies, and their match with the last step's.

use serde::{Deserialize, Serialize};

use super::color::Color;
use super::manifold::Manifold;
use super::point::Point;
use super::{MARGIN, Solid, World, clipping};
use crate::{Rules, Shape, Touch, Vector3};

/// Points of contact are kept until their two bodies have moved this far between them (m).
const KEPT_FOR: f64 = 0.003;
/// The last colour takes whatever fits no other.
const COLORS: usize = u32::BITS as usize + 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pair {
    bodies: [usize; 2],
    /// The colour of its manifold and the place in that colour, if the two are near enough to have one.
    manifold: Option<(usize, usize)>,
    /// The sum of the two odometers at which the pair must be tested again.
    expires: f64,
}

impl World {
    /// Makes the list of pairs match `near`. Both are in order, so one pass finds those that were known before.
    pub(super) fn keep_pairs(&mut self, near: &[[usize; 2]]) {
        let mut known = std::mem::replace(&mut self.pairs, Vec::with_capacity(near.len())).into_iter().peekable();
        for &bodies in near {
            let is_jointed = self.joints.iter().any(|joint| joint.links(bodies));
            if is_jointed || bodies.iter().all(|&body| self.solids[body].is_fixed()) {
                continue;
            }
            while known.next_if(|pair| pair.bodies < bodies).is_some() {}
            let same = known.next_if(|pair| pair.bodies == bodies);
            self.pairs.push(same.unwrap_or(Pair { bodies, manifold: None, expires: -1.0 }));
        }
    }

    /// Whether any pair has moved too far for what is known about it.
    pub(super) fn has_stale_pair(&self) -> bool {
        self.pairs.iter().any(|pair| pair.is_stale(&self.solids))
    }

    /// Gives each touching pair a manifold, and each manifold a colour that neither of its bodies has yet.
    pub(super) fn find_contacts(&mut self, rules: &Rules, dt: f64) {
        std::mem::swap(&mut self.colors, &mut self.old_colors);
        self.colors.resize(COLORS, Color::default());
        self.colors.iter_mut().for_each(Color::clear);
        let (mut touches, mut colors_used) = (Vec::new(), vec![0u32; self.solids.len()]);
        let mut room = [Point::default(); clipping::MAX_POINTS];
        // In a loop of their own, these look-ups wait for memory together rather than in turn.
        let look_up = |pair: &mut Pair| pair.manifold.take().map(|(color, place)| self.old_colors[color].get(place));
        let olds: Vec<_> = self.pairs.iter_mut().map(look_up).collect();
        for (pair, old) in self.pairs.iter_mut().zip(olds) {
            let [first, second] = pair.bodies;
            let color = (colors_used[first] | colors_used[second]).trailing_ones();
            let (chosen, [a, b]) = (&mut self.colors[color as usize], pair.bodies.map(|index| &self.solids[index]));
            let place = if pair.is_stale(&self.solids) {
                let bodies = [&self.bodies[first], &self.bodies[second]];
                // Either body may be stopped dead in this step, so neither gets credit for moving away.
                let margin = |normal: Vector3<f64>| {
                    let closing = bodies[0].velocity.dot(&normal).max(0.0) - bodies[1].velocity.dot(&normal).min(0.0);
                    MARGIN + closing * dt + a.swing + b.swing
                };
                touches.clear();
                let gap = find_touches(rules, a, b, margin, &mut touches);
                pair.expires = a.odometer + b.odometer + KEPT_FOR.max(gap - MARGIN);
                (!touches.is_empty()).then(|| {
                    let points = &mut room[..touches.len()];
                    let mut manifold = Manifold::new(rules, pair.bodies, bodies, [a, b], &touches, points);
                    old.into_iter().for_each(|old| manifold.inherit(points, old));
                    chosen.push(&manifold, points)
                })
            } else {
                old.map(|(manifold, points)| chosen.push(manifold, points))
            };
            if let Some(place) = place {
                pair.manifold = Some((color as usize, place));
                for (index, _) in [(first, a), (second, b)].into_iter().filter(|(_, solid)| !solid.is_fixed()) {
                    colors_used[index] |= 1u32.checked_shl(color).unwrap_or(0);
                }
            }
        }
    }
}

impl Pair {
    #[inline]
    fn is_stale(&self, solids: &[Solid]) -> bool {
        let [a, b] = self.bodies.map(|index| &solids[index]);
        a.odometer + b.odometer + a.stride + b.stride >= self.expires
    }
}

/// Adds the points that are within `margin` along their normal, and returns a gap that the bodies have at least.
fn find_touches(
    rules: &Rules,
    a: &Solid,
    b: &Solid,
    margin: impl Fn(Vector3<f64>) -> f64,
    found: &mut Vec<Touch>,
) -> f64 {
    let offset = b.centre() - a.centre();
    let distance = offset.norm();
    let between_spheres = distance - a.radius - b.radius;
    if between_spheres > MARGIN + a.stride + b.stride {
        return between_spheres;
    }
    let touch = match (&a.shape, &b.shape) {
        (Shape::Cuboid(a), Shape::Cuboid(b)) => {
            let separation = rules.box_box(a, b);
            let margin = margin(separation.normal);
            if separation.gap < margin {
                clipping::box_points(a, b, separation, margin, found);
            }
            return separation.gap;
        }
        (Shape::Cuboid(a), Shape::Sphere(b)) => rules.sphere_box(b, a),
        (Shape::Sphere(a), Shape::Cuboid(b)) => {
            let touch = rules.sphere_box(a, b);
            Touch { normal: -touch.normal, ..touch }
        }
        (Shape::Sphere(a), Shape::Sphere(_)) => {
            let normal = if distance > 0.0 { offset / distance } else { Vector3::y() };
            Touch { point: a.centre + normal * (a.radius + between_spheres / 2.0), normal, gap: between_spheres }
        }
    };
    if touch.gap < margin(touch.normal) {
        found.push(touch);
    }
    touch.gap
}
