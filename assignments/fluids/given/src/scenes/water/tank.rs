//! Water in a tank: still, sloshing or shaken.

use std::f64::consts::{PI, TAU};

use authoring::prelude::*;
use authoring::{Grip, MouseDrag};

use super::look::{self, Scales, View};
use super::{SPEED, TOTAL, VOLUME};
use crate::Rules;
use crate::pressure::{Method, Solver};
use crate::scenes::ITERATIONS;
use crate::water::{self, Settings, Transfers, Water};

/// The tank follows the mouse as a critically damped spring of this frequency (1/s), within an acceleration (m/s²).
const FOLLOWING: f64 = 9.0;
const MAX_ACCELERATION: f64 = 40.0;

authoring::params! {
    pub struct Params {
        /// The tank's width (m).
        Restart width: f64 = 2.0, 0.2..=10.0;
        /// The water's mean depth (m).
        Restart depth: f64 = 0.5, 0.05..=3.0;
        /// The slope of the surface at the start (degrees).
        Restart tilt: f64 = 6.0, -45.0..=45.0;
        /// The number of cells along a square that would hold the water.
        Restart cells: usize = 32, 12..=128;
        /// How the water is drawn.
        View view: View = View::Surface;
        /// The share of FLIP in the blend. The rest is PIC.
        Live flip as "Share of FLIP": f64 = 0.96, 0.0..=1.0;
        /// How velocity passes to the grid and back. APIC is extra credit.
        Live transfers: Transfers = Transfers::Blend;
        /// Move crowded particles apart.
        Live keep_volume: bool = true;
        /// How far a scripted shake moves the tank to each side (m).
        Live shake: f64 = 0.0, 0.0..=2.0;
        /// The period of that shake (s).
        Live shake_period: f64 = 2.0, 0.2..=10.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// How the pressure is found: by the given solver, or by one of yours.
        Live solver: Method = Method::Multigrid;
        /// How many sweeps or steps your solver may take.
        Live max_iterations: usize = 40, 1..=2000;
        /// The time step. Fast water takes it in parts (s).
        Live dt: f64 = 0.02, 1e-4..=0.05;
    }
}

/// The water is simulated as the tank sees it, so shaking only changes the direction and strength of gravity.
#[derive(Serialize, Deserialize)]
pub struct Tank {
    water: Water,
    /// Where the middle of the floor is (m), and how it moves (m/s).
    position: Vector2<f64>,
    velocity: Vector2<f64>,
    /// The water's centre of mass at the start, from the middle (m).
    first_centre: f64,
    /// This holds the way from the cursor to the middle of the floor.
    drag: MouseDrag<Vector2<f64>>,
}

impl Tank {
    fn corner(&self) -> Vector2<f64> {
        self.position - Vector2::x() * self.water.size().x / 2.0
    }
}

/// The height of the surface at a distance from the left wall. A steep one meets the floor, and leaves part of it dry.
fn surface(&Params { width, depth, tilt, .. }: &Params) -> impl Fn(f64) -> f64 {
    let slope = tilt.to_radians().tan();
    let half_rise = slope.abs() * width / 2.0;
    let middle = if half_rise <= depth { depth } else { 2.0 * (depth * half_rise).sqrt() - half_rise };
    move |x| (middle + slope * (x - width / 2.0)).max(0.0)
}

/// The height of the tank, with room for waves (m).
fn height(params: &Params) -> f64 {
    let surface = surface(params);
    (params.depth + 0.35 * params.width).max(1.25 * surface(0.0).max(surface(params.width)))
}

fn centre_x(water: &Water) -> f64 {
    let sum: f64 = water.particles.iter().map(|particle| particle.position.x).sum();
    sum / water.particles.len() as f64 - water.dx() - water.size().x / 2.0
}

impl Scene for Tank {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About =
        About::new("tank", "Tank", "Water sloshes with the period that the theory of small waves gives.")
            .help(&[("drag the tank", "shake it")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("centre_x", "Centre of mass (m)"),
        ("period", "Period in theory (s)"),
        ("floor_pressure", "Pressure on the floor (Pa)"),
        SPEED,
        VOLUME,
        TOTAL,
        ITERATIONS,
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let height = height(&cx.params);
        Camera::flat([0.04 * cx.params.width, height / 2.0], 1.3 * height.max(cx.params.width))
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { width, depth, cells, .. } = cx.params;
        // Water that is long and thin still needs a few cells across it.
        let side = (width * depth).sqrt().min(4.0 * depth.min(width));
        let columns = (cells as f64 * width / side).round().min(16.0 * cells as f64);
        let dx = width / columns;
        let inner = [columns as usize, (height(&cx.params) / dx).ceil() as usize];
        let water = Water::new(water::seed(width, surface(&cx.params), 0.0, dx), width * depth, inner, dx, None);
        let (position, velocity, drag) = Default::default();
        Ok(Self { first_centre: centre_x(&water), water, position, velocity, drag })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Params { gravity, transfers, flip, keep_volume, solver, max_iterations, dt, .. } = cx.params;
        let scripted = Vector2::x() * cx.params.shake * (TAU * cx.time / cx.params.shake_period).sin();
        let target = self.drag.grip().map_or(scripted, |grip| grip.target.xy() + grip.held);
        let pull = FOLLOWING * (FOLLOWING * (target - self.position) - 2.0 * self.velocity);
        let own = pull.cap_magnitude(MAX_ACCELERATION);
        self.velocity += own * dt;
        self.position += self.velocity * dt;

        let (acceleration, solver) = (-gravity * Vector2::y() - own, Solver { method: solver, max_iterations });
        self.water.step(&cx.rules, &Settings { acceleration, transfers, flip, keep_volume, solver, dt })
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (Params { depth, gravity, view, .. }, corner, size) = (&cx.params, self.corner(), self.water.size());
        canvas.pickable(0, |canvas| canvas.rectangle(corner, corner + size, look::INSIDE));
        look::draw(canvas, &self.water, corner, *view, Scales { gravity: *gravity, depth: *depth, fastest: 0.3 });
        let level = corner + Vector2::y() * *depth;
        canvas.line(level, level + Vector2::x() * size.x, Color::INK.faded(0.3), 1.0);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let Params { width, depth, gravity, .. } = cx.params;
        let frequency = (gravity * PI / width * (PI * depth / width).tanh()).sqrt();
        out.add("centre_x", centre_x(&self.water));
        out.add("speed", self.water.greatest_speed());
        out.add("floor_pressure", self.water.floor_pressure());
        super::add_readouts(&self.water, gravity, out);
        out.add("theory", self.first_centre * (frequency * cx.time).cos());
        out.add("period", if frequency > 0.0 { TAU / frequency } else { 0.0 });
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Centre of mass (m)", &["centre_x", "theory"]), Plot::over_time(TOTAL.1, &["total"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let position = self.position;
        self.drag.update(pointer, |pick| Some(Grip { held: position - pick.point.xy(), target: pick.point })).is_used()
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        super::ghost_of(&self.water, self.corner())
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        super::draw_ghost(ghost, canvas);
    }
}
