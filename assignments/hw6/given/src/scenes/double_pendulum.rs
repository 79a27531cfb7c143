//! A second mass on a second spring.

use authoring::prelude::*;

use super::swing::{self, Setup, Swing};
use crate::{Bob, Link, Rules};

authoring::params! {
    pub struct Params {
        /// The x at which the first bob starts (m).
        Restart x1 as "Bob 1, starting x": f64 = 0.0, -20.0..=20.0;
        /// The y at which the first bob starts (m).
        Restart y1 as "Bob 1, starting y": f64 = -1.0, -20.0..=20.0;
        /// The x at which the second bob starts (m).
        Restart x2 as "Bob 2, starting x": f64 = 4.0, -20.0..=20.0;
        /// The y at which the second bob starts (m).
        Restart y2 as "Bob 2, starting y": f64 = 2.0, -20.0..=20.0;
        /// The mass of each bob (kg).
        Live mass: f64 = 1.0, 0.01..=100.0;
        /// The stiffness of each spring (N/m).
        Live stiffness: f64 = 20.0, 0.0..=1000.0;
        /// The rest length of each spring (m).
        Live rest_length: f64 = 1.0, 0.0..=10.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-6..=0.5;
    }
}

pub type DoublePendulum = Swing<Params>;

impl Setup for Params {
    type Pendulum = crate::DoublePendulum;

    const ABOUT: About = About::new(
        "double-pendulum",
        "Double spring pendulum",
        "The motion is chaotic, and still the total energy stays in a band.",
    )
    .help(swing::HELP);
    const COLUMNS: &'static str = "x1 y1 x2 y2 px1 py1 px2 py2";
    const PHASE: [&'static str; 2] = ["x2", "px2"];

    fn camera() -> Camera {
        Camera::flat([0.0, -2.2], 13.0)
    }

    fn dt(&self) -> f64 {
        self.dt
    }

    fn pendulum(&self) -> crate::DoublePendulum {
        let link = Link { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length };
        crate::DoublePendulum { upper: link, lower: link, gravity: self.gravity }
    }

    fn starting_places(&self) -> Vec<Vector2<f64>> {
        vec![Vector2::new(self.x1, self.y1), Vector2::new(self.x2, self.y2)]
    }

    fn step(&self, rules: &Rules, bobs: &[Bob]) -> Vec<Bob> {
        rules.double_pendulum([bobs[0], bobs[1]], &self.pendulum(), self.dt).into()
    }
}
