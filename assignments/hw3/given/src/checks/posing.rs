//! Warping, inverse kinematics and solid parts. The first two have many right answers, so laws alone judge them.

use grading::prelude::*;
use numerics::nalgebra::Rotation3;

use super::shared::exact;
use crate::{Capsule, Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![warp(), inverse_kinematics(), solid_parts()]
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
    let inputs = |random: &mut Random| {
        let case = |gaps: &[f64]| {
            let (reach, mut time) = (random.range(0.7..1.3), random.range(1.5..3.0));
            let pin = |gap: &f64| {
                time += gap * reach;
                Point::new(time, motion(time) + random.signed(0.6..1.2))
            };
            WarpCase { pins: gaps.iter().map(pin).collect(), reach }
        };
        [&[0.0][..], &[0.0, 0.7, 2.6]].map(case).into()
    };
    let probe = |rules: &Rules, case: &WarpCase| {
        let around = |time| {
            [-TIME_STEP, 0.0, TIME_STEP].map(|offset| rules.warp(&motion, &case.pins, case.reach, time + offset))
        };
        case.times().map(around).collect::<Vec<_>>()
    };
    let law = |case: &WarpCase, rows: &[Vec<[f64; 3]>], verdict: &mut Verdict| {
        for (index, time) in case.times().enumerate() {
            let [before, value, after] = rows[0][index];
            if let Some(pin) = case.pins.iter().find(|pin| pin.x == time) {
                verdict.near(format_args!("The value at the pin at {time:.3} s"), value, pin.y, Tolerance::FIVE_DIGITS);
            }
            if case.pins.iter().all(|pin| (pin.x - time).abs() > 1.01 * case.reach) {
                let what = format_args!("Out of every pin's reach, the value at {time:.3} s");
                verdict.near(what, value, motion(time), Tolerance::FIVE_DIGITS);
            }
            let corner = (after - 2.0 * value + before).abs() / TIME_STEP;
            verdict.at_most(format_args!("The sudden change of slope at {time:.3} s"), corner, 0.05);
        }
    };
    Task::extra_credit("warp", HINTS).check(
        Check::new("through-pins", 2, inputs, probe)
            .example(WarpCase { pins: vec![Point::new(0.0, 3.0)], reach: 1.0 })
            .law(law),
    )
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
    let inputs = |random: &mut Random| {
        let case = |overshoot: f64| {
            let angles = bent(random);
            let limits: Vec<_> = angles.iter().map(|angle| [angle - 0.5, angle + 0.5]).collect();
            let mut goal: Vec<_> = angles.iter().map(|angle| angle + random.signed(0.1..0.25)).collect();
            goal[0] = angles[0] + overshoot + random.range(0.25..0.35);
            let target = hand(&goal);
            goal[0] = goal[0].min(limits[0][1]);
            ReachCase { angles, limits, target, possible_miss: (hand(&goal) - target).norm() }
        };
        let mut cases = Vec::from([0.0, 0.0, 1.3].map(case));
        cases.extend([
            ReachCase::from_limits(random),
            ReachCase::too_far(random, 0.1),
            ReachCase::too_far(random, 0.4),
        ]);
        cases
    };
    let probe =
        |rules: &Rules, case: &ReachCase| rules.inverse_kinematics(&case.angles, &case.limits, &hand, case.target);
    let law = |case: &ReachCase, rows: &[Vec<f64>], verdict: &mut Verdict| {
        for (joint, [least, most]) in case.limits.iter().enumerate() {
            let angle = rows[0][joint];
            let is_within = (least - 1e-4..=most + 1e-4).contains(&angle);
            verdict.require(
                is_within,
                format_args!("Angle {joint} is {angle:.4}, outside its limits of {least:.4} to {most:.4}."),
            );
        }
        let miss = (hand(&rows[0]) - case.target).norm();
        verdict.at_most("The hand's distance from the target, less `possible_miss`,", miss - case.possible_miss, 0.01);
    };
    Task::extra_credit("inverse-kinematics", HINTS).check(
        Check::new("reaches", 3, inputs, probe)
            .example(ReachCase {
                angles: vec![0.0, 0.0, 1.0, 0.0],
                limits: vec![[-2.0, 2.0]; 4],
                target: Vector3::new(1.0, 1.0, 0.0),
                possible_miss: 0.0,
            })
            .law(law),
    )
}

fn solid_parts() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The gap is the distance between the two axes, less both radii.",
        "The nearest points are either inside both segments, where the line between them is at right angles to both, or \
         one of them is an end.",
    ];
    let inputs = |random: &mut Random| {
        // The second axis, when the first runs from −1 to 1 along x: crossing, beyond the end, parallel, and a point.
        let axes = [
            [[0.2, -1.0, 0.3], [-0.3, 1.0, 0.4]],
            [[1.5, 0.4, 0.2], [2.5, -1.0, 0.6]],
            [[0.5, 0.9, 0.0], [2.0, 0.9, 0.0]],
            [[0.3, 0.8, 0.1]; 2],
        ];
        let case = |other: [[f64; 3]; 2]| {
            let (turn, shift) = (Rotation3::new(random.vector(-2.0..2.0)), random.vector(-2.0..2.0));
            let size = random.range(0.7..1.5);
            [[[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]], other].map(|ends| Capsule {
                ends: ends.map(|end| shift + turn * Vector3::from(end) * size),
                radius: random.range(0.15..0.35),
            })
        };
        let mut cases: Vec<_> = axes.map(case).into();
        cases.push([cases[3][1], cases[3][0]]);
        cases
    };
    Task::extra_credit("solid-parts", HINTS).check(exact(2, inputs, |rules, &[a, b]| rules.solid_parts(a, b)).example(
        [
            Capsule { ends: [Vector3::new(-1.0, 0.0, 0.0), Vector3::new(1.0, 0.0, 0.0)], radius: 0.5 },
            Capsule { ends: [Vector3::new(0.0, 3.0, -1.0), Vector3::new(0.0, 3.0, 1.0)], radius: 1.0 },
        ],
    ))
}
