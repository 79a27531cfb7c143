//! Each case is built around its answer: two boxes are brought together at a corner and a face, or at two edges.

use std::ops::Range;

use authoring::Align;
use grading::prelude::*;

use super::shared::{TILTED, X, Y, Z, draw_cuboid, named_arrow, random_cuboid, random_vector};
use crate::{Cuboid, Rules, Separation, UnitQuaternion};

const HINTS: &[&str] = &[
    "Write the gap along one unit axis first, as a closure. A box's shadow reaches from its centre by the sum that you \
     used for its bounding box, with that axis in place of x.",
    "The candidates are the three axes of a, the three of b, and the nine cross products of one from each. Normalise a \
     cross product, and skip it if it is shorter than about 1e-6.",
    "The gap is the distance between the centres along the axis, less both reaches. Keep the greatest, even if all are \
     negative, and reverse its axis if that points from b to a.",
];

const OVERLAPPING: Range<f64> = -0.2..-0.08;

#[derive(Serialize, Deserialize)]
struct Boxes {
    a: Cuboid,
    b: Cuboid,
}

/// The corner of a box that lies furthest along `way`. Along an axis at right angles to that, it is halfway.
fn furthest(cuboid: &Cuboid, way: Vector3<f64>) -> Vector3<f64> {
    let signs = cuboid.resolve(way).map(|part| if part.abs() < 1e-9 { 0.0 } else { part.signum() });
    cuboid.place(signs.component_mul(&cuboid.half_size))
}

impl Boxes {
    /// Moves b so that its nearest part is a `gap` from a's, along `normal`.
    fn facing(random: &mut Random, a: Cuboid, mut b: Cuboid, normal: Vector3<f64>, gaps: Range<f64>) -> Self {
        let shift = random_vector(random, 0.05..0.15).cross(&normal) + normal * random.range(gaps);
        b.centre += furthest(&a, normal) + shift - furthest(&b, -normal);
        Self { a, b }
    }

    /// A corner of one box against a face of the other. Faces 0 to 2 are a's, and 3 to 5 are b's.
    fn at_a_face(random: &mut Random, face: usize, side: f64, gaps: Range<f64>) -> Self {
        let flat = random_cuboid(random);
        let normal = flat.axes[face % 3] * side;
        let pointed = loop {
            let cuboid = random_cuboid(random);
            if cuboid.resolve(normal).amin() > 0.3 {
                break cuboid;
            }
        };
        let Self { a, b } = Self::facing(random, flat, pointed, normal, gaps);
        if face < 3 { Self { a, b } } else { Self { a: b, b: a } }
    }

    /// The edge of a that lies along its axis `i` crosses that of b along its axis `j`.
    fn at_edges(random: &mut Random, i: usize, j: usize) -> Self {
        let (a, mut b) = (random_cuboid(random), random_cuboid(random));
        let normal =
            (a.axes[(i + 1) % 3] * random.signed(0.6..1.0) + a.axes[(i + 2) % 3] * random.signed(0.6..1.0)).normalize();
        let edge = UnitQuaternion::new(normal * random.range(0.8..1.2)) * a.axes[i];
        let second = UnitQuaternion::new(edge * random.range(0.6..1.0)) * normal;
        (b.axes[j], b.axes[(j + 1) % 3], b.axes[(j + 2) % 3]) = (edge, second, edge.cross(&second));
        Self::facing(random, a, b, normal, OVERLAPPING)
    }

    /// One box lies flat on the other, turned about the axis that they share by one of the `angles`.
    fn stacked(random: &mut Random, axis: usize, angles: Range<f64>) -> Self {
        let (a, mut b) = (random_cuboid(random), random_cuboid(random));
        let turn = UnitQuaternion::new(a.axes[axis] * random.range(angles));
        b.axes = a.axes.map(|own| turn * own);
        b.axes[axis] = a.axes[axis];
        Self::facing(random, a, b, a.axes[axis], OVERLAPPING)
    }

    /// A slab, and a cube with no edge parallel to any of the slab's.
    fn example(centre: [f64; 3]) -> Self {
        let axes = [[0.6, 0.8, 0.0], [-0.48, 0.36, 0.8], [0.64, -0.48, 0.6]].map(Vector3::from);
        let slab = Cuboid { centre: Vector3::zeros(), axes: [X, Y, Z], half_size: Vector3::new(2.0, 1.0, 2.0) };
        Self { a: slab, b: cube(centre, axes) }
    }

    /// The rule's answer, with the normal turned the right way round. Only one check looks at that.
    fn either_way(rules: &Rules, Self { a, b }: &Self) -> Separation {
        let Separation { normal, gap } = rules.box_box(a, b);
        Separation { normal: if normal.dot(&(b.centre - a.centre)) < 0.0 { -normal } else { normal }, gap }
    }

    fn camera(&self) -> Camera {
        let (a, b) = (self.a.centre, self.b.centre);
        Camera::orbit((a + b) / 2.0, 9.0 + 1.4 * a.metric_distance(&b)).seen_from(20.0, 12.0)
    }
}

fn cube(centre: [f64; 3], axes: [Vector3<f64>; 3]) -> Cuboid {
    Cuboid { centre: centre.into(), axes, half_size: Vector3::repeat(1.0) }
}

fn at_each_face(random: &mut Random, gaps: Range<f64>) -> Vec<Boxes> {
    (0..6).map(|face| Boxes::at_a_face(random, face, if face % 2 == 0 { 1.0 } else { -1.0 }, gaps.clone())).collect()
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, cases: fn(&mut Random) -> Vec<Boxes>, example| {
        let check = Check::new(name, points, cases, Boxes::either_way).example(example);
        check.snapshot(Tolerance::FIVE_DIGITS).shown(Boxes::camera, draw)
    };
    let edges = |random: &mut Random| (0..9).map(|pair| Boxes::at_edges(random, pair / 3, pair % 3)).collect();
    // b is off centre so that no two faces tie: a mistake is named by its normal, whichever axis a rule tries first.
    let crossed = Boxes {
        a: cube([0.0; 3], TILTED),
        b: cube([0.5, 2.7, 0.0], [X, [0.0, 0.8, 0.6].into(), [0.0, -0.6, 0.8].into()]),
    };
    let parallel = |random: &mut Random| {
        [(0, 0.0..0.0), (1, 0.3..0.6), (2, 0.3..0.6)].map(|(axis, angles)| Boxes::stacked(random, axis, angles)).into()
    };
    let aligned = Boxes { a: cube([0.0; 3], [X, Y, Z]), b: cube([0.5, 1.9, 0.0], [X, Y, Z]) };
    let any_kind = |random: &mut Random| {
        let mut cases = at_each_face(random, OVERLAPPING);
        cases.extend((0..6).map(|pair| Boxes::at_edges(random, pair / 2, pair % 3)));
        cases
    };
    let task = Task::required("box-box", HINTS)
        .check(check("faces", 6, |random| at_each_face(random, OVERLAPPING), Boxes::example([0.0, 2.5, 0.0])))
        .check(check("edges", 6, edges, crossed).covers("when an edge crosses an edge"))
        .check(
            check("apart", 2, |random| at_each_face(random, 5.0..6.0), Boxes::example([0.0, 7.0, 0.0]))
                .covers("when the boxes are apart, so that several axes separate them"),
        )
        .check(
            check("parallel", 2, parallel, aligned)
                .covers("when an edge of one box is parallel to an edge of the other"),
        )
        .check(
            Check::new("direction", 2, any_kind, |rules: &Rules, Boxes { a, b }: &Boxes| rules.box_box(a, b))
                .example(Boxes::example([0.0, -2.5, 0.0]))
                .law(points_at_b)
                .shown(Boxes::camera, draw),
        );
    vec![task]
}

fn points_at_b(Boxes { a, b }: &Boxes, rows: &[Separation], verdict: &mut Verdict) {
    let along = rows[0].normal.dot(&(b.centre - a.centre));
    verdict.clue(
        "Your normal points away from b. Look at the test that turns the axis round, and at which way you \
                  measure between the centres.",
    );
    verdict.require(
        along > 0.0,
        format_args!("The normal must point from a towards b, but b's centre is {along:.3} along it."),
    );
}

/// The boxes, and the gap drawn from the furthest that a reaches along the normal.
fn draw(Boxes { a, b }: &Boxes, &Separation { normal, gap }: &Separation, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    draw_cuboid(a, "a", Color::SKY, canvas);
    draw_cuboid(b, "b", Color::ORANGE, canvas);
    let (from, to) = (furthest(a, normal), furthest(a, normal) + normal * gap);
    canvas.line(from, to, Color::PINK, 6.0);
    canvas.label(to, "gap", Color::PINK, Align::Right);
    vec![named_arrow(canvas, a.centre, 2.0 * normal, "normal", Color::YELLOW), a.centre + normal * gap]
}
