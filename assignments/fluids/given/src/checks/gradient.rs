use authoring::Align;
use grading::number;
use grading::prelude::*;
use numerics::nalgebra::SVector;
use numerics::sparse::conjugate_gradient;

use super::cells::{AIR, moving_solid, near_surface};
use super::shared::cell_size;
use super::views;
use crate::{Cell, Face, Rules};

const HINTS: &[&str] = &[
    "This is Newton's second law for the fluid at the face: its acceleration is minus the pressure's gradient, over the density.",
    "The gradient is the second pressure less the first, over the distance between them.",
    "`match face.cells` can find a solid on either side, which decides the result alone, or air, which shortens the distance.",
];

#[derive(Serialize, Deserialize)]
struct Push {
    face: Face,
    density: f64,
    dx: f64,
    dt: f64,
}

impl Push {
    fn between(cells: [Cell; 2], velocity: f64, pressures: [f64; 2]) -> Face {
        let pressures = [0, 1].map(|side| if matches!(cells[side], Cell::Air { .. }) { 0.0 } else { pressures[side] });
        Face { velocity, cells, pressures }
    }

    /// Cases with a `special` cell on each side in turn.
    fn beside(random: &mut Random, special: fn(&mut Random) -> Cell) -> Vec<Self> {
        let case = |side: usize| {
            let mut cells = [Cell::Fluid; 2];
            cells[side] = special(random);
            let face =
                Self::between(cells, random.signed(1.0..3.0), [random.signed(2.0..4.0), random.signed(6.0..9.0)]);
            Self { face, density: random.range(1.5..4.0), dx: cell_size(random), dt: random.range(0.2..0.6) }
        };
        [0, 1, 0, 1].map(case).into()
    }

    fn draw(&self, velocity: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
        let Self { face, dx, .. } = *self;
        for side in 0..2 {
            views::draw_contents(canvas, (side, 0), dx, face.cells[side]);
            let text = format!("{} Pa", number(face.pressures[side], 3));
            canvas.label([(side as f64 + 0.5) * dx, 0.0], text, Color::INK, Align::Above);
        }
        let arrow = |speed: f64| Vector2::x() * 0.12 * dx * speed;
        canvas.arrow([dx, 0.3 * dx], arrow(face.velocity), Color::SKY);
        canvas.label([dx, 0.3 * dx], format!("before {}", number(face.velocity, 3)), Color::SKY, Align::Below);
        vec![views::draw_result(
            canvas,
            Vector2::new(dx, 0.55 * dx),
            arrow(*velocity),
            format!("after {}", number(*velocity, 4)),
        )]
    }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, first: Cell, special: fn(&mut Random) -> Cell| {
        let probe = |rules: &Rules, case: &Push| rules.subtract_gradient(&case.face, case.density, case.dx, case.dt);
        Check::new(name, points, move |random| Push::beside(random, special), probe)
            .example(Push {
                face: Push::between([Cell::Fluid, first], 1.0, [10.0, 4.0]),
                density: 2.0,
                dx: 0.5,
                dt: 0.1,
            })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|case| Camera::flat([case.dx, 0.5 * case.dx], 2.8 * case.dx), Push::draw)
    };
    let task = Task::required("subtract-gradient", HINTS)
        .check(check("values", 4, Cell::Fluid, |_| Cell::Fluid))
        .check(projection())
        .check(check("walls", 2, Cell::Solid { velocity: 3.0 }, moving_solid).covers("beside a solid"))
        .check(check("surface", 2, AIR, |_| AIR).covers("beside air"))
        .check(
            check("fraction", 1, Cell::Air { fraction: 0.5 }, near_surface)
                .covers("when the surface is less than a whole cell away"),
        );
    vec![task]
}

/// A closed box of two cells by two, numbered from the bottom left. These are the cells that each inner face joins.
const FACES: [[usize; 2]; 4] = [[0, 1], [2, 3], [0, 2], [1, 3]];

type PerCell = SVector<f64, 4>;

/// That box, with the velocities through its lower and upper x faces, and then its left and right y faces.
#[derive(Serialize, Deserialize)]
struct ClosedBox {
    velocities: [f64; 4],
    density: f64,
    dx: f64,
    dt: f64,
}

fn outflows(velocities: [f64; 4]) -> PerCell {
    let crossing = |[from, to]: [usize; 2]| PerCell::ith(from, 1.0) - PerCell::ith(to, 1.0);
    FACES.into_iter().zip(velocities).map(|(cells, velocity)| velocity * crossing(cells)).sum()
}

impl ClosedBox {
    /// Finds the right pressure, and lets the rule apply it.
    fn project(&self, rules: &Rules, velocities: [f64; 4]) -> [f64; 4] {
        let response = |levels: &PerCell| outflows(FACES.map(|[from, to]| levels[from] - levels[to]));
        let target = outflows(velocities);
        let levels = conjugate_gradient(response, &target, 1e-20 * (1.0 + target.norm_squared()), 2).x;
        std::array::from_fn(|index| {
            let pressures = FACES[index].map(|cell| -levels[cell] * self.density * self.dx / self.dt);
            let face = Face { velocity: velocities[index], cells: [Cell::Fluid; 2], pressures };
            rules.subtract_gradient(&face, self.density, self.dx, self.dt)
        })
    }

    fn draw(&self, velocities: &[f64; 4], canvas: &mut Canvas) -> Vec<Vector3<f64>> {
        let dx = self.dx;
        (0..4).for_each(|cell| views::draw_cell(canvas, (cell % 2, cell / 2), dx, Color::BLUE.faded(0.2)));
        canvas.wire_box([0.0; 2], [2.0 * dx; 2], Color::INK, 3.0);
        canvas.label([dx, 2.1 * dx], "a closed box; blue: before; orange: after projection", Color::INK, Align::Above);
        let draw = |(index, place): (usize, [f64; 2])| {
            let (at, along) = (dx * Vector2::from(place), Vector2::ith(index / 2, 0.1 * dx));
            canvas.arrow(at - 0.7 * along.yx(), along * self.velocities[index], Color::SKY);
            views::draw_result(canvas, at, along * velocities[index], number(velocities[index], 3))
        };
        [[1.0, 0.5], [1.0, 1.5], [0.5, 1.0], [1.5, 1.0]].into_iter().enumerate().map(draw).collect()
    }
}

fn projection() -> Check<Rules, ClosedBox, [f64; 4]> {
    let boxes = several(3, |random| ClosedBox {
        velocities: [(); 4].map(|()| random.signed(1.0..4.0)),
        density: random.range(1.5..4.0),
        dx: cell_size(random),
        dt: random.range(0.2..0.6),
    });
    let twice = |rules: &Rules, case: &ClosedBox| {
        let first = case.project(rules, case.velocities);
        vec![first, case.project(rules, first)]
    };
    let law = |case: &ClosedBox, results: &[[f64; 4]], verdict: &mut Verdict| {
        const CLOSE: Tolerance = Tolerance::rounding(2e-3, 0.0);
        let energy =
            |velocities: [f64; 4]| 0.5 * case.density * case.dx.powi(2) * PerCell::from(velocities).norm_squared();
        verdict.explained("The pressure was the right one, and that can only take energy out.", |verdict| {
            verdict.at_most("The kinetic energy after projection", energy(results[0]), 1.001 * energy(case.velocities));
        });
        verdict.explained(
            "The pressure was the right one, so as much should now enter each cell as leaves it.",
            |verdict| {
                verdict.all_near("The outflow of the four cells", outflows(results[0]).as_slice(), &[0.0; 4], CLOSE);
            },
        );
        // Projection takes away what has divergence, and no more.
        let circulation = |[lower, upper, left, right]: [f64; 4]| lower + right - upper - left;
        verdict.near("The circulation round the box", circulation(results[0]), circulation(case.velocities), CLOSE);
        for (row, again) in results.iter().enumerate().skip(1) {
            verdict.at(row).all_near("The result of projecting a second time", again, &results[0], CLOSE);
        }
    };
    Check::series("projection", 3, "projection", boxes, twice)
        .example(ClosedBox { velocities: [4.0, 0.0, 0.0, 0.0], density: 2.0, dx: 0.5, dt: 0.1 })
        .law(law)
        .shown(|case| views::over_cells([2, 2], case.dx), ClosedBox::draw)
}
