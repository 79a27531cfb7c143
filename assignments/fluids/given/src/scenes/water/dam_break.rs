//! A column of water collapses, beside a classic experiment.

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};

use super::look::{self, Scales, View};
use super::{SPEED, TOTAL, VOLUME, experiment};
use crate::Rules;
use crate::obstacle::Obstacle;
use crate::pressure::{Method, Solver};
use crate::scenes::ITERATIONS;
use crate::water::{self, SURFACE, Settings, Transfers, Water};

/// The tank's length and height, in widths of the column.
const LENGTH: usize = 6;
const HEIGHT: f64 = 3.5;
/// The height at which the front is measured, in the same widths. Beneath it, a film runs on ahead.
const FRONT_HEIGHT: f64 = 0.04;

authoring::params! {
    pub struct Params {
        /// The column's width. It is twice as high, and the tank is six times as long (m).
        Restart width: f64 = 0.5, 0.05..=5.0;
        /// The number of cells across the column.
        Restart cells: usize = 28, 6..=96;
        /// The obstacle's radius, in widths of the column. At 0 there is none.
        Restart radius as "Obstacle's radius": f64 = 0.2, 0.0..=0.4;
        /// How the water is drawn.
        View view: View = View::Surface;
        /// Draw the front against the experiment's.
        View chart: bool = true;
        /// The share of FLIP in the blend. The rest is PIC.
        Live flip as "Share of FLIP": f64 = 0.96, 0.0..=1.0;
        /// How velocity passes to the grid and back. APIC is extra credit.
        Live transfers: Transfers = Transfers::Blend;
        /// Move crowded particles apart.
        Live keep_volume: bool = true;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// How the pressure is found: by the given solver, or by one of yours.
        Live solver: Method = Method::Multigrid;
        /// How many sweeps or steps your solver may take.
        Live max_iterations: usize = 40, 1..=2000;
        /// The time step. Fast water takes it in parts (s).
        Live dt: f64 = 0.01, 1e-4..=0.05;
    }
}

#[derive(Serialize, Deserialize)]
pub struct DamBreak {
    water: Water,
    /// The front so far, in the experiment's units.
    history: Vec<[f64; 2]>,
    /// This holds the way from the cursor to the obstacle's centre.
    drag: MouseDrag<Vector2<f64>>,
}

impl DamBreak {
    /// How far from the back wall the water reaches, just above the floor (m). Flying drops do not count.
    fn front(&self) -> f64 {
        let shares = &self.water.fill.shares;
        let last = shares.columns - 2;
        // This is the height as a row's number, so that it is the same on any grid.
        let row = (0.5 + FRONT_HEIGHT * (last / LENGTH) as f64).max(1.0);
        let share = |i| shares[(i, row as usize)] * (1.0 - row.fract()) + shares[(i, row as usize + 1)] * row.fract();
        let Some(wet) = (1..=last).rfind(|&i| share(i) > SURFACE) else { return 0.0 };
        let beyond = if wet == last { 0.5 } else { (share(wet) - SURFACE) / (share(wet) - share(wet + 1)) };
        (wet as f64 - 0.5 + beyond) * shares.dx
    }

    fn scaled_time(cx: &Context<Self>) -> f64 {
        cx.time * (2.0 * cx.params.gravity / cx.params.width).sqrt()
    }
}

impl Scene for DamBreak {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "dam-break",
        "Dam break",
        "The front runs a little ahead of the experiment's, then climbs the far wall and breaks.",
    )
    .help(&[("drag the obstacle", "plough through the water")]);

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("front", "Front (m)"), ("experiment", "Experiment's front (m)"), VOLUME, SPEED, TOTAL, ITERATIONS];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).at_pace(0.5)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let width = cx.params.width;
        Camera::flat([3.0 * width, 2.55 * width], 5.9 * width)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { width, cells, radius, .. } = cx.params;
        let (inner, dx) = ([LENGTH * cells, (HEIGHT * cells as f64) as usize], width / cells as f64);
        // The obstacle stands on the floor, beyond the stretch that the experiment measured.
        let centre = width * Vector2::new(4.95 + radius, 0.0);
        let obstacle = Obstacle::new(centre.add_scalar(dx), radius * width, inner.map(|count| count + 2), dx);
        let particles = water::seed(width, |_| 2.0 * width, 0.48, dx);
        let water = Water::new(particles, 2.0 * width * width, inner, dx, (radius > 0.0).then_some(obstacle));
        Ok(Self { water, history: vec![[0.0, 1.0]], drag: MouseDrag::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Params { gravity, transfers, flip, keep_volume, solver, max_iterations, dt, .. } = cx.params;
        let (acceleration, solver) = (-gravity * Vector2::y(), Solver { method: solver, max_iterations });
        self.water.step(&cx.rules, &Settings { acceleration, transfers, flip, keep_volume, solver, dt })?;
        let time = Self::scaled_time(cx);
        if time <= experiment::LAST_TIME && self.history.last().is_some_and(|[last, _]| time > last + 0.02) {
            self.history.push([time, self.front() / cx.params.width]);
        }
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let Params { width, gravity, view, chart, .. } = cx.params;
        look::draw(canvas, &self.water, Vector2::zeros(), view, Scales { gravity, depth: 2.0 * width, fastest: 1.6 });
        if chart {
            experiment::draw_chart(
                canvas,
                width * Vector2::new(0.2, 3.95),
                width * Vector2::new(3.9, 1.15),
                &self.history,
            );
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add("front", self.front());
        out.add("experiment", cx.params.width * experiment::front_at(Self::scaled_time(cx)));
        out.add("speed", self.water.greatest_speed());
        super::add_readouts(&self.water, cx.params.gravity, out);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Front (m)", &["front", "experiment"]), Plot::over_time(TOTAL.1, &["total"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let Some(obstacle) = &mut self.water.obstacle else { return false };
        let event =
            self.drag.update(pointer, |pick| Some(Grip { held: obstacle.centre - pointer.flat(), target: pick.point }));
        if let DragEvent::Moved(grip) = event {
            obstacle.aim_at(pointer.flat() + grip.held);
        }
        event.is_used()
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        super::ghost_of(&self.water, Vector2::zeros())
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        super::draw_ghost(ghost, canvas);
    }
}
