//! A second mass on a second spring.

use authoring::prelude::*;

use super::swing::{self, Swing};

use crate::{Link, Rules};

authoring::params! {
    pub struct Params {
        /// The x at which the first bob starts (m).
        Restart x1: f64 = 0.0, -20.0..=20.0;
        /// The y at which the first bob starts (m).
        Restart y1: f64 = -1.0, -20.0..=20.0;
        /// The x at which the second bob starts (m).
        Restart x2: f64 = 4.0, -20.0..=20.0;
        /// The y at which the second bob starts (m).
        Restart y2: f64 = 2.0, -20.0..=20.0;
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

impl Params {
    fn pendulum(&self) -> crate::DoublePendulum {
        let link = Link { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length };
        crate::DoublePendulum { upper: link, lower: link, gravity: self.gravity }
    }
}

#[derive(Serialize, Deserialize)]
pub struct DoublePendulum {
    swing: Swing,
}

impl Scene for DoublePendulum {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "double-pendulum",
        "Double spring pendulum",
        "The motion is chaotic, and still the total energy stays in a band.",
    )
    .help(swing::HELP);

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, -2.2], 13.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { x1, y1, x2, y2, .. } = cx.params;
        let swing = Swing::at_rest(&cx.params.pendulum(), &[Vector2::new(x1, y1), Vector2::new(x2, y2)])?;
        Ok(Self { swing })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let pendulum = cx.params.pendulum();
        let bobs = [self.swing.bobs[0], self.swing.bobs[1]];
        self.swing.move_to(&pendulum, &cx.rules.double_pendulum(bobs, &pendulum, cx.params.dt));
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        self.swing.draw(canvas);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add_all("x1 y1 x2 y2", self.swing.bobs.iter().flat_map(|bob| &bob.position));
        out.add_all("px1 py1 px2 py2", self.swing.bobs.iter().flat_map(|bob| &bob.momentum));
        self.swing.energies(&cx.params.pendulum(), out);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![swing::energy_plot(), Plot::phase("Phase space", "x2", "px2")]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.swing.pointer(&cx.params.pendulum(), pointer)
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.swing.ghost()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        swing::draw_ghost(ghost, canvas);
    }
}
