//! A rope and a jelly, under an integrator that can be changed while they move.

mod bodies;
mod guard;
mod mouse;

use authoring::prelude::*;
use bodies::Bodies;
use guard::InversionGuard;
use mouse::MouseSpring;
use numerics::Mesh;
use numerics::ode::Integrator;
use particles::forces::Gravity;
use particles::{Element, Environment, Obstacle, Shape, Step};

use super::draw_obstacles;
use crate::Rules;

/// The mass of a particle of the rope, or of a coarse jelly (kg).
const MASS: f64 = 0.02;
/// A spring that is this many metres long has blown up.
const MAX_LENGTH: f64 = 3.0;

authoring::choice! {
    pub enum Method { Euler = "euler", Symplectic = "symplectic-euler", Midpoint = "midpoint", RungeKutta = "rk4" }
}

authoring::params! {
    pub struct Params {
        /// How a step is taken.
        Live method as "Integrator": Method = Method::RungeKutta;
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
        Restart side as "Particles along an edge": usize = 5, 2..=12;
        /// Draw every spring in place of the jelly's skin.
        View network as "Show the springs": bool = false;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Springs {
    pub bodies: Bodies,
    guard: InversionGuard,
    mouse: MouseSpring,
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
        "Drag them and drop them. Runge-Kutta holds them together; change the integrator to Euler and they blow up.",
    )
    .help(&[("drag the rope or the jelly", "pull it; let go to drop it")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("total", "Total energy (J)"),
        ("kinetic", "Kinetic energy (J)"),
        ("elastic", "Elastic energy (J)"),
        ("alive", "Particles"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([-0.3, 1.3, 0.0], 7.0).seen_from(10.0, 16.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let side = cx.params.side;
        Ok(Self { bodies: Bodies::new(side), guard: InversionGuard::new(side), mouse: MouseSpring::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let params = &cx.params;
        self.bodies.connect(&cx.rules)?;
        let springs = self.bodies.springs(params);
        let (environment, substeps) = (environment(params.friction, bodies::THICKNESS), self.bodies.substeps());
        self.guard.watch(&self.bodies.system.elements, self.mouse.is_holding(), params.dt);
        let mut step = Step::new(params.dt / f64::from(substeps))
            .force(Gravity::down(params.gravity))
            .force(|particle: &Element, _: f64| particle.state.velocity * -(params.drag * particle.fixed.mass))
            .interaction(&springs[..])
            .interaction(|particles: &mut [Element], _: f64| self.guard.accumulate(particles, params.stiffness))
            .interaction(|particles: &mut [Element], _: f64| self.mouse.accumulate(particles, params.side))
            .integrator(match params.method {
                Method::Euler => Integrator::Euler,
                Method::Symplectic => Integrator::SymplecticEuler,
                Method::Midpoint => Integrator::Midpoint,
                Method::RungeKutta => Integrator::RungeKutta4,
            })
            .environment(&environment);
        for _ in 0..substeps {
            step.run(&mut self.bodies.system);
        }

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
        self.mouse.draw(&self.bodies, canvas);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let system = &self.bodies.system;
        let stretch: f64 = self.bodies.springs(&cx.params).iter().map(|spring| spring.energy(&system.elements)).sum();
        let elastic = stretch + self.guard.energy(&system.elements, cx.params.stiffness);
        let (kinetic, potential) = (system.kinetic_energy(), Gravity::down(cx.params.gravity).energy(&system.elements));
        out.add("alive", system.elements.len() as f64);
        out.add_all("kinetic elastic total", &[kinetic, elastic, kinetic + elastic + potential]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Energy (J)", &["kinetic", "elastic", "total"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.mouse.pointer(&self.bodies, pointer)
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
