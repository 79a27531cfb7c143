use grading::prelude::*;

use super::figures;
use super::shared::{random_body, random_rotation, random_state, random_vector, simple_body, simple_state};
use crate::{Body, Coordinates, Load, Quaternion, Rules, State};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![rate(), momenta(), acceleration()]
}

#[derive(Serialize, Deserialize)]
pub struct WithMomenta {
    pub state: State,
    pub body: Body,
}

fn rate() -> Task<Rules> {
    let cases = || several(6, |random| WithMomenta { state: random_state(random), body: random_body(random) });
    let rate = |rules: &Rules, case: &WithMomenta| rules.rate(case.state, &case.body);
    let hints = &[
        "Solve P = m ẋ and L = I ω for the velocities. `body.inertia` is in the body's axes, and L is in the world's.",
        "Turn L into the body's axes, apply `body.inverse_inertia` there, and turn the result back. That is ω.",
        "q̇ is half the quaternion product of `Quaternion::from_imag(omega)` and `*state.orientation`, in that order.",
    ];
    let example = || WithMomenta {
        state: simple_state(Vector3::new(6.0, 0.0, 0.0), Vector3::new(0.0, 8.0, 0.0)),
        body: simple_body(),
    };
    Task::required("rate", hints)
        .check(
            Check::new("position", 2, cases(), move |rules, case| rate(rules, case).position)
                .example(example())
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::velocity),
        )
        .check(
            Check::new("orientation", 6, cases(), move |rules, case| rate(rules, case).orientation)
                .example(example())
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::turning),
        )
}

#[derive(Serialize, Deserialize)]
pub struct WithRates {
    pub pose: Coordinates,
    pub rate: Coordinates,
    pub body: Body,
}

impl WithRates {
    /// q has unit length and q̇ keeps it so. Away from there, correct answers may differ.
    fn new(random: &mut Random) -> Self {
        let (orientation, any) = (*random_rotation(random), Quaternion::from(random.vector::<4>(-2.0..2.0)));
        Self {
            pose: Coordinates { position: random_vector(random, 1.2..2.5), orientation },
            rate: Coordinates {
                position: random_vector(random, 1.2..4.0),
                orientation: any - orientation * any.dot(&orientation),
            },
            body: random_body(random),
        }
    }

    /// A case that can be worked by hand.
    fn example(turning: Vector3<f64>) -> Self {
        let pose = Coordinates { position: Vector3::new(0.0, 1.0, 0.0), orientation: Quaternion::identity() };
        Self {
            pose,
            rate: Coordinates { position: Vector3::new(3.0, 0.0, 0.0), orientation: Quaternion::from_imag(turning) },
            body: simple_body(),
        }
    }

    /// What `result` gives for this pose, and for the same with q longer by [`DRIFT`].
    fn drift(&self, result: impl Fn(Coordinates) -> Vector3<f64>) -> Drift {
        let longer = Coordinates { orientation: self.pose.orientation * (1.0 + DRIFT), ..self.pose };
        Drift { with_unit_q: result(self.pose), with_longer_q: result(longer) }
    }
}

const TUMBLING: Vector3<f64> = Vector3::new(1.0, 1.0, 0.0);
const DRIFT: f64 = 1e-3;

#[derive(Serialize, Deserialize)]
pub struct Drift {
    pub with_unit_q: Vector3<f64>,
    pub with_longer_q: Vector3<f64>,
}

impl Drift {
    /// Inverting q, normalising it or just conjugating it all keep the result within this `power` of q's length.
    fn stays_within(&self, power: f64, what: &str, verdict: &mut Verdict) {
        let (change, size) = ((self.with_longer_q - self.with_unit_q).norm(), self.with_unit_q.norm());
        verdict.diagnosed(
            "Your result magnifies the solver's drift. Look at each place where q's length enters.",
            |verdict| {
                let what = format_args!("When q is {}% longer, the change in {what}", 100.0 * DRIFT);
                verdict.at_most(what, change, power * DRIFT * size + 1e-5);
            },
        );
    }
}

#[derive(Serialize, Deserialize)]
pub struct Momenta {
    pub momentum: Vector3<f64>,
    pub angular_momentum: Vector3<f64>,
}

fn momenta() -> Task<Rules> {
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
    let drift = |rules: &Rules, case: &WithRates| {
        case.drift(|pose| rules.momenta(pose, case.rate, &case.body).angular_momentum)
    };
    let hints = &[
        "This undoes `rate`. Solve q̇ = ½ ω q for ω by multiplying both sides by q⁻¹, on the correct side.",
        "q⁻¹ is `q.conjugate() / q.norm_squared()`, and ω is the `.imag()` of the product. Mind the factor of 2.",
        "Turn ω into the body's axes with the normalised q, apply `body.inertia` there, and turn the result back.",
    ];
    let mut long = WithRates::example(TUMBLING);
    long.pose.orientation *= 2.0;
    Task::required("momenta", hints)
        .check(
            Check::new("values", 4, several(6, WithRates::new), values)
                .example(WithRates::example(TUMBLING))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::momenta),
        )
        .check(
            Check::new("pose", 1, drifted, move |rules, case| state(rules, case).pose())
                .example(long)
                .covers("in the pose that it returns")
                .law(same_pose)
                .drawn(figures::pose),
        )
        .check(
            Check::new("drift", 1, several(4, WithRates::new), drift)
                .example(WithRates::example(TUMBLING))
                .law(|_, rows, verdict| rows[0].stays_within(2.0, "L", verdict))
                .drawn(figures::drift),
        )
}

fn same_pose(case: &WithRates, rows: &[Coordinates], verdict: &mut Verdict) {
    let (Coordinates { position, orientation }, given) = (rows[0], case.pose);
    verdict.all_near("The position", position.as_slice(), given.position.as_slice(), Tolerance::FIVE_DIGITS);
    verdict.explained("A quaternion of any other length scales the body as well as turning it.", |verdict| {
        verdict.near("The length of the orientation", orientation.norm(), 1.0, Tolerance::FIVE_DIGITS);
    });
    // q and −q are the same rotation.
    let expected = given.orientation.normalize() * orientation.dot(&given.orientation).signum();
    verdict.all_near(
        "The orientation",
        orientation.coords.as_slice(),
        expected.coords.as_slice(),
        Tolerance::FIVE_DIGITS,
    );
}

#[derive(Serialize, Deserialize)]
pub struct Loaded {
    #[serde(flatten)]
    pub motion: WithRates,
    pub load: Load,
}

fn acceleration() -> Task<Rules> {
    let loaded = |random: &mut Random| Loaded {
        motion: WithRates::new(random),
        load: Load { force: random_vector(random, 2.0..9.0), torque: random_vector(random, 2.0..9.0) },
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
    let drift = |rules: &Rules, case: &WithRates| {
        let load = Load { force: Vector3::zeros(), torque: Vector3::zeros() };
        let q_ddot = |pose| rules.acceleration(pose, case.rate, &case.body, load).orientation;
        case.drift(|pose| 2.0 * (q_ddot(pose) * case.pose.orientation.conjugate()).imag())
    };
    let hints = &[
        "Ṗ = F gives ẍ at once. For q̈ you need ω, as in `momenta`, and then ω̇.",
        "In L = I ω the world's inertia tensor turns with the body, so L̇ = τ has two terms. One is I ω̇, and the other \
         is what L would gain just by being carried round at ω.",
        "Solve I ω̇ + ω × (I ω) = τ for ω̇. Then use the product rule on q̇ = ½ ω q: there are two terms again.",
    ];
    let example = |turning| Loaded {
        motion: WithRates::example(turning),
        load: Load { force: Vector3::new(0.0, -6.0, 0.0), torque: Vector3::new(0.0, 8.0, 0.0) },
    };
    Task::required("acceleration", hints)
        .check(
            Check::new("force", 2, several(4, loaded), linear)
                .example(example(Vector3::zeros()))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::linear),
        )
        .check(
            Check::new("torque", 3, several(4, not_turning), angular)
                .example(example(Vector3::zeros()))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::angular),
        )
        .check(
            Check::new("tumbling", 4, several(6, loaded), angular)
                .example(example(TUMBLING))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::angular),
        )
        .check(
            Check::new("drift", 1, several(4, WithRates::new), drift)
                .example(WithRates::example(TUMBLING))
                .law(|_, rows, verdict| rows[0].stays_within(5.0, "the ω̇ that q̈ implies", verdict))
                .drawn(figures::drift),
        )
}
