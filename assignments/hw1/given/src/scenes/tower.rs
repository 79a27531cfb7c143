//! Scenery for `galileo`: the ground, a leaning tower and a scale of heights.

use std::f64::consts::TAU;

use authoring::draw::{tick_label, tick_spacing, ticks};
use authoring::prelude::*;

const MARBLE: Color = Color::hex(0xe4dac2);
const SHADE: Color = Color::hex(0x8f8672);

pub fn draw(canvas: &mut Canvas, height: f64) {
    let spacing = tick_spacing(height / 10.0);
    canvas.ground(0.0, spacing);
    let lean = Matrix4::new_rotation(Vector3::z() * -0.07).append_translation(&Vector3::new(-0.22, -0.01, 0.0));
    canvas.transformed(lean.append_scaling(height), unit_tower);

    let at = |y: f64| [0.55 * height, y, 0.0];
    canvas.line(at(0.0), at(height), Color::MUTED, 1.0);
    for y in ticks(0.0, height * (1.0 + 1e-9), spacing) {
        canvas.line(at(y), [0.54 * height, y, 0.0], Color::MUTED, 1.0);
        canvas.label(at(y), format!("{} m", tick_label(y, spacing)), Color::MUTED, Align::Right);
    }
}

/// Draws a tower whose top gallery is at a height of 1.
fn unit_tower(canvas: &mut Canvas) {
    canvas.tube([0.0, 0.0], [0.0, 0.19], 0.125, MARBLE);
    canvas.tube([0.0, 0.19], [0.0, 1.0], 0.1, SHADE);
    for storey in 0..6 {
        colonnade(canvas, 0.19 + 0.135 * f64::from(storey), 0.135, 0.12);
    }
    canvas.tube([0.0, 1.0], [0.0, 1.09], 0.065, SHADE);
    colonnade(canvas, 1.0, 0.09, 0.08);
}

fn colonnade(canvas: &mut Canvas, floor: f64, height: f64, radius: f64) {
    const COLUMNS: u32 = 18;
    let top = floor + height;
    for column in 0..COLUMNS {
        let (sin, cos) = (TAU * f64::from(column) / f64::from(COLUMNS)).sin_cos();
        canvas.cuboid([radius * sin, floor + height / 2.0, radius * cos], [0.01, height, 0.01], MARBLE);
    }
    canvas.tube([0.0, top - 0.028], [0.0, top], radius + 0.007, MARBLE);
    canvas.tube([0.0, floor], [0.0, floor + 0.007], radius + 0.016, MARBLE);
}
