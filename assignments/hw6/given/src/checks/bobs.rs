//! What the checks of the pendulums share: random springs, the true motion, and drawing.

use grading::prelude::*;

use crate::pendulum::{Chain, spring_ends};
use crate::{Bob, Link};

/// No value is near 1, where leaving it out would not show.
pub fn random_link(random: &mut Random) -> Link {
    Link { mass: random.range(1.5..3.0), stiffness: random.range(15.0..40.0), rest_length: random.range(1.3..2.0) }
}

/// Moving bobs whose springs are stretched, and hang at an angle.
pub fn far_from_rest(random: &mut Random, pendulum: &impl Chain) -> Vec<Bob> {
    let (mut bobs, mut anchor) = (Vec::new(), Vector2::zeros());
    for link in pendulum.links() {
        let bob = random_bob(random, anchor, link.rest_length);
        anchor = bob.position;
        bobs.push(bob);
    }
    bobs
}

fn random_bob(random: &mut Random, anchor: Vector2<f64>, rest_length: f64) -> Bob {
    let (sin, cos) = random.signed(0.4..2.4).sin_cos();
    let position = anchor + Vector2::new(sin, -cos) * rest_length * random.range(1.2..1.6);
    Bob { position, momentum: Vector2::new(random.signed(1.0..3.0), random.signed(1.0..3.0)) }
}

/// The bobs at rest, each spring stretched by the weight below it.
fn hanging(pendulum: &impl Chain) -> Vec<Bob> {
    let links = pendulum.links();
    let (mut bobs, mut depth) = (Vec::new(), 0.0);
    for (index, link) in links.iter().enumerate() {
        let load: f64 = links[index..].iter().map(|below| below.mass).sum();
        depth += link.rest_length + load * pendulum.gravity() / link.stiffness;
        bobs.push(Bob { position: Vector2::new(0.0, -depth), momentum: Vector2::zeros() });
    }
    bobs
}

/// The bobs near rest, where the motion is not chaotic and no spring comes close to zero length.
pub fn near_rest(random: &mut Random, pendulum: &impl Chain) -> Vec<Bob> {
    let mut bobs = hanging(pendulum);
    for bob in &mut bobs {
        bob.position += Vector2::new(random.signed(0.2..0.4), random.signed(0.15..0.3));
    }
    bobs
}

/// The energy of `bobs`, beyond what they would have at rest.
pub fn energy_above_rest(pendulum: &impl Chain, bobs: &[Bob]) -> f64 {
    pendulum.energy(bobs) - pendulum.energy(&hanging(pendulum))
}

/// How far `end` is, in phase space, from where the true motion takes `start` in `time` seconds.
pub fn error_after(pendulum: &impl Chain, start: &[Bob], time: f64, end: &[Bob]) -> f64 {
    let truth = laws::hamiltonian_flow(|state| pendulum.energy(&unflatten(state)), &flatten(start), time, 12);
    let squares = flatten(end).into_iter().zip(truth).map(|(own, true_value)| (own - true_value).powi(2));
    squares.sum::<f64>().sqrt()
}

/// The bobs, turned about the anchor by 1 radian.
pub fn rotated(bobs: &[Bob]) -> Vec<Bob> {
    let rotation = crate::nalgebra::Rotation2::new(1.0);
    bobs.iter().map(|bob| Bob { position: rotation * bob.position, momentum: rotation * bob.momentum }).collect()
}

pub fn angular_momentum(bobs: &[Bob]) -> f64 {
    bobs.iter().map(|bob| bob.position.perp(&bob.momentum)).sum()
}

/// A point of phase space, as the laws take it: every position, then every momentum.
pub fn flatten(bobs: &[Bob]) -> Vec<f64> {
    bobs.iter().flat_map(|bob| &bob.position).chain(bobs.iter().flat_map(|bob| &bob.momentum)).copied().collect()
}

pub fn unflatten(state: &[f64]) -> Vec<Bob> {
    let (positions, momenta) = state.split_at(state.len() / 2);
    let vectors = |numbers| <[f64]>::chunks_exact(numbers, 2).map(Vector2::from_column_slice);
    vectors(positions).zip(vectors(momenta)).map(|(position, momentum)| Bob { position, momentum }).collect()
}

/// Adds a pendulum to a figure, with an arrow for each bob's momentum.
pub fn draw(figure: &mut Figure, bobs: &[Bob], name: &str, color: Color) {
    const METRES_PER_MOMENTUM: f64 = 0.2;
    for (bob, (top, bottom)) in bobs.iter().zip(spring_ends(bobs)) {
        figure.spring(top, bottom, color.faded(0.5));
        figure.dot(bob.position, name, color);
        figure.arrow(bob.position, METRES_PER_MOMENTUM * bob.momentum, &format!("{name} momentum"), color);
    }
}
