//! A free body: no gravity and no floor, so that every change in its energy is the solver's error.

use authoring::draw::tick_spacing;
use authoring::prelude::*;
use numerics::Mesh;

use super::mouse::MouseSpring;
use super::{Method, figure};
use crate::flight::{Flight, MAX_SUBSTEPS, too_fast};
use crate::mechanics::Mechanics;
use crate::solid::{BodyWithMass, Solid};
use crate::{Load, Rules, State, UnitQuaternion};

/// How far the middle axis is drawn, in radii.
const AXIS_LENGTH: f64 = 1.1;
/// This scene shows what a long step does, so it divides only one of more radians than this, which no method follows.
const MAX_WHOLE_TURN: f64 = 1.0;

authoring::params! {
    pub struct Params {
        /// The starting angular velocity about x, the block's axis of least inertia (rad/s).
        Restart wx as "Spin about x": f64 = 0.1, -30.0..=30.0;
        /// The starting angular velocity about y, the block's axis of greatest inertia (rad/s).
        Restart wy as "Spin about y": f64 = 0.0, -30.0..=30.0;
        /// The starting angular velocity about z, the block's middle axis (rad/s).
        Restart wz as "Spin about z": f64 = 5.0, -30.0..=30.0;
        /// How a step is taken.
        Live method as "Integrator": Method = Method::Midpoint;
        /// Run the other method too, and draw it in green.
        Restart compare as "Run both integrators": bool = false;
        /// The parameter β of Newmark's method.
        Live beta as "Newmark's β": f64 = 0.25, 0.0..=0.5;
        /// The parameter γ of Newmark's method.
        Live gamma as "Newmark's γ": f64 = 0.5, 0.0..=1.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-5..=0.2;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Spin {
    rigid_body: BodyWithMass,
    state: State,
    /// The same body under the other method.
    twin: Option<State>,
    /// The state at the start, or at the end of the last drag. Drift is measured from it.
    reference: State,
    /// The trail of the tip of the middle axis.
    trail: Trail,
    mouse: MouseSpring,
}

impl Scene for Spin {
    type Rules = Rules;
    type Params = Params;
    type Document = Solid;

    const ABOUT: About = About::new(
        "spin",
        "A free body",
        "Spun about its middle axis, it flips end over end again and again, while its angular momentum L stays put.",
    )
    .files("a closed mesh (.obj)")
    .help(&[("drag the body", "turn it, and let go to set it spinning")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("kinetic", "Kinetic energy (J)"),
        ("e_drift", "Energy drift"),
        ("l_drift", "Momentum drift"),
        ("other_e", "Other's energy drift"),
        ("other_l", "Other's momentum drift"),
        ("w1", "ω, least axis (rad/s)"),
        ("w2", "ω, middle axis (rad/s)"),
        ("w3", "ω, greatest axis (rad/s)"),
        ("lx", "Angular momentum x (kg·m²/s)"),
        ("ly", "Angular momentum y (kg·m²/s)"),
        ("lz", "Angular momentum z (kg·m²/s)"),
        ("qx", "Rotation qx"),
        ("qy", "Rotation qy"),
        ("qz", "Rotation qz"),
        ("qw", "Rotation qw"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        Camera::orbit([0.0, 0.0, 0.0], 4.8 * cx.document.half_diagonal()).seen_from(52.0, 18.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let rigid_body = cx.document.with_mass(&cx.rules, 1.0, 1.0)?;
        let mut state = State::at_rest(Vector3::zeros(), UnitQuaternion::identity());
        state.angular_momentum = rigid_body.body.inertia * Vector3::new(cx.params.wx, cx.params.wy, cx.params.wz);
        let twin = cx.params.compare.then_some(state);
        Ok(Self { rigid_body, state, twin, reference: state, trail: Trail::new(400), mouse: MouseSpring::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let next = self.advance(cx, self.state, cx.params.method)?;
        if let Some(twin) = self.twin {
            self.twin = Some(self.advance(cx, twin, cx.params.method.other())?);
        }
        self.state = next;
        if self.mouse.is_holding() {
            self.reference = next;
            if let Some(twin) = &mut self.twin {
                *twin = next;
            }
        }
        self.trail.push(self.axis_tip(&self.state));
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (state, BodyWithMass { body, radius, .. }) = (&self.state, &self.rigid_body);
        draw_ground(cx, canvas);
        figure::draw_body(&cx.document, &self.rigid_body, state, canvas);
        canvas.tube(state.position, self.axis_tip(state), 0.012 * radius, Color::ORANGE);
        canvas.ball(self.axis_tip(state), 0.035 * radius, Color::ORANGE);
        canvas.trail(&self.trail, Color::ORANGE);
        if let Some(twin) = &self.twin {
            figure::draw_edges(&cx.document, &self.rigid_body.vertices(&cx.document), twin, Color::GREEN, 3.0, canvas);
            canvas.ball(self.axis_tip(twin), 0.03 * radius, Color::GREEN);
            canvas.label(
                self.axis_tip(twin),
                cx.params.method.other().solver(0.0, 0.0).rule(),
                Color::GREEN,
                Align::Below,
            );
        }
        let omega = Mechanics::of(body, state).angular_velocity(state);
        for (name, vector, length, color) in
            [("L", state.angular_momentum, 1.5, Color::INK), ("ω", omega, 1.25, Color::YELLOW)]
        {
            if let Some(direction) = vector.try_normalize(0.0) {
                figure::named_arrow(canvas, state.position, direction * length * *radius, *radius, name, color);
            }
        }
        self.mouse.draw(state, canvas);
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        let (state, body) = (&self.state, &self.rigid_body.body);
        let own_omega = state.orientation.inverse() * Mechanics::of(body, state).angular_velocity(state);
        out.add_all("qx qy qz qw", &state.orientation.coords);
        out.add("kinetic", self.kinetic_energy(state));
        out.add_all("lx ly lz", &state.angular_momentum);
        out.add_all("w1 w2 w3", &body.principal_axes().map(|(_, axis)| own_omega.dot(&axis)));
        out.add_all("e_drift l_drift", &self.drift(state));
        if let Some(twin) = &self.twin {
            out.add_all("other_e other_l", &self.drift(twin));
        }
    }

    fn plots(cx: &Context<Self>) -> Vec<Plot> {
        let drifts = ["e_drift", "l_drift", "other_e", "other_l"];
        vec![
            Plot::over_time("ω about each axis (rad/s)", &["w1", "w2", "w3"]),
            Plot::over_time("Relative drift", &drifts[..if cx.params.compare { 4 } else { 2 }]),
        ]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.mouse.pointer(&self.state, pointer)
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.notes.iter().for_each(|note| panel.text(note));
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(figure::mesh(&cx.document, &self.rigid_body, &self.state))
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        figure::ghost(&self.state)
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        draw_ground(cx, canvas);
        figure::draw_ghost(ghost, &cx.document, canvas);
    }
}

impl Spin {
    fn advance(&self, cx: &Context<Self>, mut state: State, method: Method) -> Result<State> {
        let (Params { beta, gamma, dt, .. }, body) = (cx.params.clone(), &self.rigid_body.body);
        let flight_from = |state: &State| {
            // The centre is held in place, so only the mouse's torque counts.
            let load = Load { force: Vector3::zeros(), ..self.mouse.load(&self.rigid_body, state, dt) };
            Flight { rules: &cx.rules, body, solver: method.solver(beta, gamma), load }
        };
        let is_whole = flight_from(&state).turn(&state, dt) <= MAX_WHOLE_TURN;
        let mut left = dt;
        for _ in 0..MAX_SUBSTEPS {
            let flight = flight_from(&state);
            let span = if is_whole { left } else { flight.substep(&state, left) };
            state = flight.advance(state, cx.time - left, span)?;
            left -= span;
            if left <= 0.0 {
                return Ok(state);
            }
        }
        Err(too_fast(body, &state))
    }

    fn axis_tip(&self, state: &State) -> Vector3<f64> {
        state.place(self.rigid_body.body.principal_axes()[1].1 * AXIS_LENGTH * self.rigid_body.radius)
    }

    fn kinetic_energy(&self, state: &State) -> f64 {
        Mechanics::of(&self.rigid_body.body, state).kinetic_energy(state)
    }

    /// The changes in the energy and in the angular momentum, each as a share of what it was.
    fn drift(&self, state: &State) -> [f64; 2] {
        let (energy, momentum) = (self.kinetic_energy(&self.reference), self.reference.angular_momentum);
        [(self.kinetic_energy(state) - energy, energy), ((state.angular_momentum - momentum).norm(), momentum.norm())]
            .map(|(change, whole)| if whole > 0.0 { change / whole } else { 0.0 })
    }
}

/// The ground is there only to take a shadow.
fn draw_ground(cx: &Context<Spin>, canvas: &mut Canvas) {
    let radius = cx.document.half_diagonal();
    canvas.ground(-1.4 * radius, tick_spacing(0.3 * radius));
}
