//! Keeps the jelly's cells from turning inside out.
//!
//! A spring knows only its length, so a cell's mirror image is as relaxed as the cell, and a right network that is
//! crushed can stay folded for good. The guard pushes on each corner of a cell that has lost most of its volume.
//! It does nothing against shear or stretch, which are left to the student's springs.

use authoring::prelude::*;
use particles::Element;

use super::bodies::MAX_COARSE_SIDE;

/// The guard pushes on a corner that has less than this share of its volume.
const MIN_VOLUME: f64 = 0.4;
/// A corner with less than this share at the start of a step is watched throughout it.
const WATCHED_VOLUME: f64 = 0.75;
/// Once this much more is lost, it pushes no harder.
const MAX_SHORTFALL: f64 = 0.5;
/// Its stiffness, as a multiple of a spring's.
const STIFFNESS: f64 = 1.5;
/// A coarse jelly usually springs back by itself, and is given this long to do so (s).
const PATIENCE: f64 = 0.5;

#[derive(Serialize, Deserialize)]
pub struct InversionGuard {
    side: usize,
    is_on: bool,
    /// How long some cell has been inside out (s).
    time_inverted: f64,
    /// The corners that may be crushed within the present step. Only they are looked at in each of its stages.
    #[serde(skip)]
    squeezed: Vec<Corner>,
}

impl InversionGuard {
    pub fn new(side: usize) -> Self {
        Self { side, is_on: side > MAX_COARSE_SIDE, time_inverted: 0.0, squeezed: Vec::new() }
    }

    /// Prepares for a step. The guard switches on for good when the mouse takes hold, or a cell stays inside out.
    pub fn watch(&mut self, particles: &[Element], is_held: bool, dt: f64) {
        self.squeezed = self.corners_below(WATCHED_VOLUME, particles);
        let is_inverted = self.squeezed.iter().any(|corner| corner.volume(particles) < 0.0);
        self.time_inverted = if is_inverted { self.time_inverted + dt } else { 0.0 };
        self.is_on |= is_held || self.time_inverted > PATIENCE;
    }

    /// Adds the guard's forces, for springs of this `stiffness`.
    pub fn accumulate(&self, particles: &mut [Element], stiffness: f64) {
        if !self.is_on {
            return;
        }
        let modulus = self.modulus(stiffness);
        for corner in &self.squeezed {
            let shortfall = MIN_VOLUME - corner.volume(particles);
            if shortfall > 0.0 {
                let [a, b, c] = corner.edges(particles);
                for (end, face) in corner.ends.into_iter().zip([b.cross(&c), c.cross(&a), a.cross(&b)]) {
                    let force = face * (modulus * shortfall.min(MAX_SHORTFALL) * corner.per_volume);
                    particles[end].state.force += force;
                    particles[corner.apex].state.force -= force;
                }
            }
        }
    }

    pub fn energy(&self, particles: &[Element], stiffness: f64) -> f64 {
        let crushed = if self.is_on { self.corners_below(MIN_VOLUME, particles) } else { Vec::new() };
        let shortfalls = crushed.iter().map(|corner| MIN_VOLUME - corner.volume(particles));
        let work = |shortfall: f64| shortfall.min(MAX_SHORTFALL) * (shortfall - shortfall.min(MAX_SHORTFALL) / 2.0);
        self.modulus(stiffness) * shortfalls.map(work).sum::<f64>()
    }

    /// The guard's stiffness against a loss of a corner's whole volume (J). The jelly is a metre wide.
    fn modulus(&self, stiffness: f64) -> f64 {
        STIFFNESS * stiffness / ((self.side - 1) as f64).powi(2)
    }

    /// Those of each cell's eight corners that have less than this `share` of their volume.
    fn corners_below(&self, share: f64, particles: &[Element]) -> Vec<Corner> {
        let (side, cells) = (self.side, self.side - 1);
        let offset = |bits: usize| (bits & 1) + (bits >> 1 & 1) * side + (bits >> 2) * side * side;
        let pattern: [Corner; 8] = std::array::from_fn(|bits| Corner {
            apex: offset(bits),
            ends: [1, 2, 4].map(|axis| offset(bits ^ axis)),
            // Each edge that runs backwards mirrors the corner.
            per_volume: (cells as f64).powi(3) * if bits.count_ones() % 2 == 0 { 1.0 } else { -1.0 },
        });
        let mut found = Vec::new();
        for cell in 0..cells.pow(3) {
            let first = cell % cells + cell / cells % cells * side + cell / (cells * cells) * side * side;
            for &Corner { apex, ends: [a, b, c], per_volume } in &pattern {
                let corner = Corner { apex: first + apex, ends: [first + a, first + b, first + c], per_volume };
                if corner.volume(particles) < share {
                    found.push(corner);
                }
            }
        }
        found
    }
}

/// A corner of a cell, and the three edges that meet there.
#[derive(Clone, Copy)]
struct Corner {
    apex: usize,
    ends: [usize; 3],
    /// The inverse of the edges' triple product at rest.
    per_volume: f64,
}

impl Corner {
    #[inline]
    fn edges(&self, particles: &[Element]) -> [Vector3<f64>; 3] {
        let to = |end: usize| particles[self.ends[end]].state.position - particles[self.apex].state.position;
        [to(0), to(1), to(2)]
    }

    /// The volume that the edges span, as a share of what it is at rest. It is negative if they are inside out.
    #[inline]
    fn volume(&self, particles: &[Element]) -> f64 {
        let [a, b, c] = self.edges(particles);
        a.dot(&b.cross(&c)) * self.per_volume
    }
}
