//! Smoke: a plume over a burner, and a wind tunnel.

mod flow;
mod look;
mod sources;
mod sparks;

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};
use flow::Flow;
use look::View;
use sources::{Brush, Burner};
use sparks::Sparks;

use super::{DIVERGENCE, DIVERGENCE_BEFORE, ITERATIONS, divergence_plot, draw_legend, on_grid, warn};
use crate::Rules;
use crate::advection::Scheme;
use crate::obstacle::Obstacle;
use crate::pressure::Method;

authoring::choice! {
    pub enum Setup {
        Plume = "plume",
        Tunnel = "tunnel",
    }
}

authoring::params! {
    pub struct Params {
        /// A plume over a burner, or a wind tunnel.
        Restart setup: Setup = Setup::Plume;
        /// What the colours show.
        View view: View = View::Fire;
        /// The number of cells along each side of the plume's box. The tunnel has about as many in all.
        Restart cells: usize = 160, 16..=1024;
        /// The obstacle's radius. At 0 there is none (m).
        Restart radius as "Obstacle's radius (m)": f64 = 0.05, 0.0..=0.2;
        /// The upward acceleration of the plume for each kelvin of warmth (m/s² per K).
        Live lift: f64 = 0.0016, 0.0..=0.02;
        /// The downward acceleration of the plume's dye (m/s²).
        Live weight as "Weight of dye (m/s²)": f64 = 0.1, 0.0..=5.0;
        /// How unevenly the burner burns.
        Live flicker: f64 = 0.6, 0.0..=1.0;
        /// The speed of the tunnel's wind (m/s).
        Live wind: f64 = 0.7, 0.0..=3.0;
        /// The kinematic viscosity (m²/s).
        Live viscosity: f64 = 0.0, 0.0..=0.002;
        /// How fields are carried. MacCormack's scheme is extra credit.
        Live advection: Scheme = Scheme::SemiLagrangian;
        /// The strength of vorticity confinement, which is extra credit (1/s).
        Live confinement: f64 = 0.0, 0.0..=10.0;
        /// How the pressure is found: by the given solver, or by one of yours.
        Live solver: Method = Method::Multigrid;
        /// How many sweeps or steps your solver may take.
        Live max_iterations: usize = 40, 1..=25000;
        /// About how many specks the flow carries.
        Live sparks: usize = 2500, 0..=50_000;
        /// The time step (s).
        Live dt: f64 = 0.025, 1e-3..=0.1;
        /// Chooses the random numbers.
        Restart seed: u64 = 1, 0..=u64::MAX;
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Held {
    /// The obstacle, whose centre is this far from the cursor.
    Obstacle(Vector2<f64>),
    Brush,
}

#[derive(Serialize, Deserialize)]
pub struct Smoke {
    flow: Flow,
    burner: Burner,
    brush: Brush,
    sparks: Sparks,
    drag: MouseDrag<Held>,
}

impl Scene for Smoke {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "smoke",
        "Smoke",
        "Hot air rises and curls into vortices, and pressure steers it round the obstacle.",
    )
    .help(&[
        ("drag the air", "stir it and paint dye"),
        ("shift + drag", "only stir"),
        ("drag the obstacle", "move it"),
    ]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        DIVERGENCE_BEFORE,
        DIVERGENCE,
        ITERATIONS,
        ("kinetic", "Kinetic energy (J/m)"),
        ("wake", "Velocity across the wake (m/s)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let (centre, height) = match cx.params.setup {
            Setup::Plume => (Vector2::new(0.5, 0.51), 1.14),
            Setup::Tunnel => (Vector2::new(0.75, 0.375), 1.5),
        };
        let legend_room = if matches!(cx.params.view, View::Fire | View::Dye) { 0.0 } else { 0.18 * height };
        Camera::flat(centre + Vector2::x() * legend_room / 2.0, height + legend_room)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { seed, .. } = cx.params;
        let (flow, drag) = (Flow::new(&cx.params), MouseDrag::default());
        Ok(Self { flow, burner: Burner::new(seed), brush: Brush::default(), sparks: Sparks::new(seed), drag })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params) = (&cx.rules, &cx.params);
        // A few sparks take no longer to move than a field does, so they are one more job beside the five fields.
        if 4 * params.sparks < self.flow.dye.values.len() {
            self.flow.carry(rules, params, |flow| self.sparks.step(rules, params, flow))?;
        } else {
            self.sparks.step(rules, params, &self.flow);
            self.flow.carry(rules, params, |_| {})?;
        }
        match params.setup {
            Setup::Plume => self.burner.burn(&mut self.flow, params),
            Setup::Tunnel => sources::release_streaks(&mut self.flow),
        }
        self.brush.apply(&mut self.flow, params.dt);
        self.flow.accelerate(rules, params);
        self.flow.project(rules, params)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let mut legend = None;
        on_grid(canvas, Vector2::zeros(), self.flow.dx(), |canvas| {
            legend = look::draw_field(canvas, &self.flow, cx.params.view);
            self.sparks.draw(canvas, cx.params.view);
            self.flow.obstacle.iter().for_each(|obstacle| obstacle.draw(canvas));
        });
        let size = self.flow.size();
        look::draw_walls(canvas, size, cx.params.setup);
        legend.into_iter().for_each(|legend| draw_legend(canvas, legend));
        warn(canvas, &self.flow.report, Vector2::new(size.x / 2.0, size.y));
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        self.flow.report.add_readouts(out);
        out.add("kinetic", self.flow.kinetic_energy());
        out.add("wake", self.flow.wake());
    }

    fn plots(cx: &Context<Self>) -> Vec<Plot> {
        let second = match cx.params.setup {
            Setup::Plume => Plot::over_time("Kinetic energy (J/m)", &["kinetic"]),
            Setup::Tunnel => Plot::over_time("Across the wake (m/s)", &["wake"]),
        };
        vec![divergence_plot(), second]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let (flow, cursor) = (&mut self.flow, pointer.flat());
        let point = cursor.add_scalar(flow.dx());
        let event = self.drag.update_anywhere(pointer, || {
            let held = match flow.obstacle {
                Some(obstacle) if pointer.picked.is_some_and(|pick| pick.id == Obstacle::PICK) => {
                    Held::Obstacle(obstacle.centre - point)
                }
                _ if cursor >= Vector2::zeros() && cursor <= flow.size() => Held::Brush,
                _ => return None,
            };
            Some(Grip { held, target: cursor.push(0.0) })
        });
        match event {
            DragEvent::Grabbed(Grip { held: Held::Brush, .. }) => self.brush.press(point, !pointer.modifiers.shift),
            DragEvent::Moved(Grip { held: Held::Brush, .. }) => self.brush.move_to(point),
            DragEvent::Released(Grip { held: Held::Brush, .. }) => self.brush.lift(),
            DragEvent::Moved(Grip { held: Held::Obstacle(offset), .. }) => {
                flow.obstacle.iter_mut().for_each(|obstacle| obstacle.aim_at(point + offset));
            }
            _ => {}
        }
        event.is_used()
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        look::thumbnail(&self.flow.dye)
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        look::draw_thumbnail(canvas, ghost);
    }
}
