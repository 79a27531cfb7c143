//! Three balls dropped from a tower: one exactly, and one by each integrator.

use authoring::prelude::*;
use particles::{Element, System};

use super::{Method, falling, tower};
use crate::Rules;

/// Each ball's name and colour, from left to right.
const BALLS: [(&str, Color); 3] = [("exact", Color::hex(0xe8442c)), ("Euler", Color::BLUE), ("midpoint", Color::SKY)];
/// How many flashes of the strobe light a fall takes.
const FLASHES_PER_FALL: usize = 8;
const MAX_FLASHES: usize = 24;

authoring::params! {
    pub struct Params {
        /// The height of the drop (m).
        Restart height: f64 = 80.0, 0.1..=1000.0;
        /// The mass of each ball (kg). It should make no difference.
        Restart mass: f64 = 5.0, 0.01..=1000.0;
        /// The acceleration of gravity (m/s²).
        Restart gravity: f64 = 9.8, 0.0..=50.0;
        /// The time step (s).
        Restart dt: f64 = 0.1, 1e-5..=1.0;
    }
}

impl Params {
    /// The exact time of the fall, which is infinite without gravity.
    fn landing_time(&self) -> f64 {
        (2.0 * self.height / self.gravity).sqrt()
    }

    /// Where a ball is drawn when its underside is at `y`.
    fn place(&self, ball: usize, y: f64) -> Vector3<f64> {
        Vector3::new((0.05 + 0.2 * ball as f64) * self.height, y + self.radius(), 0.0)
    }

    fn radius(&self) -> f64 {
        self.height / 48.0
    }
}

/// A simulated ball, whose clock stops when it lands.
#[derive(Clone, Serialize, Deserialize)]
struct Ball(System);

impl Ball {
    fn height(&self) -> f64 {
        self.0.elements[0].state.position.y
    }

    fn after(&self, cx: &Context<Galileo>, method: Method, dt: f64) -> Self {
        let mut next = self.clone();
        falling(&cx.rules, method, cx.params.gravity, dt).run(&mut next.0);
        next
    }

    fn step(&mut self, cx: &Context<Galileo>, method: Method) {
        if self.height() <= 0.0 {
            return;
        }
        let mut next = self.after(cx, method, cx.params.dt);
        if next.height() < 0.0 {
            // Bisection finds the shorter step that ends on the ground, so the time is the method's own.
            let (mut short, mut long) = (0.0, cx.params.dt);
            for _ in 0..50 {
                let middle = (short + long) / 2.0;
                if self.after(cx, method, middle).height() > 0.0 {
                    short = middle;
                } else {
                    long = middle;
                }
            }
            next = self.after(cx, method, long);
            next.0.elements[0].state.position.y = 0.0;
        }
        *self = next;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Galileo {
    euler: Ball,
    midpoint: Ball,
    /// The three heights at each flash of the strobe.
    flashes: Vec<[f64; 3]>,
}

impl Galileo {
    fn heights(&self, cx: &Context<Self>) -> [f64; 3] {
        let exact = cx.params.height - cx.params.gravity * cx.time * cx.time / 2.0;
        [exact.max(0.0), self.euler.height(), self.midpoint.height()]
    }

    fn stopwatches(&self, cx: &Context<Self>) -> [f64; 3] {
        [cx.time.min(cx.params.landing_time()), self.euler.0.time, self.midpoint.0.time]
    }
}

impl Scene for Galileo {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "galileo",
        "Galileo's tower",
        "The red ball falls exactly. Midpoint keeps level with it, while Euler lags more at every step.",
    );

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("error_euler", "Euler's error (m)"),
        ("error_midpoint", "Midpoint's error (m)"),
        ("y_exact", "Exact height (m)"),
        ("t_exact", "Exact time (s)"),
        ("t_euler", "Euler's time (s)"),
        ("t_midpoint", "Midpoint's time (s)"),
        ("y_euler", "Euler's height (m)"),
        ("y_midpoint", "Midpoint's height (m)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        Camera::orbit(Vector3::new(0.09, 0.52, 0.0) * cx.params.height, 1.94 * cx.params.height).seen_from(0.0, 6.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let at_rest = Element::new(Vector3::y() * cx.params.height, Vector3::zeros(), ());
        let ball = Ball(System::new([at_rest.with_mass(cx.params.mass)]));
        Ok(Self { euler: ball.clone(), midpoint: ball, flashes: Vec::new() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.euler.step(cx, Method::Euler);
        self.midpoint.step(cx, Method::Midpoint);
        let interval = (cx.params.landing_time() / cx.params.dt / FLASHES_PER_FALL as f64).round().max(1.0) as u64;
        if cx.frame.is_multiple_of(interval) && self.flashes.len() < MAX_FLASHES && self.heights(cx)[0] > 0.0 {
            self.flashes.push(self.heights(cx));
        }
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (params, heights, times) = (&cx.params, self.heights(cx), self.stopwatches(cx));
        tower::draw(canvas, params.height);
        for (opacity, heights) in self.flashes.iter().map(|flash| (0.4, flash)).chain([(1.0, &heights)]) {
            canvas.faded(opacity, |canvas| {
                canvas.line(params.place(0, heights[0]), params.place(2, heights[0]), BALLS[0].1, 1.5);
                draw_balls(heights, params, canvas);
            });
        }
        for (ball, (name, color)) in BALLS.into_iter().enumerate() {
            // In a narrow view the middle labels take lines of their own.
            let pixel = canvas.pixel_at(Vector3::zeros());
            let is_narrow = params.place(1, 0.0).x - params.place(0, 0.0).x < 85.0 * pixel;
            let aside = if ball == 1 && is_narrow { 22.0 * pixel } else { 0.0 };
            canvas.label(params.place(ball, 1.03 * params.height + aside), name, color, Align::Above);
            let color = if heights[ball] <= 0.0 { Color::INK } else { Color::MUTED };
            let below = params.place(ball, -2.0 * params.radius() - aside);
            canvas.label(below, format!("{:.4} s", times[ball]), color, Align::Below);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let heights @ [exact, euler, midpoint] = self.heights(cx);
        out.add_all("y_exact y_euler y_midpoint", &heights);
        out.add_all("error_euler error_midpoint", &[euler - exact, midpoint - exact]);
        out.add_all("t_exact t_euler t_midpoint", &self.stopwatches(cx));
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Error in height (m)", &["error_midpoint", "error_euler"])]
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        self.heights(cx).into()
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        draw_balls(ghost, &cx.params, canvas);
    }
}

fn draw_balls(heights: &[f64], params: &Params, canvas: &mut Canvas) {
    for (ball, (&y, (_, color))) in heights.iter().zip(BALLS).enumerate() {
        canvas.ball(params.place(ball, y), params.radius(), color);
    }
}
