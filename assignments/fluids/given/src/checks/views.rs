//! The parts from which `run --check` draws a case.

use authoring::Align;
use grading::number;
use grading::prelude::*;

use super::shared::Droplet;
use crate::grid::largest;
use crate::{Cell, Field, Sides};

/// A view of so many cells along x and y, from the origin.
pub fn over_cells(cells: [usize; 2], dx: f64) -> Camera {
    let size = Vector2::from(cells.map(|count| count as f64 * dx));
    Camera::flat(size / 2.0, size.max() + 2.0 * dx)
}

pub fn over_field(field: &Field) -> Camera {
    over_cells([field.columns, field.rows], field.dx)
}

pub fn draw_cell(canvas: &mut Canvas, (i, j): (usize, usize), dx: f64, fill: Color) {
    let low = Vector2::new(i as f64, j as f64) * dx;
    canvas.rectangle(low, low.add_scalar(dx), fill);
    canvas.wire_box(low, low.add_scalar(dx), Color::MUTED.faded(0.6), 1.0);
}

/// The cells that own a field's samples.
pub fn draw_cells(canvas: &mut Canvas, field: &Field) {
    field.with_values(|i, j| draw_cell(canvas, (i, j), field.dx, Color::MUTED.faded(0.04)));
}

/// Each sample, with its value.
pub fn draw_samples(canvas: &mut Canvas, field: &Field, color: Color, align: Align) {
    field.with_values(|i, j| {
        canvas.dot(field.position(i, j), 6.0, color);
        canvas.label(field.position(i, j), number(field[(i, j)], 3), color, align);
    });
}

pub fn draw_field(canvas: &mut Canvas, field: &Field) {
    draw_cells(canvas, field);
    draw_samples(canvas, field, Color::SKY, Align::Below);
}

/// A named result as an arrow. Returns its tip.
pub fn draw_result(canvas: &mut Canvas, from: Vector2<f64>, arrow: Vector2<f64>, text: String) -> Vector3<f64> {
    canvas.dot(from, 8.0, Color::ORANGE);
    canvas.arrow(from, arrow, Color::ORANGE);
    canvas.label(from + arrow, text, Color::ORANGE, if arrow.y < 0.0 { Align::Below } else { Align::Above });
    (from + arrow).push(0.0)
}

/// A number as an upright arrow, with `scale` metres for each unit.
pub fn draw_number(canvas: &mut Canvas, from: Vector2<f64>, name: &str, value: f64, scale: f64) -> Vec<Vector3<f64>> {
    vec![draw_result(canvas, from, Vector2::y() * value * scale, format!("{name} {}", number(value, 4)))]
}

/// A field of results as bars beside the samples of the `input`, whose largest would be half a cell long.
pub fn draw_bars(canvas: &mut Canvas, input: &Field, results: &[f64], name: &str) -> Vec<Vector3<f64>> {
    let scale = 0.45 * input.dx / largest(&input.values).max(1.0);
    canvas.label(
        [0.0, input.rows as f64 * input.dx + 0.4 * input.dx],
        format!("bars: {name}"),
        Color::ORANGE,
        Align::Right,
    );
    let feet = input.with_values(|i, j| input.position(i, j) + Vector2::x() * 0.3 * input.dx).values;
    let bar = |(foot, &value): (Vector2<f64>, &f64)| {
        let tip = foot + Vector2::y() * value * scale;
        canvas.line(foot, tip, Color::ORANGE, 5.0);
        tip.push(0.0)
    };
    feet.into_iter().zip(results).map(bar).collect()
}

/// A cell in the colour of what it holds, with its name.
pub fn draw_contents(canvas: &mut Canvas, (i, j): (usize, usize), dx: f64, cell: Cell) {
    let (color, name) = match cell {
        Cell::Fluid => (Color::BLUE.faded(0.25), "fluid".into()),
        Cell::Solid { velocity } => (Color::MUTED.faded(0.35), format!("solid, {} m/s", number(velocity, 3))),
        Cell::Air { fraction } => (Color::INK.faded(0.04), format!("air, fraction {}", number(fraction, 2))),
    };
    draw_cell(canvas, (i, j), dx, color);
    canvas.label(Vector2::new(i as f64 + 0.5, j as f64 + 0.97) * dx, name, Color::INK, Align::Below);
}

/// The four cells beside (`i`, `j`), in the order of `Sides::to_array`.
pub fn beside(i: usize, j: usize) -> [(usize, usize); 4] {
    [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
}

pub fn draw_neighbours(canvas: &mut Canvas, (i, j): (usize, usize), dx: f64, neighbours: &Sides<Cell>) {
    draw_cell(canvas, (i, j), dx, Color::BLUE.faded(0.45));
    beside(i, j).into_iter().zip(neighbours.to_array()).for_each(|(at, cell)| draw_contents(canvas, at, dx, cell));
}

/// A particle, and where it would go in `time`.
pub fn draw_droplet(canvas: &mut Canvas, Droplet { position, velocity }: &Droplet, time: f64) {
    canvas.dot(*position, 10.0, Color::GREEN);
    canvas.arrow(*position, velocity * time, Color::GREEN);
    canvas.label(
        *position,
        format!("({}, {})", number(velocity.x, 2), number(velocity.y, 2)),
        Color::GREEN,
        Align::Below,
    );
}
