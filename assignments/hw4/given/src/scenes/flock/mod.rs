//! Boids: particles whose forces come from what they see.

mod drawing;
mod steering;
mod world;

use authoring::params::Value;
use authoring::prelude::*;
use numerics::Random;
use particles::{Element, State, Step, System};
use steering::{Decisions, Steering};
pub use world::World;

use super::{draw_ghost_dots, draw_obstacles, ghost_of};
use crate::{Motion, Rules};

/// The length of each of the tail's two segments (m).
const SEGMENT: f64 = 0.45;
/// About how long a boid takes to roll into a turn, in seconds.
const ROLL_TIME: f64 = 0.25;
/// A thread takes this many boids at a time. Up to three such pieces stay on one thread.
const PIECE: usize = 256;

authoring::params! {
    pub struct Params {
        /// How many boids. Beyond 200 the world grows to hold them.
        Restart count as "Boids": usize = 200, 1..=100_000;
        /// How far a boid sees (m).
        Live radius as "Range of sight": f64 = 4.0, 0.1..=10.0;
        /// The whole width of its view (degrees).
        Live angle as "Field of view": f64 = 270.0, 0.0..=360.0;
        /// The distance that it likes to keep from other boids (m).
        Live spacing: f64 = 2.0, 0.1..=5.0;
        /// The gain of collision avoidance (m/s²).
        Live avoidance: f64 = 10.0, 0.0..=100.0;
        /// The gain of velocity matching (1/s).
        Live matching as "Velocity matching": f64 = 6.0, 0.0..=20.0;
        /// The gain of flock centring (1/s²).
        Live centring as "Flock centring": f64 = 3.0, 0.0..=20.0;
        /// The energy that it can spend on steering (m/s²).
        Live budget as "Steering budget": f64 = 30.0, 0.0..=200.0;
        /// The speed at which a boid cruises (m/s).
        Live speed as "Cruising speed": f64 = 5.0, 0.5..=20.0;
        /// The acceleration of gravity (m/s²). Lift cancels it, so it sets only how steeply a boid banks.
        Live gravity: f64 = 9.8, 0.1..=50.0;
        /// The boid whose view and forces are shown, or 0 for none. Click one to pick it.
        View picked as "Picked boid": usize = 0, 0..=100_000;
        /// Keep the camera close to the picked boid.
        View follow as "Follow the picked boid": bool = false;
        /// The time step (s).
        Live dt: f64 = 0.02, 1e-4..=0.1;
        /// Chooses where the boids start.
        Restart seed: u64 = 1, 0..=u64::MAX;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Boid {
    pub roll: f64,
    pub tail: [Vector3<f64>; 2],
    is_inside: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Flock {
    pub boids: System<Boid>,
    pub world: World,
    /// How many times any boid has entered an obstacle. Only steering keeps them out.
    penetrations: u64,
    /// How many boids were seen in the last step, all told.
    sightings: usize,
}

impl Flock {
    fn picked(&self, params: &Params) -> Option<Motion> {
        self.boids.elements.get(params.picked.checked_sub(1)?).map(Element::motion)
    }
}

impl Scene for Flock {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "flock",
        "Flock",
        "No boid leads, yet they soon fly as one. Click a boid to see what it sees and what it wants.",
    )
    .help(&[("click a boid", "show its view, neighbours and forces; click it again to hide them")]);

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("alignment", "Alignment"), ("penetrations", "Crashes"), ("neighbours", "Neighbours in sight")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let world = World::holding(cx.params.count);
        Camera::orbit(world.home * 0.92, 35.0 * world.scale).seen_from(15.0, 28.0)
    }

    fn directed_camera(&self, cx: &Context<Self>) -> Option<Camera> {
        if !cx.params.follow {
            return None;
        }
        let picked = self.picked(&cx.params)?;
        Some(Camera { target: picked.position, distance: 4.0 * cx.params.radius.max(2.0), ..Self::camera(cx) })
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let (world, mut random) = (World::holding(cx.params.count), Random::new(cx.params.seed));
        let boids = (0..cx.params.count).map(|_| {
            let (position, heading) = (world.starting_place(&mut random), random.direction());
            let tail = [1.0, 2.0].map(|joint| position - heading * (joint * SEGMENT));
            Element::new(position, heading * cx.params.speed, Boid { roll: 0.0, tail, is_inside: false })
        });
        Ok(Self { boids: System::new(boids), world, penetrations: 0, sightings: 0 })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params, world) = (&cx.rules, &cx.params, &self.world);
        let decisions = Decisions::of(&self.boids.elements, rules, params, world);
        let stepped = parallel::map(self.boids.pieces(PIECE), |piece| {
            let (first, mut penetrations) = (piece.first, 0);
            let steer = |boids: &mut [Element<Boid>], _: f64| {
                for (boid, index) in boids.iter_mut().zip(first..) {
                    boid.state.force += decisions.acceleration(index) * boid.fixed.mass;
                }
            };
            let deaths = Step::<Boid>::new(params.dt)
                .interaction(steer)
                .force(|boid: &Element<Boid>, _: f64| world.cruising(boid.motion(), params.speed) * boid.fixed.mass)
                .update(|boid| {
                    hold_course(&mut boid.state, params);
                    let is_inside = world.is_solid_at(boid.state.position);
                    penetrations += u64::from(is_inside && !boid.state.extra.is_inside);
                    boid.state.extra.is_inside = is_inside;
                })
                .run_piece(piece);
            (deaths, penetrations)
        });
        let (deaths, penetrations): (Vec<_>, Vec<_>) = stepped.into_iter().unzip();
        self.boids.finish_step(params.dt, deaths);
        self.penetrations += penetrations.iter().sum::<u64>();
        self.sightings = decisions.sightings();
        // Until `roll` is written, the boids fly with level wings.
        authoring::attempt(|| {
            let pieces = self.boids.elements.chunks_mut(PIECE);
            parallel::for_each(pieces, |boids| boids.iter_mut().for_each(|boid| bank(boid, rules, params)));
        });
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 2.0 * self.world.scale);
        draw_obstacles(canvas, &self.world.environment);
        drawing::boids(self, cx, canvas);
        if let Some(picked) = self.picked(&cx.params) {
            drawing::perception(self, picked, cx, canvas);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let headings: Vector3<f64> = self.boids.elements.iter().map(|boid| boid.state.velocity.normalize()).sum();
        out.add("alignment", headings.norm() / cx.params.count as f64);
        out.add("penetrations", self.penetrations as f64);
        out.add("neighbours", self.sightings as f64 / cx.params.count as f64);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Alignment", &["alignment"]), Plot::over_time("Crashes", &["penetrations"])]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let Some(pick) = pointer.grabbed() else { return false };
        let picked = if cx.params.picked == pick.id + 1 { 0 } else { pick.id + 1 };
        cx.request(authoring::Command::Set("picked".into(), Value::Whole(picked as u64)));
        true
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        ghost_of(&self.boids)
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        draw_ghost_dots(ghost, canvas);
    }
}

fn bank(Element { fixed, state }: &mut Element<Boid>, rules: &Rules, params: &Params) {
    let wanted = rules.roll(state.velocity, state.force / fixed.mass, params.gravity);
    state.extra.roll += (wanted - state.extra.roll) * (params.dt / ROLL_TIME);
}

/// Keeps a boid from stalling, and drags its tail after it.
fn hold_course(state: &mut State<Boid>, params: &Params) {
    let stall = 0.2 * params.speed;
    if state.velocity.norm_squared() < stall * stall {
        state.velocity = state.velocity.try_normalize(0.0).unwrap_or_else(Vector3::y) * stall;
    }
    let mut ahead = state.position;
    for joint in &mut state.extra.tail {
        *joint = ahead + (*joint - ahead).cap_magnitude(SEGMENT);
        ahead = *joint;
    }
}
