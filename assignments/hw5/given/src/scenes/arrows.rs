//! The pushes of the floor, and the body's angular momentum.

use authoring::prelude::*;

use super::{Fall, figure};
use crate::State;
use crate::collision::{Progress, Push};
use crate::solid::BodyWithMass;

/// How long an impulse stays on show, in seconds.
pub const IMPULSE_DISPLAY_TIME: f64 = 0.7;
/// An impulse is drawn as the distance that it would carry the body in this many seconds.
const ARROW_TIME: f64 = 0.5;
const IMPULSE: Color = Color::YELLOW;
const SUPPORT: Color = Color::GREEN;

/// Each of the `impulses` comes with its time.
pub fn draw(
    cx: &Context<Fall>,
    canvas: &mut Canvas,
    rigid_body: &BodyWithMass,
    progress: &Progress,
    impulses: &[(f64, Push)],
) {
    // The arrows of a tiny body stay large enough to see.
    let (mass, size) = (rigid_body.body.mass, rigid_body.radius.max(0.15 * cx.params.height));
    for (time, impulse) in impulses {
        let age = (cx.time - time) / IMPULSE_DISPLAY_TIME;
        let vector = (impulse.vector * (ARROW_TIME / mass)).cap_magnitude(0.6 * size);
        draw_push(canvas, impulse, vector, (0.06 + 0.25 * age) * size, IMPULSE.faded(1.0 - age * age));
    }
    let per_newton = 0.9 * size / (mass * cx.params.gravity.max(1.0));
    for support in &progress.supports {
        draw_push(canvas, support, (support.vector * per_newton).cap_magnitude(0.5 * size), 0.06 * size, SUPPORT);
    }
    draw_angular_momentum(canvas, rigid_body, &progress.state);
    canvas.key(&[(IMPULSE, "Impulse"), (SUPPORT, "Support")]);
}

/// Draws a push as an arrow of this `vector` that comes up from below and ends at the contact, so that it never crosses
/// the body. A ring of `ring` metres marks the place.
fn draw_push(canvas: &mut Canvas, push: &Push, vector: Vector3<f64>, ring: f64, color: Color) {
    let (eye, lift) = (canvas.camera().eye(), 0.05 * ring);
    let tip = Vector3::new(push.point.x, lift, push.point.z);
    let mut tail = tip - vector;
    // The floor would hide the tail. Slid along the line of sight until it lies on the floor, it looks the same.
    if eye.y > lift && tail.y < lift {
        tail = eye.lerp(&tail, (eye.y - lift) / (eye.y - tail.y));
    }
    canvas.circle(tip, Vector3::y(), ring, color, 2.5);
    canvas.arrow(tail, tip - tail, color);
}

/// Draws the angular momentum as an axle. What sticks out of the body grows with it.
fn draw_angular_momentum(canvas: &mut Canvas, rigid_body: &BodyWithMass, state: &State) {
    /// The arrow grows by the distance that the same momentum, at the rim, would carry the body in this many seconds.
    const TIME: f64 = 2.0;
    let (mass, radius) = (rigid_body.body.mass, rigid_body.radius);
    let growth = (state.angular_momentum * (TIME / (mass * radius))).cap_magnitude(0.6 * radius);
    if growth.norm() > 0.05 * radius && !figure::is_tiny(rigid_body, state, canvas) {
        figure::named_arrow(canvas, state.position, growth + growth.normalize() * radius, radius, "L", Color::INK);
    }
}
