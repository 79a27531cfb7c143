use check::prelude::*;

use super::{any_body, any_state, any_turn, any_vector};
use crate::{Body, Coordinates, Load, Quaternion, Rules, State};

#[derive(Serialize, Deserialize)]
struct WithMomenta {
    state: State,
    body: Body,
}

pub fn rate() -> Task<Rules> {
    let cases = || several(6, |random| WithMomenta { state: any_state(random), body: any_body(random) });
    let rate = |rules: &Rules, case: &WithMomenta| rules.rate(case.state, &case.body);
    let hints = &[
        "Solve P = m ẋ and L = I ω for the velocities. `body.inertia` is in the body's axes, and L is in the world's.",
        "Turn L into the body's axes, apply `body.inverse_inertia` there, and turn the result back. That is ω.",
        "q̇ is half the quaternion product of `Quaternion::from_imag(omega)` and `*state.orientation`, in that order.",
    ];
    Task::required("rate", hints)
        .check(
            Check::new("position", 2, cases(), move |rules, case| rate(rules, case).position)
                .snapshot(Tolerance::ROUNDING),
        )
        .check(
            Check::new("orientation", 6, cases(), move |rules, case| rate(rules, case).orientation)
                .snapshot(Tolerance::ROUNDING),
        )
}

#[derive(Serialize, Deserialize)]
struct WithRates {
    pose: Coordinates,
    rate: Coordinates,
    body: Body,
}

impl WithRates {
    /// q has unit length and q̇ keeps it so. Away from there, correct answers may differ.
    fn new(random: &mut Random) -> Self {
        let (orientation, any) = (*any_turn(random), Quaternion::from(random.vector::<4>(-2.0..2.0)));
        Self {
            pose: Coordinates { position: any_vector(random, 1.2..2.5), orientation },
            rate: Coordinates {
                position: any_vector(random, 1.2..4.0),
                orientation: any - orientation * any.dot(&orientation),
            },
            body: any_body(random),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Momenta {
    momentum: Vector3<f64>,
    angular_momentum: Vector3<f64>,
}

pub fn momenta() -> Task<Rules> {
    let state = |rules: &Rules, case: &WithRates| rules.momenta(case.pose, case.rate, &case.body);
    let values = move |rules: &Rules, case: &WithRates| {
        let State { momentum, angular_momentum, .. } = state(rules, case);
        Momenta { momentum, angular_momentum }
    };
    let drifted = several(4, |random| {
        let mut case = WithRates::new(random);
        case.pose.orientation *= 1.0 + random.signed(0.01..0.05);
        case
    });
    let hints = &[
        "This undoes `rate`. Solve q̇ = ½ ω q for ω by multiplying both sides by q⁻¹, on the correct side.",
        "q⁻¹ is `q.conjugate() / q.norm_squared()`, and ω is the `.imag()` of the product. Mind the factor of 2.",
        "Turn ω into the body's axes with the normalised q, apply `body.inertia` there, and turn the result back.",
    ];
    Task::required("momenta", hints)
        .check(Check::new("values", 4, several(6, WithRates::new), values).snapshot(Tolerance::ROUNDING))
        .check(Check::new("pose", 2, drifted, move |rules, case| state(rules, case).pose()).law(same_pose))
}

fn same_pose(case: &WithRates, rows: &[Coordinates], verdict: &mut Verdict) {
    let (Coordinates { position, orientation }, given) = (rows[0], case.pose);
    verdict.all_near("The position", position.as_slice(), given.position.as_slice(), Tolerance::ROUNDING);
    verdict.explained("A quaternion of any other length scales the body as well as turning it.", |verdict| {
        verdict.near("The length of the orientation", orientation.norm(), 1.0, Tolerance::ROUNDING);
    });
    // q and −q are the same rotation.
    let expected = given.orientation.normalize() * orientation.dot(&given.orientation).signum();
    verdict.all_near("The orientation", orientation.coords.as_slice(), expected.coords.as_slice(), Tolerance::ROUNDING);
}

#[derive(Serialize, Deserialize)]
struct Loaded {
    #[serde(flatten)]
    motion: WithRates,
    load: Load,
}

pub fn acceleration() -> Task<Rules> {
    let loaded = |random: &mut Random| Loaded {
        motion: WithRates::new(random),
        load: Load { force: any_vector(random, 2.0..9.0), torque: any_vector(random, 2.0..9.0) },
    };
    let not_turning = move |random: &mut Random| {
        let mut case = loaded(random);
        case.motion.rate.orientation *= 0.0;
        case
    };
    let both = |rules: &Rules, Loaded { motion, load }: &Loaded| {
        rules.acceleration(motion.pose, motion.rate, &motion.body, *load)
    };
    let linear = move |rules: &Rules, case: &Loaded| both(rules, case).position;
    let angular = move |rules: &Rules, case: &Loaded| both(rules, case).orientation;
    let hints = &[
        "Ṗ = F gives ẍ at once. For q̈ you need ω, as in `momenta`, and then ω̇.",
        "In L = I ω the world's inertia tensor turns with the body, so L̇ = τ has two terms. One is I ω̇, and the other \
         is what L would gain just by being carried round at ω.",
        "Solve I ω̇ + ω × (I ω) = τ for ω̇. Then use the product rule on q̇ = ½ ω q: there are two terms again.",
    ];
    Task::required("acceleration", hints)
        .check(Check::new("force", 2, several(4, loaded), linear).snapshot(Tolerance::ROUNDING))
        .check(Check::new("torque", 3, several(4, not_turning), angular).snapshot(Tolerance::ROUNDING))
        .check(Check::new("tumbling", 5, several(6, loaded), angular).snapshot(Tolerance::ROUNDING))
}
