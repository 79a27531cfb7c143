//! Resting contact: how a step ends once its bounces are too many to follow.
//!
//! Stopping at a cap on events would let the body sink, and lifting it out would add energy. Instead the body receives
//! the whole impulse of its weight, then the least impulses from the floor with which no vertex would reach it in the
//! time left, and then it moves. The impulses are found by projected Gauss-Seidel iteration: each contact's total is
//! corrected in turn, and may shrink again, but never below zero.

use anyhow::Result;

use crate::collision::{Floor, Push};
use crate::flight::{Flight, MAX_TURN};
use crate::mechanics::{Handle, Mechanics};
use crate::{Load, State, Vector3};

/// How well heights are solved for, as a share of the body's radius.
const TOLERANCE: f64 = 1e-9;
/// How fast a vertex that has sunk is raised, in radii a second: enough that errors cannot pile up, and too slow to
/// throw the body.
const RECOVERY: f64 = 1e-4;
/// Each pass tries the move, and adds the vertex that sinks deepest to the supports.
const MAX_PASSES: usize = 40;
const MAX_SWEEPS: usize = 200;
/// The share of each correction to the friction that is applied. A point gives way more easily in some directions than
/// in others, so whole corrections can overshoot for ever.
const FRICTION_RELAXATION: f64 = 0.5;

struct Support {
    vertex: usize,
    point: Vector3<f64>,
    handle: Handle,
    /// The change in its upward velocity for each unit of upward impulse.
    mobility: f64,
    /// The least upward velocity that keeps it out of the floor.
    least_velocity: f64,
    normal: f64,
    friction: Vector3<f64>,
}

/// The state after the time `left` from `now`, and the mean force on each vertex that bore any.
///
/// It is `None` if the floor would set the body spinning too fast to follow for so long.
pub(crate) fn finish_step(floor: &Floor, mut state: State, now: f64, left: f64) -> Result<Option<(State, Vec<Push>)>> {
    if left <= 0.0 {
        return Ok(Some((state, Vec::new())));
    }
    state.momentum += floor.flight.load.force * left;
    state.angular_momentum += floor.flight.load.torque * left;

    let coast = Flight { load: Load::default(), ..floor.flight };
    let mechanics = Mechanics::of(coast.body, &state);
    let (tolerance, lift) = (TOLERANCE * floor.radius, RECOVERY * floor.radius * left);
    let allowed: Vec<_> = state.heights(floor.vertices).map(|height| (height + lift).min(0.0)).collect();
    let mut supports: Vec<Support> = Vec::new();
    let mut end = coast.advance(state, now, left)?;
    for _ in 0..MAX_PASSES {
        // Vertices move on curves, so how far each sinks is measured on the move itself.
        let sunk: Vec<_> = end.heights(floor.vertices).zip(&allowed).map(|(height, least)| least - height).collect();
        let deepest = (0..sunk.len()).max_by(|&a, &b| sunk[a].total_cmp(&sunk[b])).filter(|&at| sunk[at] > tolerance);
        let overshot = supports.iter().any(|support| support.normal > 0.0 && sunk[support.vertex] < -tolerance);
        if deepest.is_none() && !overshot {
            break;
        }
        if let Some(vertex) = deepest.filter(|&vertex| supports.iter().all(|support| support.vertex != vertex)) {
            supports.push(Support::new(vertex, state.place(floor.vertices[vertex]), &mechanics));
        }
        for support in &mut supports {
            support.least_velocity = support.handle.velocity(&state).y + sunk[support.vertex] / left;
        }
        for _ in 0..MAX_SWEEPS {
            let largest = supports.iter_mut().map(|support| support.correct(floor, &mut state)).fold(0.0, f64::max);
            if largest * left < 0.1 * tolerance {
                break;
            }
        }
        if coast.turn(&state, left) > 2.0 * MAX_TURN {
            return Ok(None);
        }
        end = coast.advance(state, now, left)?;
    }
    let force = |support: &Support| Push {
        point: end.place(floor.vertices[support.vertex]),
        vector: (support.friction + support.normal * Vector3::y()) / left,
    };
    Ok(Some((end, supports.iter().filter(|support| support.normal > 0.0).map(force).collect())))
}

impl Support {
    fn new(vertex: usize, point: Vector3<f64>, mechanics: &Mechanics) -> Self {
        let handle = mechanics.handle(point);
        let mobility = handle.mobility().m22;
        Self { vertex, point, handle, mobility, least_velocity: 0.0, normal: 0.0, friction: Vector3::zeros() }
    }

    /// Corrects this contact's impulses, and returns about how much that changed its velocity.
    fn correct(&mut self, floor: &Floor, state: &mut State) -> f64 {
        let mut slid = 0.0;
        if floor.friction > 0.0 {
            let Flight { rules, body, .. } = floor.flight;
            let wanted = rules.friction(*state, body, self.point, self.friction, floor.friction * self.normal);
            let change = FRICTION_RELAXATION * (wanted - self.friction);
            self.friction += change;
            self.handle.push(state, change);
            slid = change.norm();
        }
        let change = ((self.least_velocity - self.handle.velocity(state).y) / self.mobility).max(-self.normal);
        self.normal += change;
        self.handle.push(state, change * Vector3::y());
        (change.abs() + slid) * self.mobility
    }
}
