//! The particles of the jelly and the rope, what joins them, and how they look.

use authoring::prelude::*;
use numerics::nalgebra::Rotation3;
use particles::{Element, Spring, System};

use super::{MASS, Params};
use crate::{Lattice, Link, Rules};

/// The rope's radius, in metres. Every particle keeps this far from the obstacles.
pub const THICKNESS: f64 = 0.03;
/// A jelly with more particles than this along an edge has lighter ones, so that it weighs no more.
pub const MAX_COARSE_SIDE: usize = 5;
/// The mouse holds the jelly's particles that are this near to the one that it took, at rest (m).
const GRIP_RADIUS: f64 = 0.24;
const ROPE_LINKS: usize = 24;
const ROPE_LINK: f64 = 0.1;
const HOOK: Vector3<f64> = Vector3::new(-1.9, 3.0, 0.0);
const JELLY: Color = Color::hex(0xf2607a);

#[derive(Serialize, Deserialize)]
pub struct Bodies {
    /// The jelly's particles, then the rope's.
    pub system: System,
    /// The jelly as it began.
    lattice: Lattice,
    /// The jelly's springs, or `None` until the student's rule has been asked.
    network: Option<Vec<Link>>,
}

impl Bodies {
    pub(super) fn new(side: usize) -> Self {
        let (tilt, centre) = (Rotation3::from_euler_angles(0.15, 0.4, 0.2), Vector3::new(0.8, 2.1, 0.0));
        let lattice = Lattice::new([side; 3], |place| centre + tilt * (place / (side - 1) as f64).add_scalar(-0.5));
        let rope = (0..=ROPE_LINKS).map(|joint| HOOK + Vector3::new(0.96, 0.0, 0.28) * (ROPE_LINK * joint as f64));
        let at_rest = |position, mass| Element::new(position, Vector3::zeros(), ()).with_mass(mass);
        let jelly = lattice.positions.iter().map(|&position| at_rest(position, MASS / fineness(side)));
        let rope = rope.map(|position| at_rest(position, MASS).pinned(position == HOOK));
        Self { system: System::new(jelly.chain(rope)), lattice, network: None }
    }

    /// A fine jelly's light particles vibrate faster. With its step divided, it holds at about the same `dt`.
    pub(super) fn substeps(&self) -> u32 {
        (fineness(self.lattice.counts[0]) / 2.0).sqrt().ceil() as u32
    }

    /// The particles that the mouse holds when it takes this one.
    pub(super) fn patch_around(&self, held: usize) -> Vec<usize> {
        let rest = &self.lattice.positions;
        let Some(centre) = rest.get(held) else { return vec![held] };
        (0..rest.len()).filter(|&other| (rest[other] - centre).norm() < GRIP_RADIUS).collect()
    }

    pub(super) fn connect(&mut self, rules: &Rules) -> Result<()> {
        if self.network.is_none() {
            let (network, count) = (rules.jelly(&self.lattice), self.lattice.positions.len());
            if let Some(link) = network.iter().find(|link| link.ends.iter().any(|&end| end >= count)) {
                bail!("`jelly` joins particles {:?}, but their numbers run from 0 to {}", link.ends, count - 1);
            }
            self.network = Some(network);
        }
        Ok(())
    }

    pub(super) fn springs(&self, &Params { stiffness, damping, .. }: &Params) -> Vec<Spring> {
        let spring = |ends, rest_length, stiffness| Spring { ends, rest_length, stiffness, damping };
        let jelly = self.network.iter().flatten().map(|link| spring(link.ends, link.rest_length, stiffness));
        let joints = self.lattice.positions.len()..self.system.elements.len() - 1;
        jelly.chain(joints.map(|joint| spring([joint, joint + 1], ROPE_LINK, 4.0 * stiffness))).collect()
    }

    /// The nearest particle that can move, and where it is.
    pub(super) fn nearest_free(&self, point: Vector3<f64>) -> Option<(usize, Vector3<f64>)> {
        let free = self.system.positions().enumerate().filter(|(index, _)| !self.system.elements[*index].fixed.pinned);
        free.min_by(|a, b| (a.1 - point).norm().total_cmp(&(b.1 - point).norm()))
    }

    /// The outward triangles of each of the jelly's six sides.
    pub(super) fn skin(&self) -> [Vec<[usize; 3]>; 6] {
        let last = self.lattice.counts[0] - 1;
        std::array::from_fn(|side| {
            let (axis, is_far) = (side / 2, side % 2 == 1);
            let number = |u: usize, v: usize| {
                let mut place = if is_far { [last, u, v] } else { [0, v, u] };
                place.rotate_right(axis);
                self.lattice.number(place[0], place[1], place[2])
            };
            let square = |(u, v)| [number(u, v), number(u + 1, v), number(u + 1, v + 1), number(u, v + 1)];
            let squares = (0..last * last).map(|cell| square((cell % last, cell / last)));
            squares.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
        })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, network: bool) {
        let positions: Vec<_> = self.system.positions().collect();
        let (jelly, rope) = positions.split_at(self.lattice.positions.len());
        if network {
            for &Link { ends: [a, b], rest_length } in self.network.iter().flatten() {
                let strain = (jelly[b] - jelly[a]).norm() / rest_length - 1.0;
                let color = if strain > 0.0 { Color::ORANGE } else { Color::SKY };
                canvas.line(jelly[a], jelly[b], Color::MUTED.faded(0.4).mix(color, 10.0 * strain.abs()), 1.5);
            }
            for &position in jelly.iter() {
                canvas.sprite(position, 0.8 * THICKNESS, JELLY.mix(Color::INK, 0.6));
            }
            canvas.key(&[(Color::ORANGE, "Stretched"), (Color::SKY, "Squeezed")]);
        } else {
            for side in self.skin().iter() {
                let cells = self.lattice.counts[0] - 1;
                let is_pale = |cell: usize| (cell % cells + cell / cells) % 2 == 1;
                let color_of =
                    |triangle: usize| if is_pale(triangle / 2) { JELLY.mix(Color::INK, 0.22) } else { JELLY };
                canvas.patterned_mesh(jelly, side, Surface::Smooth, color_of);
            }
        }
        canvas.cuboid(HOOK, Vector3::repeat(0.14), Color::MUTED);
        for link in rope.windows(2) {
            canvas.tube(link[0], link[1], 0.8 * THICKNESS, Color::ORANGE);
            canvas.sprite(link[1], 1.2 * THICKNESS, Color::YELLOW);
        }
    }

    /// The jelly's eight corners, then some of the rope's joints.
    pub(super) fn outline(&self) -> impl Iterator<Item = Vector3<f64>> {
        let last = self.lattice.counts[0] - 1;
        let corners = (0..8).map(move |bits| [1, 2, 4].map(|axis| if bits & axis == 0 { 0 } else { last }));
        let joints = (self.lattice.positions.len()..self.system.elements.len()).step_by(3);
        let numbers = corners.map(|[x, y, z]| self.lattice.number(x, y, z)).chain(joints);
        numbers.map(|number| self.system.elements[number].state.position)
    }

    pub(super) fn draw_outline(points: &[Vector3<f64>], canvas: &mut Canvas) {
        let Some((corners, rope)) = points.split_at_checked(8) else { return };
        for (from, to) in (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, from | axis))).filter(|(a, b)| a != b) {
            canvas.line(corners[from], corners[to], JELLY, 4.0);
        }
        canvas.polyline(rope.iter().copied(), Color::ORANGE, 4.0);
    }
}

/// How many of a jelly's particles share the mass of one coarse particle.
fn fineness(side: usize) -> f64 {
    (side as f64 / MAX_COARSE_SIDE as f64).powi(3).max(1.0)
}
