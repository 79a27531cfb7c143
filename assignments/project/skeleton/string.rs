//! An example to change or delete: the wave equation on a string of length 1, which is fixed at both ends.

use given::*;

const SEGMENTS: usize = 100;
const SPACING: f64 = 1.0 / SEGMENTS as f64;

params! {
    pub struct Params {
        /// Where along the string it is plucked (m).
        Restart pluck: f64 = 0.25, 0.05..=0.95;
        /// The speed of a wave (m/s).
        Live wave_speed: f64 = 0.5, 0.1..=1.0;
        /// The share of its speed that the string loses in a second (1/s).
        Live damping: f64 = 0.0, 0.0..=2.0;
    }
}

/// All that changes from one frame to the next.
#[derive(Serialize, Deserialize)]
pub struct PluckedString {
    heights: Vec<f64>,
    speeds: Vec<f64>,
    drag: MouseDrag,
}

impl PluckedString {
    fn point(&self, index: usize) -> Vector2<f64> {
        Vector2::new(index as f64 * SPACING, self.heights[index])
    }

    /// Holds the string still, as a triangle with its corner at `top`.
    fn pull_to(&mut self, top: Vector2<f64>) {
        let (along, height) = (top.x.clamp(0.05, 0.95), top.y.clamp(-0.3, 0.3));
        for index in 0..=SEGMENTS {
            let x = index as f64 * SPACING;
            self.heights[index] = height * (x / along).min((1.0 - x) / (1.0 - along));
            self.speeds[index] = 0.0;
        }
    }
}

impl Scene for PluckedString {
    type Rules = ();
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new("string", "A plucked string", "The corner splits in two, and each half reflects.")
        .help(&[("drag the string", "plucks it")]);
    const READOUTS: &[(&str, &str)] = &[("middle", "Height of the middle (m)")];

    fn timing(_: &Context<Self>) -> Timing {
        // The step is stable as long as a wave crosses at most one segment in it.
        Timing::simulation(SPACING)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.5, 0.0], 1.1)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let zeros = vec![0.0; SEGMENTS + 1];
        let mut string = Self { heights: zeros.clone(), speeds: zeros, drag: MouseDrag::default() };
        string.pull_to(Vector2::new(cx.params.pluck, 0.2));
        Ok(string)
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        if let Some(grip) = self.drag.grip() {
            self.pull_to(grip.target.xy());
            return Ok(());
        }
        let (dt, y) = (Self::timing(cx).dt, &mut self.heights);
        for i in 1..SEGMENTS {
            let curvature = (y[i - 1] - 2.0 * y[i] + y[i + 1]) / SPACING.powi(2);
            self.speeds[i] += dt * (cx.params.wave_speed.powi(2) * curvature - cx.params.damping * self.speeds[i]);
        }
        for (height, speed) in y.iter_mut().zip(&self.speeds) {
            *height += dt * speed;
        }
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.grid();
        canvas.pickable(0, |canvas| canvas.polyline((0..=SEGMENTS).map(|i| self.point(i)), Color::ORANGE, 5.0));
        for end in [0, SEGMENTS] {
            canvas.dot(self.point(end), 14.0, Color::INK);
        }
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        out.add("middle", self.heights[SEGMENTS / 2]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Height of the middle (m)", &["middle"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.drag.update(pointer, |pick| Some(Grip { held: pick.id, target: pick.point })).is_used()
    }
}
