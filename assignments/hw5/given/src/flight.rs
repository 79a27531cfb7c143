//! Motion between collisions: hands the body to a solver as seven anonymous numbers, and takes it back.

use anyhow::{Result, ensure};

use crate::mechanics::Mechanics;
use crate::ode::Solver;
use crate::{Body, Coordinates, DVector, Load, Motion, Quaternion, Rules, State, Vector3};

const COORDINATES: usize = 7;

/// A step in which the body would turn through more radians than this is divided.
pub(crate) const MAX_TURN: f64 = 0.25;
/// The radians that it then turns through in each substep.
const SUBSTEP_TURN: f64 = 0.08;
/// A body that needs more substeps than this in one step has all but certainly blown up.
pub(crate) const MAX_SUBSTEPS: u32 = 5000;

#[derive(Clone, Copy)]
pub(crate) struct Flight<'a> {
    pub rules: &'a Rules,
    pub body: &'a Body,
    pub solver: Solver,
    pub load: Load,
}

impl Flight<'_> {
    /// About how many radians the body turns through in `dt`, counting the spin that the load gives it meanwhile.
    pub fn turn(&self, state: &State, dt: f64) -> f64 {
        let mechanics = Mechanics::of(self.body, state);
        let spin_up = mechanics.angular_velocity(&State { angular_momentum: self.load.torque, ..*state });
        (mechanics.angular_velocity(state).norm() + spin_up.norm().sqrt()) * dt
    }

    /// How much of the time `left` to take next. A thin or small body can spin hundreds of times faster than the block.
    pub fn substep(&self, state: &State, left: f64) -> f64 {
        let turn = self.turn(state, left);
        if turn > MAX_TURN { left / (turn / SUBSTEP_TURN).ceil() } else { left }
    }

    /// The state `dt` after time `t`, as if there were no floor.
    pub fn advance(&self, state: State, t: f64, dt: f64) -> Result<State> {
        let Self { rules, body, solver, load } = *self;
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

/// The error for a step that would need more than [`MAX_SUBSTEPS`].
pub(crate) fn too_fast(body: &Body, state: &State) -> anyhow::Error {
    let spin = Mechanics::of(body, state).angular_velocity(state).norm();
    anyhow::anyhow!(
        "the body spins at {spin:.0} rad/s, which {MAX_SUBSTEPS} substeps cannot follow. Lower `dt`. If the body has \
         been speeding up by itself, the step or one of the rules is adding energy"
    )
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
