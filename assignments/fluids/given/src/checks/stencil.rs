use authoring::Align;
use grading::prelude::*;

use super::cells::{AIR, OPEN, WALL, moving_solid, near_surface, on_each_side};
use super::shared::cell_size;
use super::views;
use crate::{Cell, Rules, Sides, Stencil};

const HINTS: &[&str] = &[
    "Take one face at a time. Each adds a term to the equation: what pressure drives out through that face.",
    "A face to fluid adds (p − p_neighbour) / dx². What does pressure drive through a wall?",
    "Beyond a face to air the pressure falls to zero, within `fraction` of a cell. That changes the centre, and no side.",
];

#[derive(Serialize, Deserialize)]
struct Surroundings {
    neighbours: Sides<Cell>,
    dx: f64,
}

/// Two cells of fluid. The second is above the first if they are `stacked`, and otherwise on its right.
#[derive(Serialize, Deserialize)]
struct Pair {
    stacked: bool,
    first: Sides<Cell>,
    second: Sides<Cell>,
    dx: f64,
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, first: Sides<Cell>, others: fn(&mut Random) -> Vec<Sides<Cell>>| {
        let cases = move |random: &mut Random| {
            let all = others(random);
            all.into_iter().map(|neighbours| Surroundings { neighbours, dx: cell_size(random) }).collect::<Vec<_>>()
        };
        Check::new(name, points, cases, |rules: &Rules, case| rules.stencil(&case.neighbours, case.dx))
            .example(Surroundings { neighbours: first, dx: 0.5 })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|case| views::over_cells([3, 3], case.dx), draw)
    };
    let open = check("open", 4, OPEN, |_| vec![OPEN; 3]);
    let walls = check("walls", 3, Sides { left: WALL, ..OPEN }, |random| on_each_side(random, moving_solid));
    let surface = check("surface", 2, Sides { above: AIR, ..OPEN }, |random| on_each_side(random, |_| AIR));
    let half = Sides { above: Cell::Air { fraction: 0.5 }, ..OPEN };
    let fraction = check("fraction", 2, half, |random| on_each_side(random, near_surface));
    let task = Task::required("stencil", HINTS).check(open).check(walls.covers("beside a solid"));
    let fraction = fraction.covers("when the surface is less than a whole cell away");
    vec![task.check(surface.covers("beside air")).check(fraction).check(symmetric())]
}

fn symmetric() -> Check<Rules, Pair, [f64; 2]> {
    let pairs = |random: &mut Random| {
        let case = |stacked| {
            let first = Sides { left: moving_solid(random), below: WALL, ..OPEN };
            let second = Sides { above: near_surface(random), ..OPEN };
            Pair { stacked, first, second, dx: cell_size(random) }
        };
        [false, true].map(case).into()
    };
    let probe = |rules: &Rules, case: &Pair| {
        let [first, second] = [&case.first, &case.second].map(|neighbours| rules.stencil(neighbours, case.dx).sides);
        if case.stacked { [first.above, second.below] } else { [first.right, second.left] }
    };
    Check::new("symmetric", 2, pairs, probe)
        .example(Pair { stacked: false, first: Sides { left: WALL, ..OPEN }, second: OPEN, dx: 0.5 })
        .law(|_, links, verdict| {
            let [there, back] = links[0];
            verdict.require(there != 0.0, "The first cell's coefficient for the second is 0, but both are fluid.");
            verdict.explained(
                "That is the first cell's coefficient for the second. One face joins them, so the two must agree.",
                |verdict| {
                    verdict.near("The second cell's coefficient for the first", back, there, Tolerance::FIVE_DIGITS);
                },
            );
        })
        .shown(
            |case| views::over_cells([4, 4], case.dx),
            |case, links, canvas| {
                let second = if case.stacked { (1, 2) } else { (2, 1) };
                let cells = [((1, 1), &case.first, "for the second"), (second, &case.second, "for the first")];
                cells
                    .iter()
                    .for_each(|(cell, neighbours, _)| views::draw_neighbours(canvas, *cell, case.dx, neighbours));
                let draw = |((cell, _, name), link)| draw_coefficient(canvas, cell, case.dx, name, link);
                cells.into_iter().zip(*links).map(draw).collect()
            },
        )
}

fn draw(case: &Surroundings, stencil: &Stencil, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    views::draw_neighbours(canvas, (1, 1), case.dx, &case.neighbours);
    canvas.label([1.5 * case.dx, 3.2 * case.dx], "arrows: the coefficients (1/m²)", Color::ORANGE, Align::Above);
    let sides = views::beside(1, 1).into_iter().zip(["left", "right", "below", "above"]).zip(stencil.sides.to_array());
    let all = sides.chain([(((1, 1), "centre"), stencil.centre)]);
    all.map(|((cell, name), value)| draw_coefficient(canvas, cell, case.dx, name, value)).collect()
}

fn draw_coefficient(canvas: &mut Canvas, (i, j): (usize, usize), dx: f64, name: &str, value: f64) -> Vector3<f64> {
    views::draw_number(canvas, Vector2::new(i as f64 + 0.5, j as f64 + 0.4) * dx, name, value, 0.12 * dx.powi(3))[0]
}
