//! A rope and a jelly, under an integrator that can be changed while they move.

mod bodies;

use authoring::prelude::*;
use authoring::{Grip, MouseDrag, Pick};
use bodies::Bodies;
use numerics::Mesh;
use numerics::ode::Integrator;
use particles::forces::{Drag, Gravity};
use particles::{Element, Environment, Obstacle, Shape, Step};

use super::draw_obstacles;
use crate::Rules;

/// The mass of every particle (kg).
const MASS: f64 = 0.02;
/// The stiffness of the spring through which the mouse pulls (N/m).
const MOUSE_STIFFNESS: f64 = 100.0;
/// The damping of that spring (N·s/m).
const MOUSE_DAMPING: f64 = 1.5;
/// The hardest that the mouse pulls, for each particle in the scene (N).
const MAX_PULL_PER_PARTICLE: f64 = 0.5;
/// A spring that is this many metres long has blown up.
const MAX_LENGTH: f64 = 3.0;

authoring::choice! {
    pub enum Method { Euler = "euler", Symplectic = "symplectic-euler", Midpoint = "midpoint", RungeKutta = "rk4" }
}

authoring::params! {
    pub struct Params {
        /// How a step is taken.
        Live method: Method = Method::RungeKutta;
        /// The time step (s).
        Live dt: f64 = 0.004, 1e-5..=0.02;
        /// The stiffness of each spring in the jelly (N/m). The rope's are four times as stiff.
        Live stiffness: f64 = 25.0, 0.0..=1000.0;
        /// The damping of each spring (N·s/m).
        Live damping: f64 = 0.06, 0.0..=1.0;
        /// How fast the air slows a particle (1/s).
        Live drag: f64 = 0.1, 0.0..=10.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// Coulomb's coefficient of friction.
        Live friction: f64 = 0.4, 0.0..=2.0;
        /// The number of particles along an edge of the jelly.
        Restart side: usize = 5, 2..=12;
        /// Draw every spring in place of the jelly's skin.
        View network: bool = false;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Springs {
    pub bodies: Bodies,
    drag: MouseDrag,
}

/// The obstacles, each grown by `margin`.
fn environment(friction: f64, margin: f64) -> Environment {
    let shapes = [
        Shape::floor(margin),
        Shape::Sphere { centre: Vector3::new(1.45, 0.0, -0.1), radius: 0.75 + margin },
        Shape::Box { centre: Vector3::new(-2.0, 0.5, 0.0), half_size: Vector3::new(0.35, 0.5, 0.6).add_scalar(margin) },
    ];
    Environment::new(shapes.map(|shape| Obstacle::new(shape, 0.0, friction)))
}

impl Scene for Springs {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "springs",
        "Rope and jelly",
        "Drag them and drop them. Runge-Kutta holds them together; change `method` to Euler and they blow up.",
    )
    .help(&[("drag the rope or the jelly", "pull it; let go to drop it")]);

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([-0.2, 1.2, 0.0], 7.6).seen_from(10.0, 16.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self { bodies: Bodies::new(cx.params.side), drag: MouseDrag::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let params = &cx.params;
        self.bodies.connect(&cx.rules)?;
        let springs = self.bodies.springs(params);
        let mouse_spring = |particles: &mut [Element], _: f64| {
            let Some(Grip { held, target }) = self.drag.grip() else { return };
            let max_pull = MAX_PULL_PER_PARTICLE * particles.len() as f64;
            let state = &mut particles[held].state;
            let pull = (target - state.position) * MOUSE_STIFFNESS - state.velocity * MOUSE_DAMPING;
            state.force += pull.cap_magnitude(max_pull);
        };
        Step::new(params.dt)
            .force(Gravity::down(params.gravity))
            .force(Drag::linear(params.drag * MASS))
            .interaction(&springs[..])
            .interaction(mouse_spring)
            .integrator(match params.method {
                Method::Euler => Integrator::Euler,
                Method::Symplectic => Integrator::SymplecticEuler,
                Method::Midpoint => Integrator::Midpoint,
                Method::RungeKutta => Integrator::RungeKutta4,
            })
            .environment(&environment(params.friction, bodies::THICKNESS))
            .run(&mut self.bodies.system);

        // Soft springs may be pulled far, but only an unstable step stores so much energy in one.
        let particles = &self.bodies.system.elements;
        let max_energy = 10.0 * MASS * particles.len() as f64 * (params.gravity + 1.0) * MAX_LENGTH;
        ensure!(
            springs.iter().all(|spring| spring.length(particles) < MAX_LENGTH || spring.energy(particles) < max_energy),
            "the springs have blown up: this `method` cannot hold them at this `dt`. Change either, and reset"
        );
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 0.5);
        draw_obstacles(canvas, &environment(0.0, 0.0));
        canvas.pickable(0, |canvas| self.bodies.draw(canvas, cx.params.network));
        if let Some(Grip { held, target }) = self.drag.grip() {
            canvas.line(self.bodies.system.elements[held].state.position, target, Color::INK, 1.5);
            canvas.dot(target, 7.0, Color::INK);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let system = &self.bodies.system;
        let elastic = self.bodies.springs(&cx.params).iter().map(|spring| spring.energy(&system.elements)).sum();
        let (kinetic, potential) = (system.kinetic_energy(), Gravity::down(cx.params.gravity).energy(&system.elements));
        out.add("alive", system.elements.len() as f64);
        out.add_all("kinetic elastic total", &[kinetic, elastic, kinetic + elastic + potential]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Energy (J)", &["kinetic", "elastic", "total"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let grab = |pick: Pick| {
            let (held, target) = self.bodies.nearest_free(pick.point)?;
            Some(Grip { held, target })
        };
        self.drag.update(pointer, grab).is_used()
    }

    fn mesh(&self, _: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.bodies.system.positions().collect(), triangles: self.bodies.skin().concat() })
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.bodies.outline().flat_map(<[f64; 3]>::from).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        Bodies::draw_outline(&ghost.chunks_exact(3).map(Vector3::from_column_slice).collect::<Vec<_>>(), canvas);
    }
}
