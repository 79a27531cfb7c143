//! What acts on a body from outside. Each load has an energy, so that Newton's method treats it as it does elasticity.

use super::block_matrix::Rows;
use crate::Vector3;
use crate::mesh::Anchor;

/// The floor's points that a thread takes at a time.
const PIECE_POINTS: usize = 192;

/// Gravity, and any floor and mouse.
#[derive(Default)]
pub struct Loads<'a> {
    pub gravity: f64,
    pub floor: Option<Floor<'a>>,
    pub tethers: Vec<Tether>,
}

/// A spring of no length, from a vertex to a fixed goal.
pub struct Tether {
    pub vertex: usize,
    pub goal: Vector3<f64>,
    /// The stiffness for each kilogram of the vertex (1/s²).
    pub frequency_squared: f64,
}

impl Loads<'_> {
    pub(super) fn energy(&self, masses: &[f64], positions: &[Vector3<f64>]) -> f64 {
        let mut energy = self.weight_energy(masses, positions);
        for Tether { vertex, goal, frequency_squared } in &self.tethers {
            energy += masses[*vertex] * frequency_squared * (positions[*vertex] - goal).norm_squared() / 2.0;
        }
        energy + self.touches(positions).iter().map(|touch| touch.energy).sum::<f64>()
    }

    /// What the floor does to each point that it touches.
    pub(super) fn touches(&self, positions: &[Vector3<f64>]) -> Vec<Touch<'_>> {
        let Some(floor) = &self.floor else { return Vec::new() };
        let of_piece = |points| Vec::from_iter(floor.touches(points, positions));
        parallel::map(floor.points.chunks(PIECE_POINTS), of_piece).concat()
    }

    pub(super) fn weight_energy(&self, masses: &[f64], positions: &[Vector3<f64>]) -> f64 {
        self.gravity * masses.iter().zip(positions).map(|(mass, position)| mass * position.y).sum::<f64>()
    }

    pub(super) fn add_forces(
        &self,
        masses: &[f64],
        positions: &[Vector3<f64>],
        touches: &[Touch],
        forces: &mut [Vector3<f64>],
    ) {
        for (force, mass) in forces.iter_mut().zip(masses) {
            force.y -= mass * self.gravity;
        }
        for Tether { vertex, goal, frequency_squared } in &self.tethers {
            forces[*vertex] += masses[*vertex] * frequency_squared * (goal - positions[*vertex]);
        }
        for touch in touches {
            for (vertex, weight) in touch.anchor.shares() {
                forces[vertex] += weight * touch.force;
            }
        }
    }

    pub(super) fn add_stiffness(&self, masses: &[f64], touches: &[Touch], rows: &mut Rows) {
        for &Tether { vertex, frequency_squared, .. } in &self.tethers {
            if rows.has(vertex) {
                rows.add_diagonal(vertex, vertex, Vector3::repeat(masses[vertex] * frequency_squared));
            }
        }
        for touch in touches {
            if !touch.anchor.corners.iter().any(|&corner| rows.has(corner)) {
                continue;
            }
            for (row, first) in touch.anchor.shares() {
                if rows.has(row) {
                    for (column, second) in touch.anchor.shares() {
                        rows.add_diagonal(row, column, first * second * touch.stiffness);
                    }
                }
            }
        }
    }
}

/// The floor y = 0, as a stiff spring under each of some points of the body.
pub struct Floor<'a> {
    pub points: &'a [Anchor],
    /// Where the vertices were when the step began. Friction goes by how hard each point pressed then.
    pub start: Vec<Vector3<f64>>,
    /// The stiffness under each point (N/m).
    pub stiffness: f64,
    pub friction: f64,
    /// A point that slips less than this in the step is held by a spring, which keeps friction's energy smooth (m).
    pub sticking_slip: f64,
}

/// What the floor does to one point.
#[derive(Clone)]
pub(super) struct Touch<'a> {
    anchor: &'a Anchor,
    energy: f64,
    force: Vector3<f64>,
    /// The stiffness along each axis.
    stiffness: Vector3<f64>,
}

impl Floor<'_> {
    /// The springs begin this far above the floor, so that a resting body lies on it rather than in it (m).
    pub const SKIN: f64 = 0.003;

    fn touches<'a>(&self, points: &'a [Anchor], positions: &[Vector3<f64>]) -> impl Iterator<Item = Touch<'a>> {
        points.iter().filter_map(move |anchor| {
            let depth_at = |positions| (Self::SKIN - anchor.height(positions)).max(0.0);
            let (depth, earlier_depth) = (depth_at(positions), depth_at(&self.start));
            if depth == 0.0 && earlier_depth == 0.0 {
                return None;
            }
            let moved = anchor.position(positions) - anchor.position(&self.start);
            let (slip, limit) = (moved.xz().norm(), self.friction * self.stiffness * earlier_depth);
            let sideways = limit / slip.max(self.sticking_slip);
            let work = match slip < self.sticking_slip {
                true => sideways * slip * slip / 2.0,
                false => limit * (slip - self.sticking_slip / 2.0),
            };
            Some(Touch {
                anchor,
                energy: work + self.stiffness * depth * depth / 2.0,
                force: Vector3::new(-sideways * moved.x, self.stiffness * depth, -sideways * moved.z),
                stiffness: Vector3::new(sideways, if depth > 0.0 { self.stiffness } else { 0.0 }, sideways),
            })
        })
    }
}
