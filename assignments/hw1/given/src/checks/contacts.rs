use std::ops::Range;

use grading::prelude::*;

use super::shared::tangent;
use crate::{Contact, Globe, Rules, Wall};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![wall(), globe()]
}

const WALL_HINTS: &[&str] = &[
    "How far is the ball's centre in front of the plane? Make it a signed distance: negative behind.",
    "Take the vector from the wall's point to the centre. `a.dot(&b)` gives its part along the normal.",
    "The depth is how far that distance falls short of the radius. There is a contact when the depth is positive.",
];

const GLOBE_HINTS: &[&str] = &[
    "The ball's farthest point from the globe's centre is one ball radius beyond its own centre.",
    "The way out of the glass is back towards the globe's centre. `v.normalize()` has unit length.",
];

/// A ball that has gone some way into a solid.
#[derive(Serialize, Deserialize)]
struct Case<S> {
    position: Vector3<f64>,
    radius: f64,
    solid: S,
}

/// Makes a case whose depth is the given multiple of the ball's radius.
type MakeCase<S> = fn(&mut Random, f64) -> Case<S>;

fn at_wall(random: &mut Random, depth: f64) -> Case<Wall> {
    let (radius, normal) = (random.range(0.2..0.6), random.direction());
    let wall = Wall { point: normal * random.signed(0.5..2.0) + tangent(normal, random), normal };
    let position = wall.point + tangent(normal, random) * random.range(0.5..1.5) + normal * (radius * (1.0 - depth));
    Case { position, radius, solid: wall }
}

fn in_globe(random: &mut Random, depth: f64) -> Case<Globe> {
    let (radius, globe) =
        (random.range(0.2..0.6), Globe { centre: random.direction(), radius: random.range(2.0..3.0) });
    let position = globe.centre + random.direction() * (globe.radius + radius * (depth - 1.0));
    Case { position, radius, solid: globe }
}

fn cases<S>(make: MakeCase<S>, depths: &'static [Range<f64>]) -> impl Fn(&mut Random) -> Vec<Case<S>> {
    move |random| {
        let mut cases = Vec::new();
        for range in depths.iter().cycle().take(4 * depths.len()) {
            let depth = random.range(range.clone());
            cases.push(make(random, depth));
        }
        cases
    }
}

/// Depths, in radii: clear of the solid, nearly touching, barely in, and well in.
const NEAR: &[Range<f64>] = &[-2.0..-0.1, -0.002..-0.001, 0.001..0.002, 0.1..0.9];
/// The centre is inside the solid, or the whole ball is.
const THROUGH: &[Range<f64>] = &[1.1..1.9, 2.5..20.0];

fn wall() -> Task<Rules> {
    let check = |name, points, depths| {
        let probe = |rules: &Rules, case: &Case<Wall>| rules.wall_contact(case.position, case.radius, &case.solid);
        Check::new(name, points, cases(at_wall, depths), probe).snapshot(Tolerance::FIVE_DIGITS).drawn(draw_at_wall)
    };
    let example = |y| Case {
        position: Vector3::new(3.0, y, 0.0),
        radius: 2.0,
        solid: Wall { point: Vector3::new(0.0, 1.0, 0.0), normal: Vector3::y() },
    };
    Task::required("wall-contact", WALL_HINTS)
        .check(check("near", 12, NEAR).example(example(2.0)))
        .check(check("through", 8, THROUGH).example(example(-2.0)).covers("when the ball's centre is behind the wall"))
}

fn globe() -> Task<Rules> {
    let check = |name, points, depths| {
        let probe = |rules: &Rules, case: &Case<Globe>| rules.globe_contact(case.position, case.radius, &case.solid);
        Check::new(name, points, cases(in_globe, depths), probe).snapshot(Tolerance::FIVE_DIGITS).drawn(draw_in_globe)
    };
    let example = |x| Case {
        position: Vector3::new(x, 0.0, 0.0),
        radius: 2.0,
        solid: Globe { centre: Vector3::new(1.0, 0.0, 0.0), radius: 5.0 },
    };
    Task::extra_credit("globe-contact", GLOBE_HINTS)
        .check(check("near", 3, NEAR).example(example(5.0)))
        .check(check("through", 2, THROUGH).example(example(8.0)).covers("when the ball's centre is outside the globe"))
}

fn draw_at_wall(case: &Case<Wall>, contact: &Option<Contact>) -> Figure {
    let mut figure = draw_ball(case, contact);
    figure.surface(case.solid.point, case.solid.normal, "wall");
    figure.arrow(case.solid.point, 1.5 * case.radius * case.solid.normal, "wall.normal", Color::GREEN);
    figure
}

fn draw_in_globe(case: &Case<Globe>, contact: &Option<Contact>) -> Figure {
    let mut figure = draw_ball(case, contact);
    figure.ball(case.solid.centre, case.solid.radius, "globe", Color::MUTED.faded(0.15));
    figure.dot(case.solid.centre, "centre", Color::MUTED);
    figure
}

fn draw_ball<S>(case: &Case<S>, contact: &Option<Contact>) -> Figure {
    let finding = if contact.is_some() { "The arrow is your depth along your normal" } else { "You find no contact" };
    let mut figure = Figure::space(format!("A ball near a solid. {finding}."));
    figure.ball(case.position, case.radius, "ball", Color::ORANGE.faded(0.35));
    match contact {
        Some(contact) => figure.arrow(case.position, contact.depth * contact.normal, "way out", Color::SKY),
        None => figure.dot(case.position, "None", Color::SKY),
    }
    figure
}
