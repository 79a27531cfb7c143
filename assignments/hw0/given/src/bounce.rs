//! A ball that hops through a field of cones. Every flight is in closed form, so nothing is integrated.

use std::f64::consts::PI;

use authoring::prelude::*;

use crate::{Hop, Rules, ball};

const START: Vector3<f64> = Vector3::new(-5.0, 0.0, 0.0);
const CONES: [Vector3<f64>; 6] = [
    Vector3::new(-4.0, 0.0, 2.6),
    Vector3::new(-2.2, 0.0, -2.8),
    Vector3::new(0.2, 0.0, 2.4),
    Vector3::new(2.2, 0.0, -2.6),
    Vector3::new(3.8, 0.0, 2.2),
    Vector3::new(5.6, 0.0, -1.8),
];
/// The ball stops rather than make a lower hop than this (m).
const MIN_HEIGHT: f64 = 0.01;
/// How long the first landing lasts (s). A real one is too brief to see.
const CONTACT_TIME: f64 = 0.2;
/// The straight pieces in which a hop is drawn and measured.
const PIECES: usize = 40;
/// How many finished hops stay in view.
const MAX_SHOWN_HOPS: usize = 40;

authoring::params! {
    pub struct Params {
        /// The height of the first hop (m).
        Restart height as "First height": f64 = 4.5, 0.1..=10.0;
        /// The length of the first hop along the ground (m).
        Restart length as "First length": f64 = 3.0, 0.1..=10.0;
        /// The share of its vertical speed that the ball keeps at a bounce.
        Live restitution: f64 = 0.72, 0.0..=1.0;
        /// The acceleration of gravity (m/s²).
        Restart gravity: f64 = 9.8, 0.5..=50.0;
        /// The share of its height that the ball loses at the first landing.
        View softness: f64 = 0.5, 0.0..=0.9;
        /// The time between frames (s).
        Live dt: f64 = 0.01, 0.001..=0.05;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Bounce {
    hop: Hop,
    /// The time since `hop` began (s).
    clock: f64,
    /// The ball's lowest point.
    foot: Vector3<f64>,
    /// How far `hop` has gone, from 0 to 1.
    flown: f64,
    /// How far the landing after it has gone, from 0 to 1.
    landed: f64,
    is_at_rest: bool,
    finished: Vec<Hop>,
    hops: u32,
}

impl Bounce {
    fn thrown(end: Vector3<f64>, params: &Params) -> Self {
        let hop = Hop { start: START, end, height: params.height };
        Self { hop, clock: 0.0, foot: START, flown: 0.0, landed: 0.0, is_at_rest: false, finished: Vec::new(), hops: 1 }
    }

    /// Draws a hop as far as `flown`. A whole one that is tall enough has its length written over it.
    fn draw_hop(hop: Hop, flown: f64, cx: &Context<Self>, canvas: &mut Canvas) {
        let path = |u: f64| ball::centre(cx.rules.arc(hop, u));
        canvas.polyline((0..=PIECES).map(|corner| path(flown * corner as f64 / PIECES as f64)), ball::COLOR, 3.5);
        let length = authoring::attempt(|| cx.rules.path_length(&path, PIECES));
        if flown == 1.0
            && hop.height > ball::RADIUS
            && let Some(length) = length
        {
            canvas.label(path(0.5), format!("{length:.2} m"), Color::INK, Align::Above);
        }
    }

    fn draw_cones(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let nearest = authoring::attempt(|| cx.rules.nearest_cone(self.foot, self.hop.end - self.hop.start, &CONES));
        for (index, base) in CONES.into_iter().enumerate() {
            let (tip, is_nearest) = (base + 0.7 * Vector3::y(), nearest == Some(Some(index)));
            canvas.cone(base, tip, 0.25, if is_nearest { Color::ORANGE } else { Color::MUTED });
            if is_nearest {
                canvas.line(ball::centre(self.foot), tip, Color::ORANGE, 2.5);
            }
        }
    }
}

/// The speed of a hop's landing, as a share of the first one's. Gentler landings are shorter and shallower.
fn relative_impact_speed(hop: Hop, params: &Params) -> f64 {
    (hop.height / params.height).clamp(1e-4, 1.0).sqrt()
}

impl Scene for Bounce {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About =
        About::new("bounce", "A bouncing ball", "Each hop is a parabola, lower and shorter than the one before.")
            .help(&[("double click", "throw the ball again, to land there")]);

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("y", "Height (m)"), ("x", "Position x (m)"), ("z", "Position z (m)"), ("hops", "Hops")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.3, 1.9, 0.0], 17.0).seen_from(0.0, 20.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self::thrown(START + cx.params.length * Vector3::x(), &cx.params))
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.clock += cx.params.dt;
        // The last hops can be shorter than a frame. The bound is for a rule that never lets the ball stop.
        for _ in 0..MAX_SHOWN_HOPS {
            let flight = cx.rules.hang_time(self.hop.height, cx.params.gravity);
            ensure!(flight > 0.0, "`hang-time` says that a hop {} m high takes {flight} s", self.hop.height);
            let contact_time = CONTACT_TIME * relative_impact_speed(self.hop, &cx.params);
            self.flown = (self.clock / flight).min(1.0);
            self.landed = ((self.clock - flight) / contact_time).clamp(0.0, 1.0);
            if self.landed < 1.0 || self.is_at_rest {
                break;
            }
            let Some(next) = cx.rules.next_hop(self.hop, cx.params.restitution, MIN_HEIGHT) else {
                self.is_at_rest = true;
                break;
            };
            self.finished.push(std::mem::replace(&mut self.hop, next));
            self.clock -= flight + contact_time;
            self.hops += 1;
        }
        self.finished.drain(..self.finished.len().saturating_sub(MAX_SHOWN_HOPS));
        self.foot = cx.rules.arc(self.hop, self.flown);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let squashed = |hop: Hop, depth: f64| 1.0 - cx.params.softness * relative_impact_speed(hop, &cx.params) * depth;
        canvas.ground(0.0, 1.0);
        self.draw_cones(cx, canvas);
        ball::draw(canvas, &cx.rules, self.foot, squashed(self.hop, (PI * self.landed).sin()));
        for &hop in &self.finished {
            Self::draw_hop(hop, 1.0, cx, canvas);
            if hop.height > ball::RADIUS {
                canvas.faded(0.3, |canvas| ball::draw(canvas, &cx.rules, hop.end, squashed(hop, 1.0)));
            }
        }
        if self.flown > 0.0 {
            Self::draw_hop(self.hop, self.flown, cx, canvas);
        }
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let is_throw = pointer.phase == Phase::DoublePress && pointer.button == Button::Left;
        if !is_throw {
            return false;
        }
        let Some(distance) = pointer.ray.hit_plane(Vector3::zeros(), Vector3::y()) else { return false };
        let target = pointer.ray.at(distance);
        *self = Self::thrown(Vector3::new(target.x, 0.0, target.z), &cx.params);
        true
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        out.add_all("x y z", &self.foot);
        out.add("hops", self.hops.into());
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Height (m)", &["y"])]
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.foot.as_slice().to_vec()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.ball(ball::centre(Vector3::from_column_slice(ghost)), ball::RADIUS, ball::COLOR);
    }
}
