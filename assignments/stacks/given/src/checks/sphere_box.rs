use authoring::Align;
use grading::prelude::*;

use super::shared::{TILTED, X, Y, Z, draw_cuboid, named_arrow, random_cuboid};
use crate::{Cuboid, Rules, Sphere, Touch};

const HINTS: &[&str] = &[
    "Find the centre's coordinates in the box's own axes: three dot products. There the box is just ±`half_size`.",
    "Clamping each coordinate to its range gives the nearest point. From that to the centre is the normal, if \
     it has any \
     length. Turn both back into the world's axes.",
    "If clamping changed nothing, the centre is inside. Leave by the face with the least `half_size[i] − \
     |coordinate|`. \
     The gap is then minus that depth, less the radius.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    sphere: Sphere,
    cuboid: Cuboid,
}

impl Case {
    /// `beyond` says how far the centre is past each pair of faces. It lies on either side of each.
    fn random(random: &mut Random, beyond: Vector3<f64>, side: f64) -> Self {
        let cuboid = random_cuboid(random);
        let local = (cuboid.half_size + beyond) * side;
        Self { sphere: Sphere { centre: cuboid.place(local), radius: random.range(0.4..0.9) }, cuboid }
    }

    fn example(axes: [Vector3<f64>; 3], centre: [f64; 3]) -> Self {
        let cuboid = Cuboid { centre: Y, axes, half_size: Vector3::new(2.0, 1.0, 3.0) };
        Self { sphere: Sphere { centre: centre.into(), radius: 0.5 }, cuboid }
    }
}

/// A centre beyond each set of faces, given as bits: so off each face, each kind of edge, and a corner.
fn outside(random: &mut Random) -> Vec<Case> {
    let case = |faces: usize| {
        let reach =
            |axis: usize, _| if faces >> axis & 1 == 1 { random.range(0.2..0.9) } else { random.range(-0.9..-0.3) };
        let beyond = Vector3::from_fn(reach);
        Case::random(random, beyond, if faces.is_multiple_of(2) { -1.0 } else { 1.0 })
    };
    (1..8).map(case).collect()
}

/// A centre near each of the six faces.
fn inside(random: &mut Random) -> Vec<Case> {
    let case = |face: usize| {
        let mut beyond: Vector3<f64> = random.vector(-0.9..-0.5);
        beyond[face % 3] = random.range(-0.4..-0.2);
        Case::random(random, beyond, if face < 3 { 1.0 } else { -1.0 })
    };
    (0..6).map(case).collect()
}

fn on_the_surface(random: &mut Random) -> Vec<Case> {
    let along = random.index(1..4) as f64 / 4.0;
    [[-2.0, 1.0 + along, 1.0], [along, 1.5, 3.0]].map(|centre| Case::example([X, Y, Z], centre)).into()
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, cases: fn(&mut Random) -> Vec<Case>, example| {
        Check::new(name, points, cases, |rules: &Rules, case: &Case| rules.sphere_box(&case.sphere, &case.cuboid))
            .example(example)
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(
                |case| Camera::orbit(case.cuboid.centre.lerp(&case.sphere.centre, 0.3), 13.0).seen_from(-12.0, 10.0),
                draw,
            )
    };
    let task = Task::required("sphere-box", HINTS)
        .check(check("outside", 6, outside, Case::example(TILTED, [-1.0, 3.0, 1.0])))
        .check(
            check("inside", 3, inside, Case::example(TILTED, [0.0, 2.0, 1.0]))
                .covers("when the centre is inside the box"),
        )
        .check(
            check("on-surface", 1, on_the_surface, Case::example([X, Y, Z], [1.0, 2.0, 1.0]))
                .covers("when the centre is exactly on the surface"),
        );
    vec![task]
}

fn draw(Case { sphere, cuboid }: &Case, touch: &Touch, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    draw_cuboid(cuboid, "", Color::SKY, canvas);
    canvas.circle(sphere.centre, canvas.camera().axes()[2], sphere.radius, Color::ORANGE, 2.0);
    canvas.dot(sphere.centre, 6.0, Color::ORANGE);
    canvas.dot(touch.point, 10.0, Color::YELLOW);
    let across = touch.point + touch.normal * touch.gap;
    canvas.line(touch.point, across, Color::PINK, 5.0);
    canvas.label(touch.point, "point", Color::YELLOW, Align::Left);
    canvas.label(across, "gap", Color::PINK, Align::Right);
    vec![touch.point, across, named_arrow(canvas, touch.point, 2.0 * touch.normal, "normal", Color::YELLOW)]
}
