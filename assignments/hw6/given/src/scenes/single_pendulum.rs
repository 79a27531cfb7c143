//! A mass on a spring from the origin.
//!
//! The window calls `start` once, and then `step` and `draw` for each frame. Your rule is called from `step`.

use authoring::prelude::*;

use super::swing::{self, Swing};

use crate::{Pendulum, Rules};

authoring::params! {
    pub struct Params {
        /// The x at which the bob starts (m).
        Restart x: f64 = 4.0, -20.0..=20.0;
        /// The y at which the bob starts (m).
        Restart y: f64 = -2.0, -20.0..=20.0;
        /// The mass of the bob (kg).
        Live mass: f64 = 1.0, 0.01..=100.0;
        /// The stiffness of the spring (N/m).
        Live stiffness: f64 = 20.0, 0.0..=1000.0;
        /// The rest length of the spring (m).
        Live rest_length: f64 = 1.0, 0.0..=10.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-6..=0.5;
    }
}

impl Params {
    fn pendulum(&self) -> Pendulum {
        Pendulum { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length, gravity: self.gravity }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SinglePendulum {
    /// The bob, its trail and the mouse. The double pendulum uses the same type, with two bobs.
    swing: Swing,
}

impl Scene for SinglePendulum {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "single-pendulum",
        "Single spring pendulum",
        "Kinetic and potential energy trade places, while their total wobbles and never drifts.",
    )
    .help(swing::HELP);

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, -0.5], 11.5)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let position = Vector2::new(cx.params.x, cx.params.y);
        let swing = Swing::at_rest(&cx.params.pendulum(), &[position])?;
        Ok(Self { swing })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let pendulum = cx.params.pendulum();
        let bob = cx.rules.single_pendulum(self.swing.bobs[0], &pendulum, cx.params.dt);
        self.swing.move_to(&pendulum, &[bob]);
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        self.swing.draw(canvas);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let bob = &self.swing.bobs[0];
        out.add_all("x y", &bob.position);
        out.add_all("px py", &bob.momentum);
        self.swing.energies(&cx.params.pendulum(), out);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![swing::energy_plot(), Plot::phase("Phase space", "x", "px")]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.swing.pointer(&cx.params.pendulum(), pointer)
    }

    // The ghost is a faint recording of the solution's run, to compare yours with.
    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.swing.ghost()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        swing::draw_ghost(ghost, canvas);
    }
}
