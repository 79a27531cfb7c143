//! The engine around your rules. `World::advance` lists the stages of a step, and each has a file here.

mod batch;
mod broad_phase;
mod clipping;
mod color;
mod joint;
mod manifold;
mod narrow_phase;
mod pairs;
mod point;
mod pull;
mod slabs;
mod sleep;
mod solid;
mod solver;
mod stage;
mod touches;
mod track;
mod visit;

use authoring::RuleTable;
use batch::Batch;
pub use joint::Joint;
use pairs::Pair;
pub use pull::Pull;
use serde::{Deserialize, Serialize};
use slabs::Slabs;
pub use solid::Solid;
use track::Track;

use crate::{Arms, Body, Rules, Vector3};

/// Bodies that are nearer than this have a contact, even if they are not approaching (m).
const MARGIN: f64 = 0.01;
/// Two bodies that may close by more than this in a step are fast, and their contact looks further ahead (m).
const FAST: f64 = 0.05;
/// A loop over the bodies is cut into pieces of this many.
const PIECE: usize = 256;
/// A world with fewer bodies than this stays on one thread.
const LARGE: usize = PIECE * (parallel::MIN_PIECES - 1);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub gravity: Vector3<f64>,
    pub friction: f64,
    pub restitution: f64,
    /// The torque that resists a ball's rolling, for each newton that presses on it (m).
    pub rolling: f64,
    pub dt: f64,
    /// The solver divides a step into this many parts, which share the same contacts.
    pub substeps: usize,
    /// How many times each contact is visited in a substep.
    pub sweeps: usize,
    pub warm_start: bool,
    pub sleeping: bool,
}

impl Settings {
    fn substep(&self) -> f64 {
        self.dt / self.substeps as f64
    }
}

/// Rigid bodies, and all that is remembered about them from one step to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct World {
    /// Each body's shape and place.
    pub solids: Vec<Solid>,
    /// Each body's motion, in the same order. It is kept apart, because the sweeps read nothing else of a body.
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub pull: Option<Pull>,
    /// The bodies whose bounding boxes overlap, in order. Each list has those whose first body is in one piece.
    pairs: Vec<Vec<Pair>>,
    slabs: Slabs,
    /// The contacts.
    batches: Vec<Batch>,
    /// The last step's contacts, kept only so that their memory is used again.
    #[serde(skip)]
    old_batches: Vec<Batch>,
    /// The solver's copy of each body, and its record of it, by slot. Each step fills them anew.
    #[serde(skip)]
    slots: Vec<Body>,
    #[serde(skip)]
    tracks: Vec<Track>,
    /// The settings of the last step, if there has been one.
    last_settings: Option<Settings>,
}

/// The whole force between two bodies that touch.
pub struct Load {
    pub bodies: [usize; 2],
    /// The centre of pressure.
    pub point: Vector3<f64>,
    /// The force on the second body (N).
    pub force: Vector3<f64>,
}

impl World {
    /// Adds a body, and returns its index. This calls no rule.
    pub fn add(&mut self, solid: Solid, velocity: Vector3<f64>) -> usize {
        self.bodies.push(Body { velocity, inverse_mass: solid.inverse_mass, ..Body::default() });
        self.solids.push(solid);
        self.solids.len() - 1
    }

    pub fn step(&mut self, rules: &Rules, settings: &Settings) {
        self.lock_unwritten_joints(rules);
        if self.joints.is_empty() {
            return self.advance(rules, settings);
        }
        // A taut chain's links turn too quickly for their arms to be kept from one substep to the next.
        let short = Settings { dt: settings.substep(), substeps: 1, ..*settings };
        (0..settings.substeps).for_each(|_| self.advance(rules, &short));
    }

    fn advance(&mut self, rules: &Rules, settings: &Settings) {
        if let Some(pull) = &self.pull {
            pull.steady(&mut self.bodies, settings.dt);
        }
        let has_moved_far = self.look_ahead(settings.dt);
        if has_moved_far {
            let near = broad_phase::near_pairs(rules, &mut self.solids);
            self.keep_pairs(near);
        }
        for_each_body(&mut self.solids, &mut self.bodies, |_, solid, body| {
            if solid.is_awake() {
                body.inverse_inertia = rules.inverse_inertia(solid.inverse_moments, solid.orientation);
            }
        });
        if has_moved_far || self.has_stale_pair() {
            self.find_contacts(rules, settings.dt);
        }
        self.decide_sleep(rules, settings);
        self.solve(rules, settings);
        for_each_body(&mut self.solids, &mut self.bodies, |index, solid, body| {
            let slot = self.slabs.slot_of(index, 0);
            [body.velocity, body.angular_velocity] = self.tracks[slot].last;
            solid.advance(body, &self.slots[slot], settings.dt);
        });
        self.last_settings = Some(*settings);
    }

    /// Finds how far each body would move in a step, and returns whether any could leave its bounding box.
    fn look_ahead(&mut self, dt: f64) -> bool {
        let pieces = self.solids.chunks_mut(PIECE).zip(self.bodies.chunks(PIECE));
        let may_leave = parallel::map(pieces, |(solids, bodies)| {
            solids.iter_mut().zip(bodies).for_each(|(solid, body)| solid.look_ahead(body, dt));
            solids.iter().any(Solid::may_leave_bounds)
        });
        may_leave.contains(&true)
    }

    /// The deepest overlap at any contact (m).
    pub fn depth(&self) -> f64 {
        self.batches.iter().map(|batch| batch.depth).fold(0.0, f64::max)
    }

    pub fn contact_count(&self) -> usize {
        self.batches.iter().flat_map(|batch| &batch.colors).map(|color| color.points.len()).sum()
    }

    /// How many slabs the solver last cut the world into. With one, its sweeps stay on one thread.
    pub fn slab_count(&self) -> usize {
        self.slabs.count()
    }

    pub fn kinetic_energy(&self) -> f64 {
        let energies = parallel::map(self.solids.chunks(PIECE).zip(self.bodies.chunks(PIECE)), |(solids, bodies)| {
            solids.iter().zip(bodies).map(|(solid, body)| solid.kinetic_energy(body)).sum::<f64>()
        });
        energies.iter().sum()
    }

    /// The forces of the last substep, for each pair of bodies that pushed.
    pub fn loads(&self) -> impl Iterator<Item = Load> {
        let manifolds = self.batches.iter().flat_map(Batch::manifolds);
        manifolds.filter(|(manifold, _)| manifold.contact.total.normal > 0.0).filter_map(|(manifold, points)| {
            let moment: Vector3<f64> = points.iter().map(|point| manifold.arm_to(point) * point.total).sum();
            let bodies = manifold.bodies.map(|body| body as usize);
            let point = self.solids[bodies[1]].centre() + moment / manifold.contact.total.normal;
            Some(Load { bodies, point, force: manifold.contact.impulse() / self.last_settings?.substep() })
        })
    }
}

/// Does `work` on each body, with its index.
#[inline]
fn for_each_body(solids: &mut [Solid], bodies: &mut [Body], work: impl Fn(usize, &mut Solid, &mut Body) + Sync) {
    let pieces = solids.chunks_mut(PIECE).zip(bodies.chunks_mut(PIECE)).enumerate();
    parallel::for_each(pieces, |(piece, (solids, bodies))| {
        for (index, (solid, body)) in solids.iter_mut().zip(bodies).enumerate() {
            work(piece * PIECE + index, solid, body);
        }
    });
}

#[inline]
fn spin_between(a: &Body, b: &Body) -> Vector3<f64> {
    b.angular_velocity - a.angular_velocity
}

/// Calls the rule, and examines what it wrote. A NaN would otherwise be laid to the next rule that reads it.
#[inline]
fn apply_impulse(rules: &Rules, a: &mut Body, b: &mut Body, arms: &Arms, impulse: Vector3<f64>) {
    Rules::in_one_call("apply-impulse", rules.apply_impulse, |rule| {
        rule(a, b, arms, impulse);
        (a.velocity + a.angular_velocity + b.velocity + b.angular_velocity).sum()
    });
}

/// Gives b the angular impulse `twist`, and a its opposite.
#[inline]
fn twist_apart(a: &mut Body, b: &mut Body, twist: Vector3<f64>) {
    for (body, signed) in [(a, -twist), (b, twist)] {
        body.angular_velocity += body.inverse_inertia * signed;
    }
}

/// Two different bodies, both to be changed.
#[inline]
fn two_of(bodies: &mut [Body], indices: [usize; 2]) -> [&mut Body; 2] {
    bodies.get_disjoint_mut(indices).expect("a contact or a joint is between two different bodies")
}
