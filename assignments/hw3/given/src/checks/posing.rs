//! Warping and inverse kinematics. Both have many right answers, so laws alone judge them.

use grading::prelude::*;
use numerics::nalgebra::Rotation3;

use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![warp(), inverse_kinematics()]
}

/// The spacing of the three samples around each time, in seconds.
const TIME_STEP: f64 = 2e-4;

fn motion(time: f64) -> f64 {
    2.0 + (1.3 * time).sin()
}

/// The motion is 2 + sin 1.3t.
#[derive(Serialize, Deserialize)]
struct WarpCase {
    pins: Vec<Point>,
    reach: f64,
}

impl WarpCase {
    /// The pins and the edges of their reach, where a corner is likeliest, and some times between and beyond.
    fn times(&self) -> impl Iterator<Item = f64> {
        self.pins.iter().flat_map(|pin| [-1.02, -1.0, 0.0, 0.5, 1.0, 1.02].map(|share| pin.x + share * self.reach))
    }
}

fn warp() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Leave the motion alone, and add a displacement to it. At a pin, that is the pin's value less the motion's.",
        "Fade each pin's displacement out with a curve that is level at both ends.",
        "When two pins are within reach of each other, neither may disturb the value at the other.",
    ];
    // Each pin follows the one before it by a gap, which is measured in reaches.
    let pins = |gaps: &'static [f64]| {
        several(2, move |random| {
            let (reach, mut time) = (random.range(0.7..1.3), random.range(1.5..3.0));
            let mut pins = Vec::new();
            for gap in gaps {
                time += gap * reach;
                pins.push(Point::new(time, motion(time) + random.signed(0.6..1.2)));
            }
            WarpCase { pins, reach }
        })
    };
    let probe = |rules: &Rules, case: &WarpCase| {
        let around = |time| {
            [-TIME_STEP, 0.0, TIME_STEP].map(|offset| rules.warp(&motion, &case.pins, case.reach, time + offset))
        };
        case.times().map(around).collect::<Vec<_>>()
    };
    let (first, second) = (Point::new(0.0, 3.0), Point::new(0.5, 1.0));
    Task::extra_credit("warp", HINTS)
        .check(
            Check::new("through-pins", 1, pins(&[0.0, 2.6]), probe)
                .example(WarpCase { pins: vec![first], reach: 1.0 })
                .law(is_warped),
        )
        .check(
            Check::new("close-pins", 1, pins(&[0.0, 0.7, 2.6]), probe)
                .example(WarpCase { pins: vec![first, second], reach: 1.0 })
                .covers("when two pins are within reach of each other")
                .law(is_warped),
        )
}

fn is_warped(case: &WarpCase, rows: &[Vec<[f64; 3]>], verdict: &mut Verdict) {
    for (time, &[before, value, after]) in case.times().zip(&rows[0]) {
        if let Some(pin) = case.pins.iter().find(|pin| pin.x == time) {
            verdict.diagnosed("What you add at a pin must be just what the motion lacks there.", |verdict| {
                verdict.near(format_args!("The value at the pin at {time:.3} s"), value, pin.y, Tolerance::FIVE_DIGITS);
            });
        }
        if case.pins.iter().all(|pin| (pin.x - time).abs() > 1.01 * case.reach) {
            verdict.diagnosed("A pin's displacement must have faded to nothing at `reach`, and stay so.", |verdict| {
                let what = format_args!("Out of every pin's reach, the value at {time:.3} s");
                verdict.near(what, value, motion(time), Tolerance::FIVE_DIGITS);
            });
        }
        verdict.diagnosed(
            "Your fade has a jump or a corner. It must be level at the pin and at its edge.",
            |verdict| {
                let corner = (after - 2.0 * value + before).abs() / TIME_STEP;
                verdict.at_most(format_args!("The sudden change of slope at {time:.3} s"), corner, 0.05);
            },
        );
    }
}

/// An arm of four half-metre bones along x, whose joints turn about y, z, z and y.
fn hand(angles: &[f64]) -> Vector3<f64> {
    let joints = [1, 2, 2, 1].into_iter().zip(angles).rev();
    joints.fold(Vector3::zeros(), |tip, (axis, &angle)| {
        Rotation3::new(Vector3::ith(axis, angle)) * (tip + 0.5 * Vector3::x())
    })
}

#[derive(Serialize, Deserialize)]
struct ReachCase {
    angles: Vec<f64>,
    limits: Vec<[f64; 2]>,
    target: Vector3<f64>,
    /// How near to the target some pose within the limits brings the hand.
    possible_miss: f64,
}

fn bent(random: &mut Random) -> Vec<f64> {
    [0.2, 0.3, 1.0, 0.7].map(|angle| angle + random.range(-0.1..0.1)).into()
}

impl ReachCase {
    /// To touch the target, the first joint must turn `overshoot` radians more than it easily could.
    fn within_reach(random: &mut Random, overshoot: f64) -> Self {
        let angles = bent(random);
        let limits: Vec<_> = angles.iter().map(|angle| [angle - 0.5, angle + 0.5]).collect();
        let mut goal: Vec<_> = angles.iter().map(|angle| angle + random.signed(0.1..0.25)).collect();
        goal[0] = angles[0] + overshoot + random.range(0.25..0.35);
        let target = hand(&goal);
        goal[0] = goal[0].min(limits[0][1]);
        Self { angles, limits, target, possible_miss: (hand(&goal) - target).norm() }
    }

    /// A case that can be worked by hand. Only the first joint's limits vary.
    fn example(first_limit: f64, target: [f64; 3], possible_miss: f64) -> Self {
        let limits = vec![[-first_limit, first_limit], [-3.0, 3.0], [-3.0, 3.0], [-3.0, 3.0]];
        Self { angles: vec![0.0, 0.0, 1.0, 0.0], limits, target: target.into(), possible_miss }
    }

    /// Every joint starts on a limit, and must leave it.
    fn from_limits(random: &mut Random) -> Self {
        let angles = bent(random);
        let goal: Vec<_> = angles.iter().map(|angle| angle + random.range(0.2..0.35)).collect();
        let limits = angles.iter().map(|&angle| [angle, angle + 0.6]).collect();
        Self { angles, limits, target: hand(&goal), possible_miss: 0.0 }
    }

    /// The target is `beyond` metres past the straight arm, where bold steps overshoot.
    fn too_far(random: &mut Random, beyond: f64) -> Self {
        let straight = hand(&[random.range(-0.6..-0.3), 0.0, 0.0, 0.0]);
        let target = straight + beyond * straight.normalize();
        Self { angles: bent(random), limits: vec![[-3.0, 3.0]; 4], target, possible_miss: beyond }
    }
}

fn inverse_kinematics() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Nudge each angle to see how it moves the hand. Those vectors are the columns of the Jacobian.",
        "Take many small steps that each bring the hand nearer, and clamp the angles after every one.",
        "Damped least squares converges in tens of steps. One joint at a time works too, in hundreds.",
    ];
    let free = several(2, |random| ReachCase { limits: vec![[-9.0, 9.0]; 4], ..ReachCase::within_reach(random, 0.0) });
    let limited = |random: &mut Random| {
        vec![ReachCase::within_reach(random, 0.0), ReachCase::within_reach(random, 1.3), ReachCase::from_limits(random)]
    };
    let too_far = |random: &mut Random| [0.1, 0.4].map(|beyond| ReachCase::too_far(random, beyond)).into();
    let probe =
        |rules: &Rules, case: &ReachCase| rules.inverse_kinematics(&case.angles, &case.limits, &hand, case.target);
    Task::extra_credit("inverse-kinematics", HINTS)
        .check(
            Check::new("reaches", 1, free, probe).example(ReachCase::example(3.0, [1.0, 1.0, 0.0], 0.0)).law(reaches),
        )
        .check(
            Check::new("limits", 1, limited, probe)
                .example(ReachCase::example(0.1, [1.0, 1.0, 0.0], 0.0))
                .covers("when a joint is at one of its limits")
                .law(reaches),
        )
        .check(
            Check::new("too-far", 1, too_far, probe)
                .example(ReachCase::example(3.0, [2.2, 0.0, 0.0], 0.2))
                .covers("when the target is out of reach, where a long step overshoots")
                .law(reaches),
        )
}

fn reaches(case: &ReachCase, rows: &[Vec<f64>], verdict: &mut Verdict) {
    for (joint, [least, most]) in case.limits.iter().enumerate() {
        let angle = rows[0][joint];
        verdict.require(
            (least - 1e-4..=most + 1e-4).contains(&angle),
            format_args!("Angle {joint} is {angle:.4}, outside its limits of {least:.4} to {most:.4}."),
        );
    }
    let [before, miss] = [&case.angles, &rows[0]].map(|angles| (hand(angles) - case.target).norm());
    let clue = if miss < before {
        "The hand comes nearer, but not near enough. Look at how many steps you take, and how long they are."
    } else {
        "The hand ends no nearer than it began. Look at the sign and the size of your step."
    };
    verdict.diagnosed(clue, |verdict| {
        verdict.at_most("The hand's distance from the target, less `possible_miss`,", miss - case.possible_miss, 0.01);
    });
}
