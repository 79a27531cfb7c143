//! Asks the student's rules what one boid sees and wants.

use super::{Params, World};
use crate::{Motion, Rules, Vector3, View};

/// An obstacle counts for this many boids, and is avoided from this many metres.
const OBSTACLE_WEIGHT: f64 = 2.0;
const OBSTACLE_RANGE: f64 = 2.5;

/// One of these serves each boid in turn, so that its lists are allocated once.
pub struct Steering<'a> {
    rules: &'a Rules,
    params: &'a Params,
    world: &'a World,
    pub view: View,
    /// What the last boid saw: other boids, and the nearest point of each obstacle.
    pub neighbours: Vec<Motion>,
    pub obstacles: Vec<Vector3<f64>>,
    positions: Vec<Vector3<f64>>,
}

impl<'a> Steering<'a> {
    pub fn new(rules: &'a Rules, params: &'a Params, world: &'a World) -> Self {
        let view = View { radius: params.radius, angle: params.angle.to_radians() };
        Self { rules, params, world, view, neighbours: Vec::new(), obstacles: Vec::new(), positions: Vec::new() }
    }

    /// The accelerations that `boid` wants, most urgent first: to avoid obstacles, to avoid boids, to match and to
    /// centre. `others` must include every boid within its radius, and may include itself.
    pub fn requests(&mut self, boid: Motion, others: impl Iterator<Item = Motion>) -> [Vector3<f64>; 4] {
        let Self { rules, params, view, .. } = *self;
        let sees = |point: Vector3<f64>| point.data != boid.position.data && rules.sees(boid, point, &view);
        // Writing every boid and keeping some avoids a branch that cannot be predicted.
        self.neighbours.clear();
        for other in others {
            let kept = self.neighbours.len() + usize::from(sees(other.position));
            self.neighbours.push(other);
            self.neighbours.truncate(kept);
        }
        self.positions.clear();
        self.positions.extend(self.neighbours.iter().map(|other| other.position));
        self.obstacles.clear();
        self.obstacles.extend(self.world.nearest_points(boid.position).filter(|&point| sees(point)));
        [
            rules.avoidance(boid, &self.obstacles, OBSTACLE_RANGE) * (OBSTACLE_WEIGHT * params.avoidance),
            rules.avoidance(boid, &self.positions, params.spacing) * params.avoidance,
            rules.matching(boid, &self.neighbours) * params.matching,
            rules.centring(boid, &self.neighbours) * params.centring,
        ]
    }
}
