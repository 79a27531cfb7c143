//! The three steering rules.

use authoring::{Variant, variants};
use given::*;

use crate::rules::steering::{avoidance, centring, matching};

const SUM: (&str, &str) = ("a sum, not a mean", "A crowd should pull no harder than one neighbour does.");
const SELF: (&str, &str) = ("counting the boid itself", "The mean is over its neighbours alone.");
const ALONE: (&str, &str) = ("a mean of zero for no neighbours", "With nobody in sight it is the result that is zero.");
const NOBODY: (&str, &str) = ("dividing by a count of zero", "An empty list has no mean. Deal with it first.");

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "avoidance", avoidance:
        ("a pull towards the threat", "Which way does your difference of positions point?") =>
            |boid, threats, range| -avoidance(boid, threats, range);
        ("a direction that is not of unit length", "The size multiplies a unit vector.") =>
            |boid, threats, range| pushes(boid, threats, |d| (range / d - 1.0).max(0.0));
        ("no limit to the range", "Beyond the range the formula turns negative, and attracts.") =>
            |boid, threats, range| pushes(boid, threats, |d| (range / d - 1.0) / d);
        ("a mean of the pushes", "One more threat should not make the others less urgent.") =>
            |boid, threats, range| avoidance(boid, threats, range) / threats.len().max(1) as f64;
        ("with one weight") => |boid, threats, range| pushes(boid, threats, |d| (range - d).max(0.0) / (d * d));
        ("a push that does not fade to zero", "At exactly `range` the push must be 0.") =>
            |boid, threats, range| pushes(boid, threats, |d| if d < range { range / (d * d) } else { 0.0 });
        ("a push that is linear in the distance", "It must grow without limit as the gap closes.") =>
            |boid, threats, range| pushes(boid, threats, |d| (1.0 - d / range).max(0.0) / d);
        ("a push by the inverse square of the distance", "It is 1 at half of the range, and 2 at a third.") =>
            |boid, threats, range| pushes(boid, threats, |d| ((range / d).powi(2) - 1.0).max(0.0) / d);
        ("the distance over the range, not the range over the distance", "A push grows as the threat comes nearer.") =>
            |boid, threats, range| pushes(boid, threats, |d| (d / range - 1.0).min(0.0) / d);
    };
    all.extend(variants! { "matching", matching:
        ("the mean velocity itself", "A boid that already flies with its neighbours needs no change.") =>
            |_, others| mean(others, |other| other.velocity);
        (SUM.0, SUM.1) => |boid, others| matching(boid, others) * others.len() as f64;
        (SELF.0, SELF.1) => |boid, others| matching(boid, &[others, &[boid]].concat());
        (ALONE.0, ALONE.1) => |boid, others| mean(others, |o| o.velocity) - boid.velocity;
        ("from the mean") => |boid, others| match others {
            [] => Vector3::zeros(),
            _ => mean(others, |other| other.velocity) - boid.velocity,
        };
        (NOBODY.0, NOBODY.1) => |boid, others| matching(boid, others) * others.len() as f64 / others.len() as f64;
    });
    all.extend(variants! { "centring", centring:
        ("the mean position itself", "A boid that is already in the middle needs no move.") =>
            |_, others| mean(others, |other| other.position);
        (SUM.0, SUM.1) => |boid, others| centring(boid, others) * others.len() as f64;
        (SELF.0, SELF.1) => |boid, others| centring(boid, &[others, &[boid]].concat());
        (ALONE.0, ALONE.1) => |boid, others| mean(others, |o| o.position) - boid.position;
        ("from the mean") => |boid, others| match others {
            [] => Vector3::zeros(),
            _ => mean(others, |other| other.position) - boid.position,
        };
        (NOBODY.0, NOBODY.1) => |boid, others| centring(boid, others) * others.len() as f64 / others.len() as f64;
    });
    all
}

/// The sum of `weight(distance)` times the vector from each threat to the boid.
fn pushes(boid: Motion, threats: &[Vector3<f64>], weight: impl Fn(f64) -> f64) -> Vector3<f64> {
    threats.iter().map(|threat| boid.position - threat).map(|away| away * weight(away.norm())).sum()
}

/// Zero for no boids.
fn mean(boids: &[Motion], part: impl Fn(&Motion) -> Vector3<f64>) -> Vector3<f64> {
    boids.iter().map(|boid| part(boid) / boids.len() as f64).sum()
}
