//! A body that falls, bounces and comes to rest.

use authoring::Tether;
use authoring::draw::tick_spacing;
use authoring::prelude::*;
use numerics::Mesh;

use super::mouse::MouseSpring;
use super::{Method, arrows, figure};
use crate::collision::{Floor, Progress, Push, restitution_after};
use crate::flight::Flight;
use crate::mechanics::Mechanics;
use crate::solid::{BodyWithMass, Solid};
use crate::{Load, Rules, State, UnitQuaternion};

const MAX_SHOWN: usize = 64;

authoring::params! {
    pub struct Params {
        /// The height of the lowest vertex at the start (m).
        Restart height: f64 = 5.0, 0.0..=100.0;
        /// The starting turn about z (degrees).
        Restart tilt as "Tilt about z": f64 = 25.0, -180.0..=180.0;
        /// The starting turn about x, made after that about z (degrees).
        Restart tilt_x as "Tilt about x": f64 = 15.0, -180.0..=180.0;
        /// The starting speed along x (m/s).
        Restart throw as "Starting speed": f64 = 0.0, -20.0..=20.0;
        /// How a step is taken.
        Live method as "Integrator": Method = Method::Midpoint;
        /// The parameter β of Newmark's method.
        Live beta as "Newmark's β": f64 = 0.25, 0.0..=0.5;
        /// The parameter γ of Newmark's method.
        Live gamma as "Newmark's γ": f64 = 0.5, 0.0..=1.0;
        /// The restitution at the first collision.
        Live restitution: f64 = 0.75, 0.0..=1.0;
        /// How much the restitution falls with each collision.
        Live decay as "Restitution decay": f64 = 0.1, 0.0..=1.0;
        /// Coulomb's coefficient of friction (extra credit).
        Live friction: f64 = 0.0, 0.0..=2.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The density of the body (kg/m³).
        Restart density: f64 = 1.0, 0.001..=25000.0;
        /// Multiplies the body's size.
        Restart scale: f64 = 1.0, 0.001..=1000.0;
        /// The time step (s).
        Restart dt: f64 = 0.01, 1e-5..=0.1;
        /// How long the run lasts (s).
        Live duration: f64 = 60.0, 0.1..=3600.0;
        /// Draw the contacts, the impulses and the angular momentum.
        View arrows as "Show the arrows": bool = true;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Fall {
    rigid_body: BodyWithMass,
    progress: Progress,
    /// Recent impulses, each with its time.
    impulses: Vec<(f64, Push)>,
    mouse: MouseSpring,
    /// What keeps the body in view once the mouse has held it. On a smooth floor a throw would last for ever.
    tether: Option<Tether>,
}

impl Scene for Fall {
    type Rules = Rules;
    type Params = Params;
    type Document = Solid;

    const ABOUT: About = About::new(
        "drop",
        "A body on a floor",
        "Each impulse (yellow) trades fall for spin and takes energy away, until the floor bears the weight (green).",
    )
    .files("a closed mesh (.obj)")
    .help(&[("drag the body", "lift or throw it; its restitution starts afresh")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("total", "Total energy (J)"),
        ("kinetic", "Kinetic energy (J)"),
        ("potential", "Potential energy (J)"),
        ("bounces", "Bounces"),
        ("next_e", "Next restitution"),
        ("lowest", "Lowest point (m)"),
        ("x", "Position x (m)"),
        ("y", "Position y (m)"),
        ("z", "Position z (m)"),
        ("qx", "Rotation qx"),
        ("qy", "Rotation qy"),
        ("qz", "Rotation qz"),
        ("qw", "Rotation qw"),
        ("lx", "Angular momentum x (kg·m²/s)"),
        ("ly", "Angular momentum y (kg·m²/s)"),
        ("lz", "Angular momentum z (kg·m²/s)"),
        ("mass", "Mass (kg)"),
        ("i1", "Least moment (kg·m²)"),
        ("i2", "Middle moment (kg·m²)"),
        ("i3", "Greatest moment (kg·m²)"),
        ("parts", "Substeps"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).until((cx.params.duration / cx.params.dt).round() as u64)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let radius = cx.document.half_diagonal() * cx.params.scale;
        let top = cx.params.height + 1.3 * radius;
        let span = top.max(2.5 * radius) + cx.params.throw.abs();
        Camera::orbit([cx.params.throw, 0.39 * top, 0.0], 1.85 * span).seen_from(24.0, 16.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let params = &cx.params;
        let rigid_body = cx.document.with_mass(&cx.rules, params.scale, params.density)?;
        let turn = |axis: Vector3<f64>, degrees: f64| UnitQuaternion::new(axis * degrees.to_radians());
        let orientation = turn(Vector3::x(), params.tilt_x) * turn(Vector3::z(), params.tilt);
        let mut state = State::at_rest(Vector3::zeros(), orientation);
        state.position.y = params.height - state.lowest(&rigid_body.corners(&cx.document));
        state.momentum.x = rigid_body.body.mass * params.throw;
        let progress = Progress { state, bounces: 0, supports: Vec::new(), substeps: 1 };
        Ok(Self { rigid_body, progress, impulses: Vec::new(), mouse: MouseSpring::default(), tether: None })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Params { method, beta, gamma, restitution, decay, friction, dt, .. } = cx.params;
        let BodyWithMass { body, radius, .. } = &self.rigid_body;
        let flight = Flight { rules: &cx.rules, body, solver: method.solver(beta, gamma), load: Load::default() };
        let vertices = &self.rigid_body.corners(&cx.document);
        let step = |friction| {
            let floor = Floor { flight, vertices, radius: *radius, restitution, decay, friction };
            floor.step(&self.progress, &|state| self.load(cx, state), cx.time - dt, dt)
        };
        let rough = if friction > 0.0 { authoring::attempt(|| step(friction)) } else { None };
        let (progress, impulses) = rough.unwrap_or_else(|| step(0.0))?;

        self.progress = progress;
        if self.mouse.is_holding() {
            self.progress.bounces = 0;
            let view = Self::camera(cx);
            self.tether = Some(Tether { home: view.target, reach: 0.15 * view.distance });
        }
        self.impulses.retain(|(time, _)| cx.time - time < arrows::IMPULSE_DISPLAY_TIME);
        self.impulses.extend(impulses.into_iter().map(|impulse| (cx.time, impulse)));
        self.impulses.drain(..self.impulses.len().saturating_sub(MAX_SHOWN));
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        draw_floor(cx, canvas);
        figure::draw_body(&cx.document, &self.rigid_body, &self.progress.state, canvas);
        self.mouse.draw(&self.progress.state, canvas);
        if cx.params.arrows {
            arrows::draw(cx, canvas, &self.rigid_body, &self.progress, &self.impulses);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (Progress { state, bounces, .. }, body) = (&self.progress, &self.rigid_body.body);
        let kinetic = Mechanics::of(body, state).kinetic_energy(state);
        let potential = body.mass * cx.params.gravity * state.position.y;
        out.add_all("x y z", &state.position);
        out.add_all("qx qy qz qw", &state.orientation.coords);
        out.add("total", kinetic + potential);
        out.add("lowest", state.lowest(&self.rigid_body.corners(&cx.document)));
        out.add("bounces", f64::from(*bounces));
        out.add("mass", body.mass);
        out.add_all("i1 i2 i3", &body.principal_axes().map(|(moment, _)| moment));
        out.add_all("kinetic potential", &[kinetic, potential]);
        out.add_all("lx ly lz", &state.angular_momentum);
        out.add("next_e", restitution_after(*bounces, cx.params.restitution, cx.params.decay));
        out.add("parts", f64::from(self.progress.substeps));
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Energy (J)", &["kinetic", "potential", "total"]),
            Plot::over_time("Angular momentum (kg·m²/s)", &["lx", "ly", "lz"]),
        ]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.mouse.pointer(&self.progress.state, pointer)
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.notes.iter().for_each(|note| panel.text(note));
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(figure::mesh(&cx.document, &self.rigid_body, &self.progress.state))
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        figure::ghost(&self.progress.state)
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        draw_floor(cx, canvas);
        figure::draw_ghost(ghost, &cx.document, canvas);
    }
}

impl Fall {
    /// The weight, with the pull of the mouse or of the tether.
    fn load(&self, cx: &Context<Self>, state: &State) -> Load {
        let (mass, mut load) = (self.rigid_body.body.mass, self.mouse.load(&self.rigid_body, state, cx.params.dt));
        load.force.y -= mass * cx.params.gravity;
        if let Some(tether) = self.tether.filter(|_| !self.mouse.is_holding()) {
            load.force += mass * tether.acceleration(state.position, state.momentum / mass);
        }
        load
    }
}

fn draw_floor(cx: &Context<Fall>, canvas: &mut Canvas) {
    canvas
        .ground(0.0, tick_spacing((0.3 * cx.document.half_diagonal() * cx.params.scale).max(0.06 * cx.params.height)));
}
