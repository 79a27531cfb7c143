//! The three steering rules.

use authoring::Variant;
use given::*;

use crate::rules::steering::{avoidance, centring, matching};

const SUM: (&str, &str) = ("a sum, not a mean", "A crowd should pull no harder than one neighbour does.");
const SELF: (&str, &str) = ("counting the boid itself", "The mean is over its neighbours alone.");
const ALONE: (&str, &str) = ("a mean of zero for no neighbours", "With nobody in sight it is the result that is zero.");

/// The sum of `weight(distance)` times the vector from each threat to the boid.
fn pushes(boid: Motion, threats: &[Vector3<f64>], weight: impl Fn(f64) -> f64) -> Vector3<f64> {
    threats.iter().map(|threat| boid.position - threat).map(|away| away * weight(away.norm())).sum()
}

pub fn avoidances() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("avoidance", name, nudge, install);
    vec![
        mistake("a pull towards the threat", "Which way does your difference of positions point?", |r| {
            r.avoidance = Some(|boid, threats, range| -avoidance(boid, threats, range));
        }),
        mistake("a direction that is not of unit length", "The size multiplies a unit vector.", |r| {
            r.avoidance = Some(|boid, threats, range| pushes(boid, threats, |d| (range / d - 1.0).max(0.0)));
        }),
        mistake("no limit to the range", "Beyond the range the formula turns negative, and attracts.", |r| {
            r.avoidance = Some(|boid, threats, range| pushes(boid, threats, |d| (range / d - 1.0) / d));
        }),
        mistake("a mean of the pushes", "One more threat should not make the others less urgent.", |r| {
            r.avoidance = Some(|boid, threats, range| avoidance(boid, threats, range) / threats.len().max(1) as f64);
        }),
        Variant::correct("avoidance", "with one weight", |r| {
            r.avoidance = Some(|boid, threats, range| pushes(boid, threats, |d| (range - d).max(0.0) / (d * d)));
        }),
    ]
}

/// Zero for no boids.
fn mean(boids: &[Motion], part: impl Fn(&Motion) -> Vector3<f64>) -> Vector3<f64> {
    boids.iter().map(|boid| part(boid) / boids.len() as f64).sum()
}

pub fn matchings() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("matching", name, nudge, install);
    vec![
        mistake("the mean velocity itself", "A boid that already flies with its neighbours needs no change.", |r| {
            r.matching = Some(|_, others| mean(others, |other| other.velocity));
        }),
        mistake(SUM.0, SUM.1, |r| r.matching = Some(|boid, others| matching(boid, others) * others.len() as f64)),
        mistake(SELF.0, SELF.1, |r| r.matching = Some(|boid, others| matching(boid, &[others, &[boid]].concat()))),
        mistake(ALONE.0, ALONE.1, |r| r.matching = Some(|boid, others| mean(others, |o| o.velocity) - boid.velocity)),
        Variant::correct("matching", "from the mean", |r| {
            r.matching = Some(|boid, others| match others {
                [] => Vector3::zeros(),
                _ => mean(others, |other| other.velocity) - boid.velocity,
            });
        }),
    ]
}

pub fn centrings() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("centring", name, nudge, install);
    vec![
        mistake("the mean position itself", "A boid that is already in the middle needs no move.", |r| {
            r.centring = Some(|_, others| mean(others, |other| other.position));
        }),
        mistake(SUM.0, SUM.1, |r| r.centring = Some(|boid, others| centring(boid, others) * others.len() as f64)),
        mistake(SELF.0, SELF.1, |r| r.centring = Some(|boid, others| centring(boid, &[others, &[boid]].concat()))),
        mistake(ALONE.0, ALONE.1, |r| r.centring = Some(|boid, others| mean(others, |o| o.position) - boid.position)),
        Variant::correct("centring", "from the mean", |r| {
            r.centring = Some(|boid, others| match others {
                [] => Vector3::zeros(),
                _ => mean(others, |other| other.position) - boid.position,
            });
        }),
    ]
}
