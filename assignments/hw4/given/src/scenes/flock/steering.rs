//! Asks the student's rules what each boid sees and wants.

use std::hint::select_unpredictable;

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
    /// The indices of the neighbours. It is at least as long as they are many.
    seen: Vec<usize>,
}

impl<'a> Steering<'a> {
    pub fn new(rules: &'a Rules, params: &'a Params, world: &'a World) -> Self {
        let view = View { radius: params.radius, angle: params.angle.to_radians() };
        Self {
            rules,
            params,
            world,
            view,
            neighbours: Vec::new(),
            obstacles: Vec::new(),
            positions: Vec::new(),
            seen: Vec::new(),
        }
    }

    /// The accelerations that `boid` wants, most urgent first: to avoid obstacles, to avoid boids, to match and to
    /// centre. `near` must index every one of `boids` that is within its radius, and may include itself.
    pub fn requests(&mut self, boid: Motion, boids: &[Motion], near: &[usize]) -> [Vector3<f64>; 4] {
        let Self { rules, params, view, .. } = *self;
        let sees = |point: &Vector3<f64>| point.data != boid.position.data && rules.sees(boid, *point, &view);
        // Writing every index and keeping some avoids a branch that cannot be predicted.
        self.seen.resize(self.seen.len().max(near.len()), 0);
        let (seen, mut kept) = (self.seen.as_mut_slice(), 0);
        for &other in near {
            seen[kept] = other;
            kept += usize::from(sees(&boids[other].position));
        }
        self.neighbours.clear();
        self.neighbours.extend(seen[..kept].iter().map(|&other| boids[other]));
        self.list_positions(boid.position);
        self.obstacles.clear();
        self.obstacles.extend(self.world.nearest_points(boid.position).filter(sees));
        [
            rules.avoidance(boid, &self.obstacles, OBSTACLE_RANGE) * (OBSTACLE_WEIGHT * params.avoidance),
            rules.avoidance(boid, &self.positions, params.spacing) * params.avoidance,
            rules.matching(boid, &self.neighbours) * params.matching,
            rules.centring(boid, &self.neighbours) * params.centring,
        ]
    }

    /// Lists the neighbours' positions, with those that are too close first. The processor can then predict the test
    /// of distance in the rule for avoidance.
    fn list_positions(&mut self, centre: Vector3<f64>) {
        self.positions.resize(self.neighbours.len(), centre);
        let (positions, limit) = (self.positions.as_mut_slice(), self.params.spacing * self.params.spacing);
        let (mut close, mut far) = (0, positions.len());
        for other in &self.neighbours {
            let is_close = (centre - other.position).norm_squared() < limit;
            far -= usize::from(!is_close);
            positions[select_unpredictable(is_close, close, far)] = other.position;
            close += usize::from(is_close);
        }
    }
}
