//! Obstacles, and how an element bounces off them.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::shape::{Crossing, SKIN};
use super::{Motion, Shape};

/// After this many hits in one step, an element waits where it is for the next.
const MAX_HITS: usize = 8;

/// The obstacles around a system. Elements meet them as points: to give elements a size, grow the obstacles by it.
///
/// ```
/// use numerics::nalgebra::Vector3;
/// use noether_particles::{Element, Environment, Obstacle, Shape, Step, System};
///
/// // A bullet that covers a kilometre in one step still hits a triangle of no thickness.
/// let pane = Shape::Triangle([Vector3::x(), Vector3::y(), Vector3::z()]);
/// let environment = Environment::new([Obstacle::new(pane, 0.5, 0.0)]);
/// let mut system = System::new([Element::new(Vector3::zeros(), Vector3::repeat(1e5), ())]);
/// Step::new(0.01).environment(&environment).run(&mut system);
/// let bullet = system.elements[0].state;
/// assert_eq!(bullet.hit.map(|hit| hit.obstacle), Some(0));
/// assert!((bullet.velocity.x + 0.5e5).abs() < 1e-6);
/// ```
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Environment {
    pub obstacles: Vec<Obstacle>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Obstacle {
    /// Where it is at the end of the step.
    pub shape: Shape,
    /// The share of the approach speed that a bounce gives back, from 0 to 1.
    pub restitution: f64,
    /// Coulomb's coefficient of friction.
    pub friction: f64,
    /// How it moved during the step. The library does not move it.
    pub velocity: Vector3<f64>,
}

impl Obstacle {
    pub fn new(shape: Shape, restitution: f64, friction: f64) -> Self {
        Self { shape, restitution, friction, velocity: Vector3::zeros() }
    }

    pub fn moving(self, velocity: Vector3<f64>) -> Self {
        Self { velocity, ..self }
    }
}

/// What an element hit, and where.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// An index into the environment's obstacles.
    pub obstacle: usize,
    pub point: Vector3<f64>,
}

/// What a collision response knows of a surface.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// The unit normal, pointing towards the element.
    pub normal: Vector3<f64>,
    /// The velocity of the surface itself.
    pub velocity: Vector3<f64>,
    /// The coefficient of restitution, which is zero for an element that is resting or sliding.
    pub restitution: f64,
    pub friction: f64,
}

impl Contact {
    /// The impulse on a body: the one that would make it stick and rebound, brought inside Coulomb's friction cone.
    #[inline]
    pub fn impulse(&self, velocity: Vector3<f64>, mass: f64) -> Vector3<f64> {
        let sticking = (self.velocity - velocity) * mass;
        let stopping = sticking.dot(&self.normal);
        let push = (1.0 + self.restitution) * stopping.max(0.0);
        self.normal * push + (sticking - self.normal * stopping).cap_magnitude(self.friction * push)
    }
}

/// The straight way that an element would take if nothing were in it.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub from: Vector3<f64>,
    pub to: Vector3<f64>,
    pub duration: f64,
}

impl Path {
    /// Seen from a moving obstacle, the path starts further along the obstacle's own motion.
    #[inline]
    fn seen_from(&self, obstacle: &Obstacle) -> [Vector3<f64>; 2] {
        [self.from + obstacle.velocity * self.duration, self.to]
    }
}

/// The earliest crossing of a path, with the index of its obstacle.
pub(super) type FirstCrossing = Option<(usize, Crossing)>;

#[inline]
fn keep_earlier(first: &mut FirstCrossing, obstacle: usize, crossing: Crossing) {
    if first.as_ref().is_none_or(|(_, first)| crossing.fraction < first.fraction) {
        *first = Some((obstacle, crossing));
    }
}

impl Environment {
    pub fn new(obstacles: impl IntoIterator<Item = Obstacle>) -> Self {
        Self { obstacles: obstacles.into_iter().collect() }
    }

    /// Follows an element from `start` towards `end`, bouncing from its first crossing on. Returns where it really
    /// ends, and its last hit. Every stretch of the path is tested, so no speed carries it through a surface.
    pub(super) fn sweep(
        &self,
        mut start: Motion,
        mut end: Motion,
        mut time_left: f64,
        (mut index, mut crossing): (usize, Crossing),
        respond: &dyn Fn(Vector3<f64>, &Contact) -> Vector3<f64>,
    ) -> (Motion, Hit) {
        let mut hits = 0;
        loop {
            let Crossing { fraction, normal, depth } = crossing;
            let Obstacle { velocity, restitution, friction, .. } = self.obstacles[index];
            let contact = Contact { normal, velocity, restitution, friction };
            let point = start.position.lerp(&end.position, fraction);
            time_left *= 1.0 - fraction;

            // The bounce uses the velocity at the moment of the hit. The one at the end of the step would add energy.
            let arriving = start.velocity.lerp(&end.velocity, fraction);
            let still_to_gain = end.velocity - arriving;
            let rebound = respond(arriving, &contact);
            let (first, last) = if (rebound + still_to_gain / 2.0 - velocity).dot(&normal) > 0.0 {
                (rebound, rebound + still_to_gain)
            } else {
                // It would land again within the step, so it rests or slides.
                let sliding = respond(rebound + still_to_gain, &Contact { restitution: 0.0, ..contact });
                (sliding, sliding)
            };
            start = Motion { position: point, velocity: first };
            end = Motion {
                position: point + (first + last) * (time_left / 2.0) + normal * (depth + SKIN),
                velocity: last,
            };
            let hit = Hit { obstacle: index, point };
            hits += 1;
            match self.first_crossing(&Path { from: start.position, to: end.position, duration: time_left }) {
                None => return (end, hit),
                Some(_) if hits == MAX_HITS => return (start, hit),
                Some(next) => (index, crossing) = next,
            }
        }
    }

    #[inline]
    fn first_crossing(&self, path: &Path) -> FirstCrossing {
        let mut first = None;
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let [from, to] = path.seen_from(obstacle);
            if let Some(crossing) = obstacle.shape.crossing(from, to) {
                keep_earlier(&mut first, index, crossing);
            }
        }
        first
    }

    /// Replaces `firsts` with each path's first crossing. One obstacle at a time is quicker than one path at a time.
    pub(super) fn first_crossings(&self, paths: &[Path], firsts: &mut Vec<FirstCrossing>) {
        firsts.clear();
        firsts.resize_with(paths.len(), || None);
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let seen = paths.iter().map(|path| path.seen_from(obstacle));
            obstacle.shape.for_each_crossing(seen, |path, crossing| keep_earlier(&mut firsts[path], index, crossing));
        }
    }
}
