use authoring::Align;
use grading::prelude::*;

use super::shared::{TILTED, draw_cuboid, random_cuboid, random_vector};
use crate::{Aabb, Cuboid, Rules, Shape, Sphere};

const HINTS: &[&str] = &[
    "`match shape` gives you a `Sphere` or a `Cuboid`. Either reaches as far from its centre one way as the other.",
    "A corner of a box is its centre, plus or minus each `half_size[i]` times `axes[i]`. Which signs make x greatest?",
    "Along x, each of the three axes adds its half size times the absolute value of its own x. The same goes \
     for y and z.",
];

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, case: fn(&mut Random) -> Shape, example| {
        Check::new(name, points, several(5, case), |rules: &Rules, shape: &Shape| rules.bounding_box(shape))
            .example(example)
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|shape| Camera::orbit(shape.centre(), 13.0), draw)
    };
    let centre = Vector3::new(1.0, 2.0, 3.0);
    let cuboid = Shape::Cuboid(Cuboid { centre, axes: TILTED, half_size: Vector3::new(2.0, 1.0, 0.5) });
    let sphere = |random: &mut Random| {
        Shape::Sphere(Sphere { centre: random_vector(random, 1.2..3.0), radius: random.range(1.2..2.5) })
    };
    let task = Task::required("bounding-box", HINTS)
        .check(check("box", 5, |random| Shape::Cuboid(random_cuboid(random)), cuboid))
        .check(check("sphere", 2, sphere, Shape::Sphere(Sphere { centre, radius: 2.0 })).covers("for a sphere"));
    vec![task]
}

fn draw(shape: &Shape, bounds: &Aabb, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    match shape {
        Shape::Sphere(sphere) => canvas.ball(sphere.centre, sphere.radius, Color::SKY),
        Shape::Cuboid(cuboid) => draw_cuboid(cuboid, "the box", Color::SKY, canvas),
    }
    canvas.wire_box(bounds.low, bounds.high, Color::YELLOW, 1.5);
    canvas.label(bounds.low, "low", Color::YELLOW, Align::Left);
    canvas.label(bounds.high, "high", Color::YELLOW, Align::Right);
    vec![bounds.low, bounds.high]
}
