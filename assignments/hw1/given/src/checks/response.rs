use grading::prelude::*;

use super::shared::tangent;
use crate::{Rules, Surface};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![wall_response()]
}

const HINTS: &[&str] = &[
    "Work as someone riding on the surface would: subtract its velocity first, and add it back last.",
    "Split the relative velocity into a part along the normal and the rest. Its sign tells you whether to act at all.",
    "The normal speed changes by (1 + e) times the approach speed. Friction takes μ times that from the sliding speed.",
    "If friction would take more sliding speed than there is, the flake just stops sliding. Test that before you divide.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    velocity: Vector3<f64>,
    normal: Vector3<f64>,
    surface: Surface,
}

impl Case {
    /// A flake approaching a still, smooth surface. It slides at least as fast as it approaches.
    fn bouncing(random: &mut Random) -> Self {
        let normal = random.direction();
        let velocity = tangent(normal, random) * random.range(3.0..5.0) - normal * random.range(1.5..3.0);
        let surface = Surface { velocity: Vector3::zeros(), restitution: random.range(0.2..0.9), friction: 0.0 };
        Self { velocity, normal, surface }
    }

    /// A case that can be worked by hand.
    fn example(sliding: f64, rising: f64) -> Self {
        let surface = Surface { velocity: Vector3::zeros(), restitution: 0.5, friction: 0.0 };
        Self { velocity: Vector3::new(sliding, rising, 0.0), normal: Vector3::y(), surface }
    }

    fn leaving(random: &mut Random) -> Self {
        let case = Self::bouncing(random);
        Self { velocity: -case.velocity, ..case }
    }

    fn with_friction(self, friction: f64) -> Self {
        Self { surface: Surface { friction, ..self.surface }, ..self }
    }

    /// The same encounter, seen by someone who is moving.
    fn carried(self, velocity: Vector3<f64>) -> Self {
        Self { velocity: self.velocity + velocity, surface: Surface { velocity, ..self.surface }, ..self }
    }
}

/// Flakes that slide on, and flakes that friction stops.
fn rough(random: &mut Random) -> Vec<Case> {
    let frictions = [0.1..0.5, 3.0..5.0].into_iter().cycle().take(8);
    frictions.map(|range| Case::bouncing(random).with_friction(random.range(range))).collect()
}

/// Surfaces that run into flakes and away from them, faster than the flakes move on them.
fn moving(random: &mut Random, friction: f64) -> Vec<Case> {
    let case = |index: usize| {
        let case = if index % 4 == 3 { Case::leaving(random) } else { Case::bouncing(random) };
        let speed = random.range(4.0..7.0) * if index.is_multiple_of(4) { 1.0 } else { -1.0 };
        let velocity = case.normal * speed + tangent(case.normal, random) * 2.0;
        case.with_friction(friction * random.range(0.4..1.6)).carried(velocity)
    };
    (0..8).map(case).collect()
}

fn wall_response() -> Task<Rules> {
    let (smooth, gripping) = (|| Case::example(4.0, -2.0), || Case::example(4.0, -2.0).with_friction(0.5));
    let straight_down =
        |_: &mut Random| [0.5, 0.0].map(|friction| Case::example(0.0, -2.0).with_friction(friction)).into();
    let wall_velocity = Vector3::new(1.0, 3.0, 0.0);
    Task::required("wall-response", HINTS)
        .check(check("bounce", 8, several(6, Case::bouncing)).example(smooth()))
        .check(
            check("leaving", 3, several(4, Case::leaving))
                .example(Case::example(4.0, 2.0))
                .covers("when the flake is already leaving the wall"),
        )
        .check(check("friction", 6, rough).example(gripping()).covers("when there is friction"))
        .check(check("straight-down", 1, straight_down).covers("when the flake is not sliding at all"))
        .check(
            check("moving-wall", 6, |random| moving(random, 0.0))
                .example(smooth().carried(wall_velocity))
                .covers("when the wall moves"),
        )
        .check(
            check("moving-friction", 1, |random| moving(random, 0.3))
                .example(gripping().carried(wall_velocity))
                .covers("when a moving wall has friction"),
        )
}

fn check(
    name: &str,
    points: u32,
    cases: impl Fn(&mut Random) -> Vec<Case> + 'static,
) -> Check<Rules, Case, Vector3<f64>> {
    Check::new(name, points, cases, |rules: &Rules, case| {
        rules.wall_response(case.velocity, case.normal, &case.surface)
    })
    .snapshot(Tolerance::FIVE_DIGITS)
    .drawn(draw)
}

fn draw(case: &Case, after: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A flake's velocity as it arrives at the wall, and as you send it on.");
    let contact = Vector3::zeros();
    figure.surface(contact, case.normal, "wall");
    figure.arrow(contact, 1.5 * case.normal, "normal", Color::GREEN);
    figure.dot(-case.velocity, "before", Color::ORANGE);
    figure.arrow(-case.velocity, case.velocity, "", Color::ORANGE);
    if case.surface.velocity != Vector3::zeros() {
        figure.arrow(contact, case.surface.velocity, "the wall's velocity", Color::PINK);
    }
    figure.arrow(contact, *after, "after", Color::SKY);
    figure
}
