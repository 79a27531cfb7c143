//! Single impulses are graded, not trajectories: those depend on the order in which contacts are visited.

use grading::prelude::*;

use super::shared::{random_body, random_state, random_vector, simple_body, simple_state};
use crate::mechanics::{Handle, Mechanics};
use crate::{Body, Rules, State, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![normal(), friction()]
}

#[derive(Serialize, Deserialize)]
struct Contact {
    state: State,
    point: Vector3<f64>,
    body: Body,
}

impl Contact {
    /// A tumbling body whose point on the floor moves at `velocity`.
    fn new(random: &mut Random, velocity: Vector3<f64>) -> Self {
        let (mut state, body) = (random_state(random), random_body(random));
        state.position.y = state.position.y.abs();
        let point = (state.position + random_vector(random, 0.6..1.8)).component_mul(&Vector3::new(1.0, 0.0, 1.0));
        Self { state, point, body }.moving_at(velocity)
    }

    /// A case that can be worked by hand.
    fn example(momentum: Vector3<f64>) -> Self {
        Self {
            state: simple_state(momentum, Vector3::zeros()),
            point: Vector3::new(1.0, 0.0, 0.0),
            body: simple_body(),
        }
    }

    fn moving_at(mut self, velocity: Vector3<f64>) -> Self {
        self.state.momentum += self.body.mass * (velocity - self.handle().velocity(&self.state));
        self
    }

    fn handle(&self) -> Handle {
        Mechanics::of(&self.body, &self.state).handle(self.point)
    }
}

#[derive(Serialize, Deserialize)]
struct Impact {
    restitution: f64,
    #[serde(flatten)]
    contact: Contact,
}

impl Impact {
    /// `way` is −1 for a point that approaches the floor, and 1 for one that leaves it.
    fn new(random: &mut Random, way: f64) -> Self {
        let mut velocity = random_vector(random, 0.5..3.0);
        velocity.y = way * velocity.y.abs();
        Self { restitution: random.range(0.2..0.8), contact: Contact::new(random, velocity) }
    }

    /// The centre moves the opposite way to the point, so only the point's own velocity tells what to do. The
    /// body is not turned, so that a mix-up of axes is not charged here too.
    fn against_the_centre(random: &mut Random, way: f64) -> Self {
        loop {
            let mut hit = Self::new(random, way);
            let velocity = hit.contact.handle().velocity(&hit.contact.state);
            hit.contact.state.orientation = UnitQuaternion::identity();
            hit.contact = hit.contact.moving_at(velocity);
            if hit.contact.state.momentum.y * way < -0.5 {
                return hit;
            }
        }
    }
}

fn normal() -> Task<Rules> {
    let probe = |rules: &Rules, Impact { restitution, contact }: &Impact| {
        rules.impulse(contact.state, &contact.body, contact.point, *restitution)
    };
    let approaching = || several(6, |random| Impact::new(random, -1.0));
    let either_way =
        |random: &mut Random| [1.0, -1.0, 1.0, -1.0].map(|way| Impact::against_the_centre(random, way)).into();
    let camera = |hit: &Impact| Camera::orbit(hit.contact.point + Vector3::y(), 10.0);
    let hints = &[
        "With r from the centre of mass to the point, the point's velocity is ẋ + ω × r. Only its y matters.",
        "An impulse j n adds j n to P and r × j n to L. Work out what each does to the point's upward velocity: both \
         changes are proportional to j.",
        "The upward velocity changes by j k, where k = 1/m + n · ((I⁻¹ (r × n)) × r), with I in the world's axes. Choose j \
         so that it ends at −restitution times what it was.",
    ];
    let example = |rise| Impact { restitution: 0.5, contact: Contact::example(Vector3::y() * rise) };
    Task::required("impulse", hints)
        .check(
            Check::new("momenta", 5, approaching(), probe)
                .example(example(-14.0))
                .snapshot(Tolerance::FIVE_DIGITS)
                .shown(camera, draw),
        )
        .check(
            Check::new("restitution", 3, approaching(), probe)
                .example(example(-14.0))
                .law(rebounds)
                .shown(camera, draw),
        )
        .check(
            Check::new("only-pushes", 2, either_way, probe)
                .example(example(14.0))
                .covers("in deciding whether the point is approaching the floor")
                .law(only_pushes)
                .shown(camera, draw),
        )
}

fn rebounds(Impact { restitution, contact }: &Impact, rows: &[State], verdict: &mut Verdict) {
    let [before, after] = [&contact.state, &rows[0]].map(|state| contact.handle().velocity(state).y);
    verdict.explained("The point must leave at `restitution` times the speed at which it came.", |verdict| {
        verdict.near(
            "The point's upward velocity afterwards",
            after,
            -restitution * before,
            Tolerance::rounding(5e-4, 1e-4),
        );
    });
    let mechanics = Mechanics::of(&contact.body, &contact.state);
    let [before, after] = [&contact.state, &rows[0]].map(|state| mechanics.kinetic_energy(state));
    verdict.require(after <= before, format_args!("The impulse raises the kinetic energy from {before} to {after}."));
}

fn only_pushes(Impact { contact, .. }: &Impact, rows: &[State], verdict: &mut Verdict) {
    let (before, after) = (&contact.state, &rows[0]);
    if contact.handle().velocity(before).y < 0.0 {
        verdict.require(
            after.momentum.y > before.momentum.y,
            "The point is moving down, though the centre is not, and the floor does not push it up.",
        );
    } else {
        verdict.explained("The point is already leaving the floor, and a floor cannot pull.", |verdict| {
            let momenta = |state: &State| [state.momentum.as_slice(), state.angular_momentum.as_slice()].concat();
            verdict.all_near(
                "The list of momenta, P then L,",
                &momenta(after),
                &momenta(before),
                Tolerance::FIVE_DIGITS,
            );
        });
    }
}

/// The point's velocity before, in grey, and after.
fn draw(Impact { contact, .. }: &Impact, after: &State, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let (centre, velocity) = (contact.state.position, contact.handle().velocity(after));
    let spin = 0.2 * after.angular_momentum;
    canvas.ball(centre, 0.15, Color::SKY);
    canvas.line(centre, contact.point, Color::INK, 2.0);
    canvas.arrow(contact.point, contact.handle().velocity(&contact.state), Color::MUTED);
    canvas.arrow(contact.point, velocity, Color::YELLOW);
    canvas.arrow(centre, spin, Color::PINK);
    canvas.label(centre + spin, "L", Color::PINK, authoring::Align::Above);
    vec![contact.point + velocity, centre + spin]
}

#[derive(Serialize, Deserialize)]
struct FrictionCase {
    so_far: Vector3<f64>,
    limit: f64,
    #[serde(flatten)]
    contact: Contact,
}

impl FrictionCase {
    fn new(random: &mut Random, so_far: Vector3<f64>, limit: f64) -> Self {
        let velocity = random_vector(random, 1.5..3.0);
        Self { so_far, limit, contact: Contact::new(random, velocity) }
    }
}

fn friction() -> Task<Rules> {
    let probe = |rules: &Rules, FrictionCase { so_far, limit, contact }: &FrictionCase| {
        rules.friction(contact.state, &contact.body, contact.point, *so_far, *limit)
    };
    let first = |limits: std::ops::Range<f64>| {
        several(4, move |random| {
            let limit = random.range(limits.clone());
            FrictionCase::new(random, Vector3::zeros(), limit)
        })
    };
    let later = |limits: &'static [f64], is_slipping: bool| {
        move |random: &mut Random| {
            let mut cases = Vec::new();
            for &limit in limits {
                let so_far = Vector3::new(random.signed(0.5..1.5), 0.0, random.signed(0.5..1.5));
                let mut case = FrictionCase::new(random, so_far, limit);
                if !is_slipping {
                    case.contact.state = State::at_rest(case.contact.state.position, case.contact.state.orientation);
                }
                cases.push(case);
            }
            cases
        }
    };
    let example = |slip, so_far, limit| FrictionCase {
        so_far: Vector3::z() * so_far,
        limit,
        contact: Contact::example(Vector3::x() * slip),
    };
    let hints = &[
        "The slip is the point's velocity with its y set to zero. If there is none, there is nothing to add.",
        "Stopping the slip is the normal impulse over again, with the slip's direction for n and no restitution.",
        "Add that impulse to `so_far`, and only then shorten the sum: `cap_magnitude(limit)` does it.",
    ];
    Task::extra_credit("friction", hints)
        .check(
            Check::new("sliding", 3, first(0.1..0.3), probe)
                .example(example(14.0, 0.0, 1.0))
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("sticking", 4, first(40.0..60.0), probe)
                .example(example(14.0, 0.0, 50.0))
                .covers("when the limit is enough to stop the slip")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("total", 2, later(&[50.0, 0.3, 0.3, 0.0], true), probe)
                .example(example(14.0, 3.0, 50.0))
                .covers("when `so_far` is not zero")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("no-slip", 1, later(&[50.0, 0.3], false), probe)
                .example(example(0.0, 3.0, 50.0))
                .covers("when the point is not slipping")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
}
