//! Where the boids fly: the obstacles, and the pull that keeps the flock in view.

use authoring::prelude::*;
use numerics::Random;
use particles::{Environment, Obstacle, Shape};

use crate::Motion;

/// With more boids than this the world grows, so that they are no more crowded.
const BASE_CAPACITY: f64 = 200.0;
/// The radius of the ball in which they start.
const START_RADIUS: f64 = 5.0;
/// Further than this from home along the ground, a boid turns back (m).
const ROAM_RADIUS: f64 = 6.0;
/// A boid also turns back when it is this far above or below home (m).
const ROAM_HEIGHT: f64 = 2.0;
/// The most that turning back takes (m/s²).
const MAX_HOMING: f64 = 3.0;
/// How fast a boid regains its cruising speed (1/s).
const SPEED_GAIN: f64 = 2.0;

#[derive(Serialize, Deserialize)]
pub struct World {
    pub environment: Environment,
    pub home: Vector3<f64>,
    pub scale: f64,
}

impl World {
    pub(super) fn holding(count: usize) -> Self {
        let scale = (count as f64 / BASE_CAPACITY).cbrt().max(1.0);
        let at = |x: f64, y: f64, z: f64| Vector3::new(x, y, z) * scale;
        let pillar = |x, z| Shape::Box { centre: at(x, 6.0, z), half_size: at(0.6, 6.0, 0.6) };
        let ball = |x, y, z| Shape::Sphere { centre: at(x, y, z), radius: 1.6 * scale };
        let shapes =
            [Shape::floor(0.0), pillar(-9.0, -4.0), pillar(6.0, -8.5), ball(9.5, 7.0, 4.0), ball(-5.0, 8.0, 9.0)];
        let environment = Environment::new(shapes.map(|shape| Obstacle::new(shape, 0.0, 0.0)));
        Self { environment, home: at(0.0, 8.0, 0.0), scale }
    }

    pub(super) fn starting_place(&self, random: &mut Random) -> Vector3<f64> {
        self.home + random.direction() * (START_RADIUS * self.scale * random.unit().cbrt())
    }

    pub fn is_solid_at(&self, point: Vector3<f64>) -> bool {
        self.environment.obstacles.iter().any(|obstacle| obstacle.shape.contains(point))
    }

    /// The nearest point of each obstacle. A boid that has flown into one ignores it, or it would be trapped there.
    pub(super) fn nearest_points(&self, position: Vector3<f64>) -> impl Iterator<Item = Vector3<f64>> {
        let shapes = self.environment.obstacles.iter().map(|obstacle| &obstacle.shape);
        shapes.filter(move |shape| !shape.contains(position)).filter_map(move |shape| shape.nearest(position))
    }

    /// The acceleration that keeps a boid near its speed and its home. It costs nothing from the budget.
    pub(super) fn cruising(&self, boid: Motion, speed: f64) -> Vector3<f64> {
        let to_home = (self.home - boid.position) / self.scale;
        let (level, rise) = (Vector3::new(to_home.x, 0.0, to_home.z), Vector3::y() * to_home.y);
        let inward = level - level.cap_magnitude(ROAM_RADIUS);
        // Pulled straight back, a flock that flies straight out would stall and scatter. A bias to one side wheels it.
        let strayed = inward + inward.cross(&Vector3::y()) * 0.5 + rise - rise.cap_magnitude(ROAM_HEIGHT);
        let heading = boid.velocity.normalize();
        strayed.cap_magnitude(MAX_HOMING) + (heading * speed - boid.velocity) * SPEED_GAIN
    }
}
