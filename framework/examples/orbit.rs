use framework::prelude::*;

#[derive(Serialize, Deserialize)]
struct Orbit {
    angle: f64,
}

impl Scene for Orbit {
    type Rules = ();
    type Params = ();
    type Document = ();
    const ABOUT: About = About::new("orbit", "Orbit", "A moon on a circle. Drag to turn the view.");

    fn timing(_: &Context<Self>) -> Timing {
        Timing::simulation(0.01)
    }
    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.0; 3], 9.0)
    }
    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self { angle: 0.0 })
    }
    fn step(&mut self, _: &Context<Self>) -> Result<()> {
        self.angle += 0.01;
        Ok(())
    }
    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(-1.5, 1.0);
        canvas.ball([0.0; 3], 1.0, Color::ORANGE);
        canvas.ball([3.0 * self.angle.cos(), 0.0, 3.0 * self.angle.sin()], 0.3, Color::SKY);
    }
}

fn main() -> std::process::ExitCode {
    framework::show::<Orbit>()
}
