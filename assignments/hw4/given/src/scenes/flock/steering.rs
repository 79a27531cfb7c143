//! Asks the student's rules what each boid sees and wants.

use std::hint::select_unpredictable;

use authoring::RuleTable;
use particles::{Element, Neighbourhoods};

use super::{Boid, PIECE, Params, World};
use crate::{Motion, Rules, Vector3, View};

/// An obstacle counts for this many boids, and is avoided from this many metres.
const OBSTACLE_WEIGHT: f64 = 2.0;
const OBSTACLE_RANGE: f64 = 2.5;

/// How every boid steers in one step.
pub struct Decisions {
    crowd: Neighbourhoods,
    /// For each piece of the crowd, its boids' accelerations and how many others they saw.
    pieces: Vec<(Vec<Vector3<f64>>, usize)>,
}

impl Decisions {
    pub fn of(boids: &[Element<Boid>], rules: &Rules, params: &Params, world: &World) -> Self {
        let crowd = Neighbourhoods::new(boids, params.radius);
        let pieces = parallel::map(parallel::ranges(boids.len(), PIECE), |places| {
            let (mut steering, motions) = (Steering::new(rules, params, world), crowd.motions());
            let (mut accelerations, mut sightings) = (Vec::with_capacity(places.len()), 0);
            crowd.for_each(places, |place, near| {
                let requests = steering.requests(motions[place], motions, near);
                accelerations.push(rules.cutoff(&requests, params.budget));
                sightings += steering.neighbours.len();
            });
            (accelerations, sightings)
        });
        Self { crowd, pieces }
    }

    /// The acceleration that the boid with this index has chosen.
    pub fn acceleration(&self, index: usize) -> Vector3<f64> {
        let place = self.crowd.place_of(index);
        self.pieces[place / PIECE].0[place % PIECE]
    }

    pub fn sightings(&self) -> usize {
        self.pieces.iter().map(|(_, sightings)| sightings).sum()
    }
}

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
    /// The centre and radius of a ball from within which every obstacle is too far away to matter.
    clearing: (Vector3<f64>, f64),
}

impl<'a> Steering<'a> {
    pub fn new(rules: &'a Rules, params: &'a Params, world: &'a World) -> Self {
        let view = View { radius: params.radius, angle: params.angle.to_radians() };
        let (neighbours, obstacles, positions) = Default::default();
        Self { rules, params, world, view, neighbours, obstacles, positions, clearing: (Vector3::zeros(), 0.0) }
    }

    /// The accelerations that `boid` wants, most urgent first: to avoid obstacles, to avoid boids, to match and to
    /// centre. `near` must index every one of `boids` that is within its radius, and may include itself.
    pub fn requests(&mut self, boid: Motion, boids: &[Motion], near: &[usize]) -> [Vector3<f64>; 4] {
        let Self { rules, params, .. } = *self;
        self.look(boid, boids, near);
        self.list_positions(boid.position);
        [
            rules.avoidance(boid, &self.obstacles, OBSTACLE_RANGE) * (OBSTACLE_WEIGHT * params.avoidance),
            rules.avoidance(boid, &self.positions, params.spacing) * params.avoidance,
            rules.matching(boid, &self.neighbours) * params.matching,
            rules.centring(boid, &self.neighbours) * params.centring,
        ]
    }

    fn look(&mut self, boid: Motion, boids: &[Motion], near: &[usize]) {
        self.list_obstacles(boid.position);
        self.neighbours.resize(near.len(), boid);
        let (view, neighbours, mut count) = (self.view, self.neighbours.as_mut_slice(), 0);
        Rules::in_one_call("sees", self.rules.sees, |rule| {
            let sees = |point: &Vector3<f64>| point.data != boid.position.data && rule(boid, *point, &view);
            // Writing every boid and keeping some avoids a branch that cannot be predicted.
            count = near.iter().fold(0, |kept, &other| {
                neighbours[kept] = boids[other];
                kept + usize::from(sees(&boids[other].position))
            });
            self.obstacles.retain(sees);
        });
        self.neighbours.truncate(count);
    }

    /// Lists the nearest point of each obstacle. Boids come cell by cell, so most are in the clearing of an earlier one.
    fn list_obstacles(&mut self, position: Vector3<f64>) {
        self.obstacles.clear();
        let (centre, radius) = self.clearing;
        if (position - centre).norm_squared() < radius * radius {
            return;
        }
        self.obstacles.extend(self.world.nearest_points(position));
        // An obstacle that holds this boid is not listed, and may be close to the next.
        if self.obstacles.len() == self.world.environment.obstacles.len() {
            let nearest = self.obstacles.iter().map(|point| (point - position).norm_squared()).fold(f64::MAX, f64::min);
            self.clearing = (position, (nearest.sqrt() - self.view.radius.max(OBSTACLE_RANGE)).max(0.0));
        }
    }

    /// Lists the neighbours' positions, with those that are too close first. The processor can then predict the test
    /// of distance in the rule for avoidance.
    fn list_positions(&mut self, centre: Vector3<f64>) {
        self.positions.resize(self.neighbours.len(), centre);
        let (positions, limit) = (self.positions.as_mut_slice(), self.params.spacing * self.params.spacing);
        let mut close = 0;
        // The list fills from both ends, and a gap is left between them for the neighbours that are still to come.
        for (other, gap) in self.neighbours.iter().zip((0..positions.len()).rev()) {
            let is_close = (centre - other.position).norm_squared() < limit;
            positions[close + select_unpredictable(is_close, 0, gap)] = other.position;
            close += usize::from(is_close);
        }
    }
}
