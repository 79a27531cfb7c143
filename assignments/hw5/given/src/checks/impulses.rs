//! Single impulses are graded, not trajectories: those depend on the order in which contacts are visited.

use grading::prelude::*;

use super::shared::{draw_body, random_body, random_state, random_vector, simple_body, simple_state};
use crate::mechanics::{Handle, Mechanics};
use crate::{Body, Rules, State, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![normal()]
}

#[derive(Serialize, Deserialize)]
pub struct Contact {
    pub state: State,
    pub point: Vector3<f64>,
    pub body: Body,
}

impl Contact {
    /// A tumbling body whose point on the floor moves at `velocity`.
    pub fn new(random: &mut Random, velocity: Vector3<f64>) -> Self {
        let (mut state, body) = (random_state(random), random_body(random));
        state.position.y = state.position.y.abs();
        let point = (state.position + random_vector(random, 0.6..1.8)).component_mul(&Vector3::new(1.0, 0.0, 1.0));
        Self { state, point, body }.moving_at(velocity)
    }

    /// A case that can be worked by hand.
    pub fn example(momentum: Vector3<f64>) -> Self {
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

    pub fn handle(&self) -> Handle {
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
                .drawn(draw_impact),
        )
        .check(
            Check::new("restitution", 3, approaching(), probe).example(example(-14.0)).law(rebounds).drawn(draw_impact),
        )
        .check(
            Check::new("only-pushes", 2, either_way, probe)
                .example(example(14.0))
                .covers("in deciding whether the point is approaching the floor")
                .law(only_pushes)
                .drawn(draw_impact),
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

/// The floor, and a block that stands for the body, with a corner at the point of contact.
pub fn draw_contact(contact: &Contact, caption: &str) -> Figure {
    let mut figure = Figure::space(caption);
    let (centre, arm) = (contact.state.position, contact.point - contact.state.position);
    let corner = Vector3::new(1.0, -0.6, 0.7).normalize() * arm.norm();
    draw_body(
        &mut figure,
        centre,
        UnitQuaternion::rotation_between(&corner, &arm).unwrap_or_default(),
        2.0 * corner.abs(),
    );
    figure.surface(contact.point, Vector3::y(), "floor");
    figure.line([centre, contact.point], "", Color::MUTED);
    figure.dot(contact.point, "point", Color::INK);
    figure
}

fn draw_impact(Impact { contact, .. }: &Impact, after: &State) -> Figure {
    let mut figure = draw_contact(
        contact,
        "A body that hits the floor: its point's velocity before and after, and what you add to its momenta.",
    );
    let (before, handle) = (&contact.state, contact.handle());
    let (per_speed, per_momentum) = (2.0 / handle.velocity(before).norm().max(2.0), 0.5 / contact.body.mass);
    figure.arrow(contact.point, per_speed * handle.velocity(before), "velocity before", Color::PINK);
    figure.arrow(contact.point, per_speed * handle.velocity(after), "velocity after", Color::SKY);
    figure.arrow(before.position, per_momentum * (after.momentum - before.momentum), "change in P", Color::GREEN);
    figure.arrow(
        before.position,
        per_momentum * (after.angular_momentum - before.angular_momentum),
        "change in L",
        Color::YELLOW,
    );
    figure
}
