//! The first scene.

use authoring::prelude::*;

use crate::Rules;

#[derive(Serialize, Deserialize)]
pub struct Demo {
    position: Vector2<f64>,
}

impl Scene for Demo {
    type Rules = Rules;
    type Params = ();
    type Document = ();

    const ABOUT: About = About::new("demo", "Demo", "A point at rest.");

    fn timing(_: &Context<Self>) -> Timing {
        Timing::simulation(0.02)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, 0.0], 8.0)
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self { position: Vector2::zeros() })
    }

    fn step(&mut self, _: &Context<Self>) -> Result<()> {
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.grid();
        canvas.dot(self.position, 12.0, Color::SKY);
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        vec![self.position.x, self.position.y]
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.dot([ghost[0], ghost[1]], 12.0, Color::SKY);
    }
}
