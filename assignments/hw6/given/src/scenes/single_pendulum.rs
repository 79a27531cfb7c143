//! A mass on a spring from the origin.
//!
//! `rules.single_pendulum`, at the end of this file, is the `step` that you write. The drawing and dragging are in
//! `swing.rs`, which the double pendulum shares.

use authoring::prelude::*;

use super::swing::{self, Setup, Swing};
use crate::{Bob, Pendulum, Rules};

// These are the panel's sliders, each with its default and range, and with its label after `as`. A change to a `Restart`
// one starts the run again, and a `Live` one acts at once.
authoring::params! {
    pub struct Params {
        /// The x at which the bob starts (m).
        Restart x as "Starting x": f64 = 4.0, -20.0..=20.0;
        /// The y at which the bob starts (m).
        Restart y as "Starting y": f64 = -2.0, -20.0..=20.0;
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

/// `Swing` is the scene. It asks its `Setup` for all that is particular to one kind of pendulum.
pub type SinglePendulum = Swing<Params>;

impl Setup for Params {
    type Pendulum = Pendulum;

    const ABOUT: About = About::new(
        "single-pendulum",
        "Single spring pendulum",
        "Kinetic and potential energy trade places, while their total wobbles and never drifts.",
    )
    .help(swing::HELP);
    /// The columns that `trace` prints for the bob.
    const COLUMNS: &'static str = "x y px py";
    /// The two of them that the plot of phase space shows.
    const PHASE: [&'static str; 2] = ["x", "px"];

    fn camera() -> Camera {
        let (centre, height) = ([0.0, -0.5], 11.5);
        Camera::flat(centre, height)
    }

    fn dt(&self) -> f64 {
        self.dt
    }

    fn pendulum(&self) -> Pendulum {
        Pendulum { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length, gravity: self.gravity }
    }

    fn starting_places(&self) -> Vec<Vector2<f64>> {
        vec![Vector2::new(self.x, self.y)]
    }

    fn step(&self, rules: &Rules, bobs: &[Bob]) -> Vec<Bob> {
        vec![rules.single_pendulum(bobs[0], &self.pendulum(), self.dt)]
    }
}
