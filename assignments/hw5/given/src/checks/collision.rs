use grading::prelude::*;

use super::shared::{random_state, random_vector, simple_state};
use crate::{Rules, State, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![contacts()]
}

#[derive(Serialize, Deserialize)]
struct ContactCase {
    state: State,
    level: f64,
    vertices: Vec<Vector3<f64>>,
}

#[derive(Serialize, Deserialize)]
struct Contacts {
    count: usize,
    points: Vec<Vector3<f64>>,
}

fn contacts() -> Task<Rules> {
    // Only the check that is about a thing has it: a body that is rotated, or a level above the floor.
    let clouds = |is_rotated: bool, has_level: bool| {
        move |random: &mut Random| {
            [3, 1, 0, 4, 2, 7].map(|low| ContactCase::new(random, low, is_rotated, has_level)).into()
        }
    };
    let probe = |rules: &Rules, cloud: &ContactCase| {
        let points = rules.contacts(cloud.state, &cloud.vertices, cloud.level);
        Contacts { count: points.len(), points }
    };
    let hints = &[
        "A vertex is stored as an offset from the centre of mass, in the body's own axes.",
        "Rotate the offset by `state.orientation`, then add `state.position`. Push that world position onto a `Vec` if \
         its y is less than `level`.",
    ];
    let check = |name, points, inputs, orientation, level| {
        let vertices = vec![Vector3::new(1.0, -2.0, 0.0), Vector3::new(0.0, 3.0, 0.0), Vector3::new(0.0, -0.75, 2.0)];
        let state = State { orientation, ..simple_state(Vector3::zeros(), Vector3::zeros()) };
        let example = ContactCase { state, level, vertices };
        Check::new(name, points, inputs, probe).example(example).snapshot(Tolerance::FIVE_DIGITS).drawn(draw_contacts)
    };
    let (upright, upside_down) =
        (UnitQuaternion::identity(), UnitQuaternion::new_unchecked([0.0, 0.0, 1.0, 0.0].into()));
    Task::required("contacts", hints)
        .check(check("points", 3, clouds(false, false), upright, 0.0))
        .check(check("rotated", 2, clouds(true, false), upside_down, 0.0).covers("when the body is rotated"))
        .check(check("level", 1, clouds(false, true), upright, 0.5).covers("when `level` is not 0"))
}

impl ContactCase {
    /// Seven vertices, `low` of them under the level. None is near enough to it for rounding to decide.
    fn new(random: &mut Random, low: usize, is_rotated: bool, has_level: bool) -> Self {
        let (mut state, level) = (random_state(random), if has_level { random.range(0.2..0.4) } else { 0.0 });
        if !is_rotated {
            state.orientation = UnitQuaternion::identity();
        }
        state.position.y = random.range(1.2..2.0);
        let shift = random.index(0..7);
        let vertex = |index: usize| {
            let mut point = state.position + random_vector(random, 0.3..2.0);
            point.y = match (3 * index + shift) % 7 {
                rank if rank >= low => level + random.range(0.05..2.5),
                // Above the floor but under the level.
                0 if has_level => level / 2.0,
                _ => random.range(-0.6..-0.05),
            };
            state.frame().inverse_transform_point(&point.into()).coords
        };
        Self { state, level, vertices: (0..7).map(vertex).collect() }
    }
}

fn draw_contacts(cloud: &ContactCase, found: &Contacts) -> Figure {
    let mut figure =
        Figure::space("A body's numbered vertices where they are in the world, and the points that you return.");
    let centre = cloud.state.position;
    figure.surface([centre.x, cloud.level, centre.z], Vector3::y(), "level");
    figure.dot(centre, "centre", Color::ORANGE);
    for (index, &vertex) in cloud.vertices.iter().enumerate() {
        figure.line([centre, cloud.state.place(vertex)], &index.to_string(), Color::ORANGE);
    }
    found.points.iter().for_each(|&point| figure.ball(point, 0.12, "contact", Color::SKY));
    figure
}
