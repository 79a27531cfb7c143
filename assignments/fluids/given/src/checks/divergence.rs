use authoring::Align;
use grading::prelude::*;

use super::cells::{AIR, OPEN, moving_solid, near_surface, on_each_side};
use super::shared::{Samples, cell_size};
use super::views;
use crate::{Cell, Rules, Sides, Stagger, Velocity};

const HINTS: &[&str] = &[
    "Cell (i, j) owns its left face and its bottom face. Its right and top faces belong to the next cells.",
    "What leaves along x is the right face's velocity less the left's. Do the same along y, and mind the cell's size.",
    "Before using a face, `match` on that neighbour: a `Cell::Solid { velocity }` replaces the stored number with its own.",
];

#[derive(Serialize, Deserialize)]
struct Outflow {
    i: usize,
    j: usize,
    dx: f64,
    neighbours: Sides<Cell>,
    u: Samples,
    v: Samples,
}

impl Outflow {
    fn velocity(&self) -> Velocity {
        Velocity { u: self.u.field(Stagger::XFace, self.dx), v: self.v.field(Stagger::YFace, self.dx) }
    }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, first: Sides<Cell>, others: fn(&mut Random) -> Vec<Sides<Cell>>| {
        let cases = move |random: &mut Random| {
            let all = others(random);
            let case = |neighbours| {
                let (u, v) = (Samples::random(random, [5, 3]), Samples::random(random, [4, 4]));
                Outflow { i: random.index(1..3), j: 1, dx: cell_size(random), neighbours, u, v }
            };
            all.into_iter().map(case).collect::<Vec<_>>()
        };
        let probe =
            |rules: &Rules, case: &Outflow| rules.divergence(&case.velocity(), case.i, case.j, &case.neighbours);
        let u = Samples::typed(&[[0; 5], [0, 1, 4, 0, 0], [0; 5]]);
        let v = Samples::typed(&[[0; 4], [0, 3, 0, 0], [0, 2, 0, 0], [0; 4]]);
        Check::new(name, points, cases, probe)
            .example(Outflow { i: 1, j: 1, dx: 0.5, neighbours: first, u, v })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|case| Camera::flat([(case.i as f64 + 0.5) * case.dx, 1.5 * case.dx], 3.6 * case.dx), draw)
    };
    let values = check("values", 5, OPEN, |_| vec![OPEN; 4]);
    let walls = check("walls", 3, Sides { right: Cell::Solid { velocity: 1.0 }, ..OPEN }, |random| {
        on_each_side(random, moving_solid)
    });
    let surface =
        check("surface", 1, Sides { above: AIR, ..OPEN }, |random| on_each_side(random, near_surface).split_off(4));
    vec![
        Task::required("divergence", HINTS)
            .check(values)
            .check(walls.covers("beside a solid"))
            .check(surface.covers("beside air")),
    ]
}

fn draw(case: &Outflow, divergence: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let (Velocity { u, v }, &Outflow { i, j, dx, .. }) = (case.velocity(), case);
    views::draw_neighbours(canvas, (i, j), dx, &case.neighbours);
    for (name, field, face) in [("u", &u, (i, j)), ("u", &u, (i + 1, j)), ("v", &v, (i, j)), ("v", &v, (i, j + 1))] {
        let (at, axis) = (field.position(face.0, face.1), field.stagger.axis());
        canvas.arrow(at, Vector2::ith(axis, 0.07 * dx * field[face]), Color::SKY);
        let text = format!("{name}[{face:?}] = {}", grading::number(field[face], 3));
        canvas.label(at, text, Color::SKY, [Align::Below, Align::Above][axis]);
    }
    views::draw_number(
        canvas,
        Vector2::new(i as f64 + 0.5, j as f64 + 0.5) * dx,
        "divergence",
        *divergence,
        0.06 * dx * dx,
    )
}
