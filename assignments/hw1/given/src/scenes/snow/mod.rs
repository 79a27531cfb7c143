//! Flakes in a vessel that can be shaken.

mod collisions;
mod crowd;
mod flight;
mod shaker;
mod sieve;
mod slab;

use std::marker::PhantomData;

use authoring::params::Value;
use authoring::prelude::*;
use collisions::Collisions;
use crowd::Crowd;
use numerics::{Mesh, Random};
use particles::{Element, System};
use shaker::Shaker;
use slab::Cells;

use super::Method;
use crate::{Contact, Rules};

pub const GLASS: Color = Color([0x9c, 0xd0, 0xf5, 22]);
pub const HELP: &[(&str, &str)] = &[("drag the vessel", "shake it; a faster mouse shakes harder")];

/// The radius of a flake (m).
const RADIUS: f64 = 0.025;
/// The mass of a flake (kg).
const MASS: f64 = 0.01;
/// With more flakes than this the vessel grows, so that they are no more crowded.
const BASE_CAPACITY: f64 = 5000.0;
const GHOST_FLAKES: usize = 19;
/// Up to this many, the student's rules are asked about every flake's weight and every side. More flakes share one
/// weight, and are tested only against the sides that they are near.
const MAX_FEW: usize = 2000;
/// How many flakes a thread takes at a time.
const PIECE: usize = 700;
/// The same for the readouts, which do far less with each.
const SUMMED_PIECE: usize = 4 * PIECE;

authoring::params! {
    pub struct Params {
        /// How many flakes. Beyond 5,000 the vessel grows to hold them.
        Restart count as "Flakes": usize = 500, 1..=200_000;
        /// The greatest speed at which a flake starts (m/s).
        Restart speed as "Starting speed": f64 = 3.0, 0.0..=50.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// How fast the fluid slows a flake (1/s).
        Live drag: f64 = 0.2, 0.0..=20.0;
        /// The share of the approach speed that a bounce gives back.
        Live restitution: f64 = 0.85, 0.0..=1.0;
        /// Coulomb's coefficient of friction against the vessel.
        Live friction: f64 = 0.1, 0.0..=2.0;
        /// Extra credit: whether flakes hit each other.
        Live collide as "Flakes collide": bool = false;
        /// The amplitude of a scripted shake (m).
        Live shake: f64 = 0.0, 0.0..=10.0;
        /// Which of your integrators moves the flakes.
        Live method as "Integrator": Method = Method::Midpoint;
        /// The time step (s).
        Live dt: f64 = 0.005, 1e-5..=0.05;
        /// Chooses where the flakes start.
        Restart seed: u64 = 1, 0..=u64::MAX;
    }
}

/// The shape that holds the snow. Its `size` is the distance from its centre to a side.
pub trait Vessel: 'static {
    const ABOUT: About;
    const SIZE: f64;

    fn new(centre: Vector3<f64>, size: f64) -> Self;
    /// The size of the smallest such vessel that holds a point this far from its centre.
    fn reach(offset: Vector3<f64>) -> f64;
    /// Like `reach`, for one side alone.
    #[inline]
    fn reach_towards(_side: usize, offset: Vector3<f64>) -> f64 {
        Self::reach(offset)
    }
    /// How many sides it has, which is at most 64.
    fn sides(&self) -> usize;
    /// Asks the student's rule about one side.
    fn contact(&self, rules: &Rules, side: usize, position: Vector3<f64>, radius: f64) -> Option<Contact>;
    fn draw(canvas: &mut Canvas, centre: Vector3<f64>, size: f64);
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snow<V> {
    pub flakes: System,
    centre: Vector3<f64>,
    shaker: Shaker,
    #[serde(skip)]
    crowd: Crowd,
    vessel: PhantomData<V>,
}

fn size<V: Vessel>(params: &Params) -> f64 {
    V::SIZE * (params.count as f64 / BASE_CAPACITY).cbrt().max(1.0)
}

/// A copy made one number at a time. A plain copy reads two at once, which stalls the processor if they have only just
/// been written apart.
#[inline(always)]
fn copied(vector: &Vector3<f64>) -> Vector3<f64> {
    Vector3::new(vector.x, vector.y, vector.z)
}

impl<V: Vessel> Scene for Snow<V> {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = V::ABOUT;

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("total", "Total energy (J)"), ("kinetic", "Kinetic energy (J)"), ("outside", "Flakes outside")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let unit = size::<V>(&cx.params) / V::SIZE;
        Camera::orbit([0.0, -0.3 * unit, 0.0], 6.0 * unit).seen_from(28.0, 16.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let mut random = Random::new(cx.params.seed);
        let flakes = scatter::<V>(&cx.params, &mut random).into_iter().map(|position| {
            let velocity = random.direction() * (cx.params.speed * random.unit());
            let [red, green, blue, _] = Color::hex(0xffffff).mix(Color::SKY, 0.4 * random.unit()).0;
            Element::new(position, velocity, ()).with_mass(MASS).with_color([red, green, blue])
        });
        Ok(Self {
            flakes: System::new(flakes),
            centre: Vector3::zeros(),
            shaker: Shaker::default(),
            crowd: Crowd::default(),
            vessel: PhantomData,
        })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params, size) = (&cx.rules, &cx.params, size::<V>(&cx.params));
        let centre = self.shaker.carry(params.shake, cx.time, params.dt);
        // Each piece makes its own vessel, which therefore need not be shared between threads.
        let centres = [self.centre, centre];
        let collisions = || Collisions::<V>::new(rules, params, centres, size);
        let (flakes, advance) = (&mut self.flakes.elements, |piece: &mut _| flight::advance(piece, rules, params));
        if params.collide {
            self.crowd.gather(flakes, &Cells::new(self.centre, size, collisions::NEAR), advance);
            Collisions::within(&mut self.crowd, collisions);
            self.crowd.scatter(flakes);
        } else {
            parallel::for_each(flakes.chunks_mut(PIECE), |piece| {
                advance(piece);
                let collisions = collisions();
                for Element { state, .. } in piece {
                    collisions.with_vessel(&mut state.position, &mut state.velocity);
                }
            });
        }
        self.flakes.time += params.dt;
        self.centre = centre;
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let size = size::<V>(&cx.params);
        canvas.ground(-(1.0 + shaker::MAX_DROP) * size - cx.params.shake - 0.01, 0.5);
        canvas.pickable(0, |canvas| V::draw(canvas, self.centre, size));
        for flake in &self.flakes.elements {
            let [red, green, blue] = flake.fixed.color;
            canvas.sprite(flake.state.position, RADIUS, Color([red, green, blue, 255]));
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (size, gravity, centre) = (size::<V>(&cx.params), cx.params.gravity, self.centre);
        // This runs after every step, so it goes through the flakes only once.
        let sums = parallel::map(self.flakes.elements.chunks(SUMMED_PIECE), |piece| {
            let (mut kinetic, mut potential, mut outside) = (0.0, 0.0, 0);
            for Element { fixed, state } in piece {
                kinetic += fixed.mass * state.velocity.norm_squared() / 2.0;
                potential += fixed.mass * (gravity * state.position.y);
                outside += u32::from(V::reach(state.position - centre) > size);
            }
            [kinetic, potential, f64::from(outside)]
        });
        let [kinetic, mut potential, outside] = [0, 1, 2].map(|which| sums.iter().map(|sum| sum[which]).sum::<f64>());
        // Heights count from where the bottom of the vessel began.
        potential += cx.params.count as f64 * MASS * gravity * size;
        out.add_all("kinetic total outside", &[kinetic, kinetic + potential, outside]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Energy (J)", &["kinetic", "total"])]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.shaker.pointer(pointer, size::<V>(&cx.params))
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let air = Params::default();
        // Buoyancy takes away most of a flake's weight.
        for (label, gravity, drag) in [("Fill with air", air.gravity, air.drag), ("Fill with water", 0.8, 2.5)] {
            if panel.button(label) {
                cx.request(authoring::Command::Set("gravity".into(), Value::Number(gravity)));
                cx.request(authoring::Command::Set("drag".into(), Value::Number(drag)));
            }
            panel.same_line();
        }
    }

    fn mesh(&self, _: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.flakes.positions().collect(), triangles: Vec::new() })
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.flakes.positions().take(GHOST_FLAKES).flat_map(<[f64; 3]>::from).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        for position in ghost.chunks_exact(3) {
            canvas.ball(Vector3::from_column_slice(position), 2.0 * RADIUS, Color::ORANGE);
        }
    }
}

/// Random places in the vessel, each in a cell of its own so that no two flakes overlap.
fn scatter<V: Vessel>(params: &Params, random: &mut Random) -> Vec<Vector3<f64>> {
    let (room, cell) = (size::<V>(params) - RADIUS, 3.0 * RADIUS);
    let (mut taken, mut places) = (std::collections::HashSet::new(), Vec::new());
    while places.len() < params.count {
        let index = random.vector::<3>(-room..room).map(|x| (x / cell).round() as i32);
        let place = index.cast() * cell + random.vector(-RADIUS / 2.0..RADIUS / 2.0);
        if V::reach(place) < room && taken.insert(index) {
            places.push(place);
        }
    }
    places
}
