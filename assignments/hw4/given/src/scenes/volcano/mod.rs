//! A transient system whose state adds a streak and a colour.

mod glow;
mod mountain;

use authoring::prelude::*;
use glow::{Glow, Landings};
use mountain::Mountain;
use particles::forces::{Drag, Gravity, Wind};
use particles::{Element, Emitter, Environment, Obstacle, Piece, Shape, State, Step, System};

use super::{PIECE, bulk, draw_ghost_dots, ghost_of, upward};
use crate::{Rules, Streak, TAU};

/// An ember's colours, from white heat, through red, to ash.
const PALETTE: [Vector3<f64>; 6] = [
    Vector3::new(1.0, 1.0, 0.95),
    Vector3::new(1.0, 0.82, 0.3),
    Vector3::new(1.0, 0.5, 0.08),
    Vector3::new(0.95, 0.22, 0.04),
    Vector3::new(0.7, 0.08, 0.04),
    Vector3::new(0.3, 0.06, 0.06),
];

/// Each rule takes this many embers in turn, which stay in the processor's cache for the next rule.
const RUN: usize = 64;

authoring::params! {
    pub struct Params {
        /// About how many embers are alive at once.
        Live count as "Embers": usize = 7000, 0..=1_000_000;
        /// How long an ember lasts, on average (s).
        Live lifespan: f64 = 9.0, 0.1..=30.0;
        /// The speed of the fastest embers (m/s).
        Live speed as "Greatest speed": f64 = 37.0, 0.0..=100.0;
        /// The cone's half angle (degrees).
        Live spread as "Half angle": f64 = 17.0, 0.0..=90.0;
        /// The share of the speed that is lost between bursts.
        Live surge: f64 = 0.35, 0.0..=1.0;
        /// How far the tail trails (s). At 0 it is the previous position.
        Live lag as "Length of a tail": f64 = 0.2, 0.0..=1.0;
        /// The wind's velocity along x (m/s).
        Live wind: f64 = 0.0, -50.0..=50.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The restitution of the rock.
        Live restitution: f64 = 0.45, 0.0..=1.0;
        /// Coulomb's coefficient of friction.
        Live friction: f64 = 0.25, 0.0..=2.0;
        /// The time step (s).
        Live dt: f64 = 0.02, 1e-4..=0.2;
        /// Chooses the random numbers.
        Restart seed: u64 = 1, 0..=u64::MAX;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Ember {
    pub streak: Streak,
    pub color: Color,
}

#[derive(Serialize, Deserialize)]
pub struct Volcano {
    pub embers: System<Ember>,
    emitter: Emitter,
    glow: Glow,
}

impl Scene for Volcano {
    type Rules = Rules;
    type Params = Params;
    type Document = Mountain;

    const ABOUT: About =
        About::new("volcano", "Volcano", "Embers are born white hot, cool through red as they bounce, and die.")
            .files("[MOUNTAIN.obj]");

    const READOUTS: &'static [(&'static str, &'static str)] = &[("alive", "Embers")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).at_pace(1.5)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.0, 36.0, 0.0], 168.0).seen_from(20.0, 9.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self { embers: System::default(), emitter: Emitter::new(cx.params.seed), glow: Glow::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params, vent) = (&cx.rules, &cx.params, cx.document.vent);
        // Two rhythms with no common beat keep the bursts from repeating.
        let lull = 0.5 - ((TAU * 0.43 * cx.time).cos() + (TAU * 1.13 * cx.time).cos()) / 4.0;
        let speed = params.speed * (1.0 - params.surge * lull);
        self.emitter.emit(&mut self.embers, params.count as f64 / params.lifespan, params.dt, |random| {
            let ember = Ember { streak: Streak { head: vent, tail: vent }, color: Color::INK };
            let velocity = upward(rules, params.spread, speed, 0.5, random);
            Element::new(vent, velocity, ember).lasting(params.lifespan * random.range(0.6..1.4))
        });

        let rock = [Shape::Mesh(cx.document.rock.clone()), Shape::floor(0.0)];
        let environment = Environment::new(rock.map(|shape| Obstacle::new(shape, params.restitution, params.friction)));
        let stepped = parallel::map(self.embers.pieces(PIECE), |piece| {
            let deaths = Step::<Ember>::new(params.dt)
                .force(Gravity::down(params.gravity))
                .force(Wind { velocity: Vector3::x() * params.wind, drag: Drag::linear(0.05) })
                .environment(&environment)
                .run_piece(Piece { elements: &mut *piece.elements, ..piece });
            let mut landings = Landings::default();
            for embers in piece.elements.chunks_mut(RUN) {
                update(embers, rules, params, &mut landings);
            }
            (deaths, landings)
        });
        let (deaths, landings): (Vec<_>, Vec<_>) = stepped.into_iter().unzip();
        self.embers.finish_step(params.dt, deaths);
        self.glow.cool(params.dt);
        landings.iter().for_each(|landings| self.glow.warm(landings));
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 10.0);
        let (mesh, vent) = (cx.document.rock.mesh(), cx.document.vent);
        let color_of = |vertex: usize| self.glow.color(mesh.vertices[vertex], vent);
        canvas.painted_mesh(&mesh.vertices, &mesh.triangles, Surface::Faceted, color_of);
        for Element { state, .. } in &self.embers.elements {
            let (Streak { head, tail }, color) = (state.extra.streak, state.extra.color.faded(state.lifespan.min(1.0)));
            canvas.streak(tail, head, [color.faded(0.1), color], 1.6);
        }
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        out.add("alive", self.embers.elements.len() as f64);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Embers", &["alive"])]
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        ghost_of(&self.embers)
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        draw_ghost_dots(ghost, canvas);
    }
}

/// The update hook: gives each living ember its colour and streak, and notes the heat of those that hit the rock.
fn update(embers: &mut [Element<Ember>], rules: &Rules, params: &Params, landings: &mut Landings) {
    let lives = living(embers).map(|ember| (ember.age.max(0.0), ember.lifespan, ember));
    bulk::colors(rules, lives, &PALETTE, |ember, color| {
        ember.extra.color = Color::rgb(color.x, color.y, color.z);
        if let Some(hit) = &ember.hit {
            landings.add(hit.point, color.y / params.count.max(1000) as f64);
        }
    });
    bulk::tails(rules, living(embers).map(|ember| (&mut ember.extra.streak, ember.position)), params.lag, params.dt);
}

fn living(embers: &mut [Element<Ember>]) -> impl Iterator<Item = &mut State<Ember>> {
    embers.iter_mut().map(|ember| &mut ember.state).filter(|ember| ember.lifespan > 0.0)
}
