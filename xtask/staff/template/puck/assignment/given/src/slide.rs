//! A puck that slides to rest.

use authoring::prelude::*;

use crate::{Puck, Rules};

const START: Vector2<f64> = Vector2::new(-3.0, -1.5);
const RADIUS: f64 = 0.25;

authoring::params! {
    pub struct Params {
        /// Starting speed (m/s).
        Restart speed: f64 = 5.0, 0.0..=20.0;
        /// The rate at which speed is lost (1/s).
        Live drag: f64 = 0.8, 0.01..=10.0;
        /// Time step (s).
        Live dt: f64 = 0.02, 0.001..=1.0;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Slide {
    puck: Puck,
    trail: Trail,
}

impl Scene for Slide {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new("slide", "Slide", "The puck stops at the same place whatever the time step.")
        .help(&[("click", "flick the puck towards the cursor")]);

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, 0.0], 8.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let velocity = cx.params.speed * Vector2::new(0.8, 0.6);
        Ok(Self { puck: Puck { position: START, velocity }, trail: Trail::new(400) })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.trail.push(self.puck.position);
        self.puck = cx.rules.glide(self.puck, cx.params.drag, cx.params.dt);
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.grid();
        canvas.trail(&self.trail, Color::SKY);
        canvas.arrow(self.puck.position, 0.5 * self.puck.velocity, Color::ORANGE);
        canvas.ball(self.puck.position, RADIUS, Color::SKY);
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let is_click = pointer.phase == Phase::Press && pointer.button == Button::Left;
        if is_click {
            self.puck.velocity = cx.params.drag * (pointer.flat() - self.puck.position);
        }
        is_click
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        out.add_all("x y", &self.puck.position);
        out.add("speed", self.puck.velocity.norm());
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Speed (m/s)", &["speed"])]
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.puck.position.as_slice().to_vec()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.ball([ghost[0], ghost[1]], RADIUS, Color::SKY);
    }
}
