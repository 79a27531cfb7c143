//! Figures made of lines: paths, arrows, springs and grids.

use std::f64::consts::TAU;

use numerics::nalgebra::{Vector2, Vector3};

use super::{Align, Canvas, Color, Point, Trail};

impl Canvas {
    pub fn polyline(&mut self, points: impl IntoIterator<Item = impl Point>, color: Color, width: f64) {
        let points: Vec<_> = points.into_iter().map(|point| self.place(point)).collect();
        self.path(&points, width, |_| color);
    }

    /// A path that fades with age.
    pub fn trail(&mut self, trail: &Trail, color: Color) {
        let points: Vec<_> = trail.points().map(|point| self.place(point)).collect();
        self.path(&points, 3.5, |index| color.faded(0.9 * ((index + 1) as f64 / points.len() as f64).sqrt()));
    }

    /// A circle in the plane at right angles to `normal`; in 2D that is `[0.0, 0.0, 1.0]`.
    pub fn circle(&mut self, centre: impl Point, normal: impl Point, radius: f64, color: Color, width: f64) {
        const SIDES: u32 = 96;
        let normal = normal.xyz().normalize();
        let across = normal.cross(&Vector3::ith(normal.iamin(), 1.0)).normalize() * radius;
        let angles = (0..=SIDES).map(|side| TAU * f64::from(side) / f64::from(SIDES));
        self.polyline(
            angles.map(|angle| centre.xyz() + across * angle.cos() + normal.cross(&across) * angle.sin()),
            color,
            width,
        );
    }

    /// The twelve edges of a box along the axes.
    pub fn wire_box(&mut self, low: impl Point, high: impl Point, color: Color, width: f64) {
        let corner = |bits: usize| {
            Vector3::from_fn(|axis, _| if bits >> axis & 1 == 0 { low.xyz()[axis] } else { high.xyz()[axis] })
        };
        for (bits, axis) in
            (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))).filter(|(bits, axis)| bits & axis == 0)
        {
            self.line(corner(bits), corner(bits | axis), color, width);
        }
    }

    /// An arrow from `from` to `from + vector`. Its head is the same size at any zoom.
    pub fn arrow(&mut self, from: impl Point, vector: impl Point, color: Color) {
        const HEAD: f64 = 16.0;
        let (tail, tip) = (self.place(from), self.place(from.xyz() + vector.xyz()));
        let [Some(a), Some(b)] = [tail, tip].map(|end| self.camera().project(end, self.size())) else { return };
        let length = (b - a).norm();
        if length >= 1.0 {
            let head = HEAD.min(0.6 * length);
            let neck = tip.lerp(&tail, head / length);
            self.segment([tail, neck], [color; 2], [3.5; 2], [false, true]);
            self.segment([neck, tip], [color; 2], [0.85 * head, 0.0], [false; 2]);
        }
    }

    /// A coil of the given `radius` between two points; in 2D, a zigzag.
    pub fn spring(&mut self, from: impl Point, to: impl Point, radius: f64, color: Color) {
        const TURNS: u32 = 9;
        let (from, to) = (from.xyz(), to.xyz());
        let Some(axis) = (to - from).try_normalize(0.0) else { return };
        let side = axis.cross(&Vector3::z()).try_normalize(1e-6).unwrap_or(Vector3::x()) * radius;
        // Four points to a turn make the zigzag of a diagram.
        let (points, depth) =
            if self.camera().is_flat() { (4 * TURNS, Vector3::zeros()) } else { (20 * TURNS, axis.cross(&side)) };
        let coil = (0..=points).map(|index| {
            let share = f64::from(index) / f64::from(points);
            let (sin, cos) = (TAU * f64::from(TURNS) * share).sin_cos();
            let taper = (share.min(1.0 - share) * 4.0 * f64::from(TURNS)).min(1.0);
            from.lerp(&to, 0.1 + 0.8 * share) + (side * sin + depth * cos) * taper
        });
        self.polyline([from].into_iter().chain(coil).chain([to]), color, 2.5);
    }

    /// Graph paper behind a 2D scene, numbered along the edges of the view.
    pub fn grid(&mut self) {
        let (centre, pixel) = (self.camera().target.xy(), self.pixel_at(Vector2::zeros()));
        let (low, high) = (centre - self.size() * pixel / 2.0, centre + self.size() * pixel / 2.0);
        let spacing = tick_spacing(60.0 * pixel);
        let shade = |value: f64| Color::MUTED.faded(if value == 0.0 { 0.45 } else { 0.14 });
        for x in ticks(low.x, high.x, spacing) {
            self.line([x, low.y], [x, high.y], shade(x), 1.0);
            if (low.x + 40.0 * pixel..high.x - 40.0 * pixel).contains(&x) {
                self.label([x, low.y], tick_label(x, spacing), Color::MUTED, Align::Above);
            }
        }
        for y in ticks(low.y, high.y, spacing) {
            self.line([low.x, y], [high.x, y], shade(y), 1.0);
            if (low.y + 30.0 * pixel..high.y - 34.0 * pixel).contains(&y) {
                self.label([low.x, y], tick_label(y, spacing), Color::MUTED, Align::Right);
            }
        }
        self.label([high.x - 12.0 * pixel, low.y], "x", Color::MUTED, Align::Above);
        self.label([low.x, high.y - 12.0 * pixel], "y", Color::MUTED, Align::Right);
    }

    fn path(&mut self, points: &[Vector3<f64>], width: f64, color_at: impl Fn(usize) -> Color) {
        for (index, pair) in points.windows(2).enumerate() {
            // Round ends hide the corners of an opaque path, but would show as beads on a translucent one.
            let translucent = !self.tint(color_at(index)).is_opaque();
            let joined = [index > 0, index + 2 < points.len()].map(|inner| inner && translucent);
            self.segment([pair[0], pair[1]], [color_at(index), color_at(index + 1)], [width; 2], joined);
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn tick_spacing(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&spacing| spacing >= least).unwrap_or(10.0 * power)
}

/// The multiples of `spacing` from `low` to `high`, and never more than a screen can hold.
pub fn ticks(low: f64, high: f64, spacing: f64) -> impl Iterator<Item = f64> {
    let first = (low / spacing).ceil();
    (0..1000).map(move |index| (first + f64::from(index)) * spacing).take_while(move |&tick| tick <= high)
}

/// A tick's value with just enough digits to tell it from its neighbours.
pub fn tick_label(value: f64, spacing: f64) -> String {
    let last_digit = (spacing.log10() + 1e-9).floor();
    if value.abs() < spacing / 2.0 {
        "0".into()
    } else if (1e-3..1e5).contains(&value.abs()) {
        format!("{value:.*}", (-last_digit).clamp(0.0, 15.0) as usize)
    } else {
        format!("{value:.*e}", ((value.abs().log10() + 1e-9).floor() - last_digit).clamp(0.0, 15.0) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_numbers() {
        let spacing = tick_spacing(0.13);
        let labels: Vec<_> = ticks(-0.25, 0.5, spacing).map(|tick| tick_label(tick, spacing)).collect();
        assert_eq!(labels, ["-0.2", "0", "0.2", "0.4"]);
        assert_eq!(tick_label(1.5e-6, 5e-7), "1.5e-6");
    }
}
