//! A mass on a spring from the origin.

use authoring::prelude::*;

use super::swing::{self, Swing};
use crate::pendulum::Chain;
use crate::{Link, Pendulum, Rules};

authoring::params! {
    pub struct Params {
        /// Where the bob starts (m).
        Restart x: f64 = 4.0, -20.0..=20.0;
        /// Where the bob starts (m).
        Restart y: f64 = -2.0, -20.0..=20.0;
        /// Of a bob (kg).
        Live mass: f64 = 1.0, 0.01..=100.0;
        /// Of a spring (N/m).
        Live stiffness: f64 = 20.0, 0.0..=1000.0;
        /// Of a spring (m).
        Live rest_length: f64 = 1.0, 0.0..=10.0;
        /// Downward (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-6..=0.5;
    }
}

impl Params {
    fn pendulum(&self) -> Pendulum {
        Chain::new(|| Link { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length }, self.gravity)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SinglePendulum(Swing);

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
        Swing::at_rest(&cx.params.pendulum(), &[Vector2::new(cx.params.x, cx.params.y)]).map(Self)
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.0.step(&cx.params.pendulum(), &cx.rules, cx.params.dt);
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let bob = &self.0.bobs[0];
        out.add_all("x y px py", bob.position.iter().chain(&bob.momentum));
        self.0.energies(&cx.params.pendulum(), out);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![swing::energy_plot(), Plot::phase("Phase space", "x", "px")]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.0.pointer(&cx.params.pendulum(), pointer)
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.0.ghost()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        swing::draw_ghost(ghost, canvas);
    }
}
