//! Motion between collisions: hands the body to a solver as seven anonymous numbers, and takes it back.

use anyhow::{Result, ensure};

use crate::mechanics::Mechanics;
use crate::ode::Solver;
use crate::{Body, Coordinates, DVector, Load, Motion, Quaternion, Rules, State, Vector3};

const COORDINATES: usize = 7;

/// The most radians in one step. Beyond this neither method follows, and Newmark's may find no solution nearby.
const MAX_TURN: f64 = 1.0;

#[derive(Clone, Copy)]
pub(crate) struct Flight<'a> {
    pub rules: &'a Rules,
    pub body: &'a Body,
    pub solver: Solver,
    pub load: Load,
}

impl Flight<'_> {
    /// The state `dt` after time `t`, as if there were no floor.
    pub fn advance(&self, state: State, t: f64, dt: f64) -> Result<State> {
        let Self { rules, body, solver, load } = *self;
        let turn = Mechanics::of(body, &state).angular_velocity(&state).norm() * dt;
        ensure!(
            turn <= MAX_TURN,
            "the body would turn {turn:.2} radians in one step, and no more than {MAX_TURN} can be followed. Lower \
             `dt`. If the body has been speeding up by itself, the step or one of the rules is adding energy"
        );
        let now = Motion { position: pack(state.pose()), velocity: pack(rules.rate(state, body)) };
        let acceleration = |_: f64, position: &DVector<f64>, velocity: &DVector<f64>| {
            pack(rules.acceleration(unpack(position), unpack(velocity), body, load))
        };
        let next = solver.step(rules, &acceleration, t, &now, dt);
        let (positions, velocities) = (next.position.len(), next.velocity.len());
        ensure!(
            [positions, velocities] == [COORDINATES; 2],
            "the rule `{}` returned {positions} positions and {velocities} velocities for {COORDINATES} coordinates",
            solver.rule()
        );
        Ok(rules.momenta(unpack(&next.position), unpack(&next.velocity), body))
    }
}

fn pack(Coordinates { position, orientation }: Coordinates) -> DVector<f64> {
    DVector::from_iterator(COORDINATES, position.iter().chain(&orientation.coords).copied())
}

fn unpack(numbers: &DVector<f64>) -> Coordinates {
    let [x, y, z, i, j, k, w] = *numbers.as_slice() else {
        panic!("`acceleration` was given {} numbers for {COORDINATES} coordinates", numbers.len())
    };
    Coordinates { position: Vector3::new(x, y, z), orientation: Quaternion::new(w, i, j, k) }
}
