//! Which random number does what is the student's choice, so laws alone decide.

use grading::prelude::*;

use crate::{Cone, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![cone()]
}

const HINTS: &[&str] = &[
    "First make a direction in a cone about z, from a tilt and a turn. Give each of those, and the speed, its own number.",
    "Bands of a sphere that are equally tall have equal areas. So it is the cosine of the tilt that must be uniform.",
    "Replace x and y with two unit vectors at right angles to the axis and each other. Cross products make them.",
    "Crossing the axis with a fixed vector fails when the two are parallel. Choose that vector to suit the axis.",
];

/// The random numbers are the points of a shifted lattice, which fill the unit cube far more evenly than chance would.
/// So few samples are needed, and no correct answer is unlucky.
const SAMPLES: u32 = 101;
const STRIDES: [u32; 3] = [1, 40, 85];

#[derive(Serialize, Deserialize)]
struct Case {
    cone: Cone,
    shift: Vector3<f64>,
}

impl Case {
    fn new(random: &mut Random, axis: Vector3<f64>, half_angle: f64) -> Self {
        let cone = Cone { axis, half_angle, slowest: random.range(2.0..3.0), fastest: random.range(5.0..7.0) };
        Self { cone, shift: random.vector(0.0..1.0) }
    }

    fn samples(&self, rules: &Rules, count: u32) -> Vec<Vector3<f64>> {
        let number =
            |sample: u32, which: usize| f64::from(sample * STRIDES[which]) / f64::from(SAMPLES) + self.shift[which];
        let spread = (0..count).map(|sample| sample * SAMPLES / count);
        spread.map(|sample| rules.cone(&self.cone, [0, 1, 2].map(|which| number(sample, which).fract()))).collect()
    }

    /// How much of the cone's solid angle is nearer the axis than `velocity` is.
    fn area_share(&self, velocity: &Vector3<f64>) -> f64 {
        ((velocity.angle(&self.cone.axis) / 2.0).sin() / (self.cone.half_angle / 2.0).sin()).powi(2)
    }

    fn speed_share(&self, velocity: &Vector3<f64>) -> f64 {
        (velocity.norm() - self.cone.slowest) / (self.cone.fastest - self.cone.slowest)
    }

    /// The unit vector from the axis towards `velocity`.
    fn bearing(&self, velocity: &Vector3<f64>) -> Vector3<f64> {
        (velocity - self.cone.axis * velocity.dot(&self.cone.axis)).try_normalize(0.0).unwrap_or_default()
    }
}

fn cone() -> Task<Rules> {
    let along = |axes: Vec<Vector3<f64>>| {
        move |random: &mut Random| {
            let case = |&axis| {
                let half_angle = random.range(0.2..0.5);
                Case::new(random, axis, half_angle)
            };
            axes.iter().map(case).collect()
        }
    };
    let slanting = along(vec![Vector3::new(0.6, 0.48, -0.64), Vector3::new(-0.36, -0.8, 0.48)]);
    let straight = along(vec![Vector3::x(), Vector3::z(), -Vector3::y(), -Vector3::z()]);
    let example = |axis| Case {
        cone: Cone { axis, half_angle: 0.5, slowest: 2.0, fastest: 4.0 },
        shift: Vector3::new(0.1, 0.2, 0.3),
    };
    let narrow_and_wide = |random: &mut Random| {
        let case = |angles| {
            let (axis, half_angle) = (random.direction(), random.range(angles));
            Case::new(random, axis, half_angle)
        };
        [0.3..0.6, 1.8..2.4].map(case).into()
    };
    let sampled = |count| move |rules: &Rules, case: &Case| case.samples(rules, count);
    Task::required("cone", HINTS)
        .check(
            Check::new("inside", 4, slanting, sampled(12))
                .example(example(Vector3::new(0.6, 0.8, 0.0)))
                .law(inside)
                .drawn(|case, velocities| draw(case, velocities)),
        )
        .check(
            Check::new("any-axis", 1, straight, sampled(12))
                .example(example(Vector3::y()))
                .covers("when the cone's axis lies along x, y or z")
                .law(inside)
                .drawn(|case, velocities| draw(case, velocities)),
        )
        .check(
            Check::new("even", 7, narrow_and_wide, sampled(SAMPLES))
                .example(example(Vector3::new(0.6, 0.8, 0.0)))
                .law(even)
                .drawn(|case, velocities| draw(case, velocities)),
        )
}

const SPEEDS: &str = "Your speeds are not spread evenly from `slowest` to `fastest`. Look at that formula, and at whether the direction that it \
     multiplies has unit length.";

fn inside(case: &Case, rows: &[Vec<Vector3<f64>>], verdict: &mut Verdict) {
    let (Cone { axis, half_angle, slowest, fastest }, samples) = (case.cone, &rows[0]);
    let angles: Vec<_> = samples.iter().map(|velocity| velocity.angle(&axis)).collect();
    let centre: Vector3<f64> = samples.iter().map(|velocity| velocity.normalize()).sum();
    let cause = if centre.angle(&axis) > half_angle && centre.norm() > 0.85 * samples.len() as f64 {
        "Your directions gather round another line than `cone.axis`. Look at how you turn them to face along it."
    } else {
        "Your directions spread too far from the axis. Look at the range of your tilt, and at whether the two \
         vectors across the axis have unit length and are at right angles to it."
    };
    verdict.diagnosed(cause, |verdict| {
        angles.iter().for_each(|&angle| verdict.at_most("A velocity's angle from the axis", angle, half_angle + 1e-3));
    });
    verdict.diagnosed(SPEEDS, |verdict| {
        for velocity in samples {
            verdict.at_least("A speed", velocity.norm(), slowest - 1e-3);
            verdict.at_most("A speed", velocity.norm(), fastest + 1e-3);
        }
    });
    let widest = samples.iter().map(|velocity| velocity.angle(&samples[0])).fold(0.0, f64::max);
    verdict.diagnosed("Your directions hardly differ. Look at the range of your tilt.", |verdict| {
        verdict.at_least("The widest angle between the first velocity and another", widest, half_angle / 10.0);
    });
}

fn even(case: &Case, rows: &[Vec<Vector3<f64>>], verdict: &mut Verdict) {
    let samples = &rows[0];
    let areas: Vec<_> = samples.iter().map(|velocity| case.area_share(velocity)).collect();
    let speeds: Vec<_> = samples.iter().map(|velocity| case.speed_share(velocity)).collect();
    let bearings: Vec<_> = samples.iter().map(|velocity| case.bearing(velocity)).collect();
    for share in [0.1, 0.25, 0.5, 0.75, 0.9] {
        let below = |values: &[f64]| mean(|sample| f64::from(values[sample] < share));
        let (percent, close) = (100.0 * share, Tolerance::approximate(0.04, 0.0));
        verdict.diagnosed("Your tilts are not spread as they should be: equal areas of the sphere must get equal numbers of directions.", |verdict| {
            verdict.near(format_args!("The share in the inner {percent}% of the cone"), below(&areas), share, close);
        });
        verdict.diagnosed(SPEEDS, |verdict| {
            verdict.near(
                format_args!("The share in the lowest {percent}% of the speeds"),
                below(&speeds),
                share,
                close,
            );
        });
    }

    let lean =
        |weight: &dyn Fn(usize) -> f64| Vector3::from_fn(|axis, _| mean(|n| weight(n) * bearings[n][axis])).norm();
    verdict.diagnosed("The directions must go evenly all the way round the axis.", |verdict| {
        verdict.at_most("The length of their mean unit vector away from the axis", lean(&|_| 1.0), 0.04);
        let along_first = mean(|sample| bearings[sample].dot(&bearings[0]).powi(2));
        verdict.near("Its mean square along one line", along_first, 0.5, Tolerance::approximate(0.04, 0.0));
    });
    verdict.diagnosed("Tilt, turn and speed must be independent. Did two of them share a random number?", |verdict| {
        verdict.at_most("The covariance of tilt and speed", mean(|n| (areas[n] - 0.5) * (speeds[n] - 0.5)).abs(), 0.03);
        verdict.at_most("The covariance of tilt and turn", lean(&|sample| areas[sample] - 0.5), 0.07);
        verdict.at_most("The covariance of speed and turn", lean(&|sample| speeds[sample] - 0.5), 0.07);
    });
}

fn mean(value: impl Fn(usize) -> f64) -> f64 {
    (0..SAMPLES as usize).map(value).sum::<f64>() / f64::from(SAMPLES)
}

fn draw(case: &Case, velocities: &[Vector3<f64>]) -> Figure {
    let mut figure =
        Figure::space("The cone, and the tips of your velocities. The pale ones are one right answer of many.");
    let Cone { axis, half_angle, slowest, fastest } = case.cone;
    figure.arrow(Vector3::zeros(), 1.15 * fastest * axis, "axis", Color::GREEN);
    for (speed, name) in [(slowest, "slowest"), (fastest, "fastest")] {
        figure.circle(axis * (speed * half_angle.cos()), axis, speed * half_angle.sin(), name, Color::ORANGE);
    }
    for &velocity in velocities {
        figure.line([Vector3::zeros(), velocity], "", Color::SKY.faded(0.15));
        figure.speck(velocity, Color::SKY);
    }
    figure
}
