use std::f64::consts::TAU;

use grading::prelude::*;

use crate::nalgebra::Rotation2;
use crate::{Face, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![drag_guard()]
}

const HINTS: &[&str] = &[
    "With a and b fixed, a triangle's signed area is a linear function of the third corner.",
    "So along the way from `from` to `to` each area is linear in the share of the way gone. Find it at both ends: \
     `(a - p).perp(&(b - p))` is twice the area.",
    "Only a triangle that shrinks can stop the vertex. For each, find the share at which it reaches `least_area`. Take the \
     smallest share, and keep it between 0 and 1.",
];

#[derive(Serialize, Deserialize)]
struct Drag {
    from: Vector2<f64>,
    to: Vector2<f64>,
    faces: Vec<Face>,
}

fn drag_guard() -> Task<Rules> {
    let probe = |rules: &Rules, drag: &Drag| rules.drag_guard(drag.from, drag.to, &drag.faces);
    let check = |name, points, inputs: fn(&mut Random) -> Vec<Drag>| {
        Check::new(name, points, inputs, probe).snapshot(Tolerance::FIVE_DIGITS).drawn(draw)
    };
    let example = |y, least_area| Drag {
        from: Vector2::new(0.0, 0.0),
        to: Vector2::new(0.0, y),
        faces: vec![Face { a: Vector2::new(1.0, 2.0), b: Vector2::new(-1.0, 2.0), least_area }],
    };
    Task::extra_credit("drag-guard", HINTS)
        .check(
            check("inside", 3, |random| {
                [2.0, 0.05, 1.6, 40.0, 0.08, 3.0, 2.5, 1.8].map(|reach| Drag::new(random, reach)).into()
            })
            .example(example(4.0, 1.0)),
        )
        .check(
            check("squeezed", 1, |random| {
                let across = [1.0, -1.0, 1.0, -1.0].map(|way| Drag::squeezed(random, way));
                across.into_iter().chain([Drag::sliding(random)]).collect()
            })
            .example(example(-1.0, 2.5))
            .covers("when a face is already too small"),
        )
}

impl Drag {
    /// A ring of faces about a unit across, and a drag of length `reach`.
    fn new(random: &mut Random, reach: f64) -> Self {
        let (from, count) = (Vector2::from_fn(|_, _| random.signed(1.5..3.0)), random.index(5..8));
        let towards = |turns: f64| Rotation2::new(TAU * turns) * Vector2::x();
        let corner =
            |index| from + random.range(0.9..1.3) * towards((index as f64 + random.range(-0.1..0.1)) / count as f64);
        let ring: Vec<_> = (0..count).map(corner).collect();
        let face =
            |index: usize| Face { a: ring[index], b: ring[(index + 1) % count], least_area: random.range(0.08..0.15) };
        Self { from, faces: (0..count).map(face).collect(), to: from + reach * towards(random.unit()) }
    }

    /// One face is already too small. The drag is towards its far side if `way` is 1, and away from it if −1.
    fn squeezed(random: &mut Random, way: f64) -> Self {
        let mut drag = Self::new(random, 0.0);
        let face = &mut drag.faces[1];
        face.least_area = random.range(1.0..1.2);
        drag.to += way * random.range(0.05..0.1) * (face.a.lerp(&face.b, 0.5) - drag.from);
        drag
    }

    /// A face that is too small, and a drag parallel to its far side. Whole numbers keep its area exactly the same.
    fn sliding(random: &mut Random) -> Self {
        let from = Vector2::from_fn(|_, _| random.signed(1.5..3.0).round());
        let [a, b] = [2.0, -2.0].map(|x| from + Vector2::new(x, 1.0));
        Self { from, to: from + Vector2::x(), faces: vec![Face { a, b, least_area: random.range(2.5..3.0) }] }
    }
}

fn draw(drag: &Drag, stop: &Vector2<f64>) -> Figure {
    let mut figure = Figure::plane("A vertex that is dragged among its faces, and where you stop it.");
    drag.faces.iter().for_each(|face| figure.line([drag.from, face.a, face.b], "", Color::MUTED));
    figure.dot(drag.from, "from", Color::ORANGE);
    figure.arrow(drag.from, (drag.to - drag.from).cap_magnitude(4.0), "towards `to`", Color::ORANGE);
    figure.dot(*stop, "stop", Color::SKY);
    figure
}
