//! The user's part: pulling a body with the mouse, and throwing balls.

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};

use crate::engine::{Pull, Solid, World};

const BALL_DENSITY: f64 = 3000.0;
const THROW_SPEED: f64 = 18.0;
/// A ball starts this far from what it is aimed at, so that it hardly drops on the way (m).
const THROW_DISTANCE: f64 = 9.0;
/// After this many, the oldest ball is thrown again.
const MAX_BALLS: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Hand {
    /// What it holds is a body's index, and a point in that body's own coordinates.
    drag: MouseDrag<(usize, Vector3<f64>)>,
    /// The indices of the balls, oldest first.
    balls: Vec<usize>,
    ball_radius: f64,
}

pub fn ball(centre: Vector3<f64>, radius: f64) -> Solid {
    Solid::sphere(centre, radius, BALL_DENSITY)
}

impl Hand {
    pub fn new(ball_radius: f64) -> Self {
        Self { drag: MouseDrag::default(), balls: Vec::new(), ball_radius }
    }

    pub fn pointer(&mut self, world: &mut World, pointer: &Pointer) -> bool {
        if pointer.phase == Phase::DoublePress && pointer.button == Button::Left {
            let aim = pointer.picked.map_or_else(|| pointer.at_depth_of(Vector3::zeros()), |pick| pick.point);
            self.throw(world, pointer.ray.origin, aim);
            return true;
        }
        let event = self.drag.update(pointer, |pick| {
            let anchor = world.solids.get(pick.id)?.frame().inverse_transform_point(&pick.point.into()).coords;
            Some(Grip { held: (pick.id, anchor), target: pick.point })
        });
        world.pull = self.drag.grip().map(|Grip { held: (body, anchor), target }| Pull::new(body, anchor, target));
        event != DragEvent::Ignored
    }

    pub fn throw_from(&mut self, world: &mut World, camera: &Camera) {
        self.throw(world, camera.eye(), camera.target);
    }

    fn throw(&mut self, world: &mut World, eye: Vector3<f64>, aim: Vector3<f64>) {
        let way = (aim - eye).try_normalize(0.0).unwrap_or(-Vector3::z());
        let mut from = aim - way * THROW_DISTANCE;
        from.y = from.y.max(self.ball_radius);
        // It is aimed a little high, by what it would fall on the earth.
        let velocity = way * THROW_SPEED + Vector3::y() * (4.9 * THROW_DISTANCE / THROW_SPEED);
        let index = if self.balls.len() < MAX_BALLS {
            world.add(ball(from, self.ball_radius), velocity)
        } else {
            self.balls.remove(0)
        };
        world.solids[index].teleport(from);
        world.bodies[index].velocity = velocity;
        self.balls.push(index);
    }

    pub fn draw(world: &World, canvas: &mut Canvas) {
        if let Some(pull) = &world.pull {
            let held = world.solids[pull.body].frame().transform_point(&pull.anchor.into()).coords;
            canvas.line(held, pull.target, Color::INK, 2.0);
            canvas.dot(pull.target, 9.0, Color::INK);
        }
    }
}
