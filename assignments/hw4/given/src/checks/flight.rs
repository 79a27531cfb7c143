use grading::prelude::*;

use super::shared::tilted;
use crate::{Frame, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![frame(), roll()]
}

const FRAME_HINTS: &[&str] = &[
    "Start with no roll. A level wing is at right angles both to `forward` and to the y axis.",
    "Check the order of each cross product with a boid that flies along −z: its right is +x, and its up is +y.",
    "Rolling turns `up` towards `right`, in their own plane: a cosine of one and a sine of the other.",
    "`v.try_normalize(1e-12)` gives `None` for a vector that is too short, as one of yours is in vertical flight.",
];

const ROLL_HINTS: &[&str] = &[
    "Draw the boid from behind. Lift points along its `up`; one part of it cancels gravity, and the other turns it.",
    "The sideways acceleration is a dot product with the level, unit vector to the boid's right.",
    "The two parts of the lift are the sides of a right triangle. `x.atan()` gives the angle from their ratio.",
];

/// A velocity that climbs or dives, but is far from vertical, and not at unit speed.
fn sloping(random: &mut Random) -> Vector3<f64> {
    let from_vertical = crate::PI / 2.0 + random.signed(0.3..1.1);
    tilted(Vector3::y(), from_vertical, random) * random.range(2.0..6.0)
}

#[derive(Serialize, Deserialize)]
struct Pose {
    velocity: Vector3<f64>,
    roll: f64,
}

fn frame() -> Task<Rules> {
    let check = |name, points, pose: fn(&mut Random) -> Pose| {
        let probe = |rules: &Rules, pose: &Pose| rules.frame(pose.velocity, pose.roll);
        Check::new(name, points, several(6, pose), probe).drawn(draw_frame)
    };
    let level = |random: &mut Random| Pose { velocity: sloping(random), roll: 0.0 };
    let rolled = |random: &mut Random| Pose { velocity: sloping(random), roll: random.signed(0.2..1.3) };
    let vertical = |random: &mut Random| Pose { velocity: Vector3::y() * random.signed(2.0..6.0), roll: 0.4 };
    Task::required("frame", FRAME_HINTS)
        .check(
            check("rolled", 4, rolled)
                .example(Pose { velocity: Vector3::new(0.0, 0.0, -2.0), roll: 0.5 })
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            check("level", 3, level)
                .example(Pose { velocity: Vector3::new(0.0, 3.0, -4.0), roll: 0.0 })
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            check("vertical", 1, vertical)
                .example(Pose { velocity: Vector3::new(0.0, 2.0, 0.0), roll: 0.0 })
                .covers("in flight straight up or down")
                .law(orthonormal),
        )
}

fn orthonormal(pose: &Pose, rows: &[Frame], verdict: &mut Verdict) {
    let (Frame { forward, up, right }, close) = (rows[0], Tolerance::FIVE_DIGITS);
    verdict.all_near("`forward`", forward.as_slice(), pose.velocity.normalize().as_slice(), close);
    verdict.near("The length of `up`", up.norm(), 1.0, close);
    verdict.near("`up` · `forward`", up.dot(&forward), 0.0, close);
    verdict.all_near("`right`", right.as_slice(), forward.cross(&up).as_slice(), close);
}

fn draw_frame(pose: &Pose, frame: &Frame) -> Figure {
    let mut figure =
        Figure::space(format!("A boid's velocity, and your frame for a roll of {}.", grading::number(pose.roll, 3)));
    figure.surface(Vector3::zeros(), Vector3::y(), "level");
    figure.line([Vector3::zeros(), 1.4 * pose.velocity.normalize()], "velocity", Color::ORANGE);
    for (name, axis, color) in
        [("forward", frame.forward, Color::SKY), ("up", frame.up, Color::GREEN), ("right", frame.right, Color::PINK)]
    {
        figure.arrow(Vector3::zeros(), axis, name, color);
    }
    figure
}

#[derive(Serialize, Deserialize)]
struct Turn {
    velocity: Vector3<f64>,
    acceleration: Vector3<f64>,
    gravity: f64,
}

impl Turn {
    fn new(velocity: Vector3<f64>, random: &mut Random) -> Self {
        Self { velocity, acceleration: random.direction() * random.range(4.0..12.0), gravity: random.range(3.0..9.0) }
    }
}

fn roll() -> Task<Rules> {
    let probe = |rules: &Rules, turn: &Turn| rules.roll(turn.velocity, turn.acceleration, turn.gravity);
    // The last is the first one's opposite, so that there is a turn to each side.
    let turns = |random: &mut Random| {
        let mut turns = several(8, |random| Turn::new(sloping(random), random))(random);
        turns.push(Turn { acceleration: -turns[0].acceleration, ..turns[0] });
        turns
    };
    let vertical = |random: &mut Random| [-3.0, 4.0].map(|climb| Turn::new(Vector3::y() * climb, random)).into();
    Task::required("roll", ROLL_HINTS)
        .check(
            Check::new("turns", 5, turns, probe)
                .example(Turn {
                    velocity: Vector3::new(0.0, 0.0, -2.0),
                    acceleration: Vector3::new(10.0, 0.0, 0.0),
                    gravity: 10.0,
                })
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_roll),
        )
        .check(
            Check::new("vertical", 1, vertical, probe)
                .example(Turn {
                    velocity: Vector3::new(0.0, 2.0, 0.0),
                    acceleration: Vector3::new(10.0, 0.0, 0.0),
                    gravity: 10.0,
                })
                .covers("in flight straight up or down")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_roll),
        )
}

fn draw_roll(turn: &Turn, roll: &f64) -> Figure {
    let mut figure =
        Figure::plane("The boid from behind, with its level right along x. Its lift must lie along its `up`.");
    // Each vector is seen from behind, as its part to the level right and its part upward.
    let heading = turn.velocity.xz().try_normalize(0.0).unwrap_or_default();
    let up = turn.gravity * Vector2::new(roll.sin(), roll.cos());
    let wing = Vector2::new(up.y, -up.x) / 2.0;
    figure.arrow([0.0, 0.0], [0.0, -turn.gravity], "gravity", Color::ORANGE);
    figure.arrow([0.0, 0.0], [heading.perp(&turn.acceleration.xz()), 0.0], "sideways acceleration", Color::GREEN);
    figure.curve([-wing, wing], "right wing", Color::SKY);
    figure.arrow([0.0, 0.0], up, &format!("up, at a roll of {}", grading::number(*roll, 3)), Color::SKY);
    figure
}
