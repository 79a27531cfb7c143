//! The scene of both flat pendulums: bobs on springs that swing, leave a trail, and can be dragged.
//!
//! The window calls `start` once, and then `step` and `draw` for each frame.

use std::marker::PhantomData;

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag, Pick};

pub use super::chain_drawing::draw_chain;
use crate::pendulum::{Chain, spring_ends};
use crate::{Bob, Rules};

pub const HELP: &[(&str, &str)] = &[("drag a bob", "hold it, and release it at rest")];

/// What makes one pendulum differ from the other. Each one's parameters implement it.
pub trait Setup: authoring::params::Params + 'static {
    type Pendulum: Chain;

    const ABOUT: About;
    /// The names of the readouts for each bob's x and y, and then for each one's momentum.
    const COLUMNS: &'static str;
    /// The readouts across and up the plot of phase space.
    const PHASE: [&'static str; 2];

    fn camera() -> Camera;
    fn dt(&self) -> f64;
    fn pendulum(&self) -> Self::Pendulum;
    fn starting_places(&self) -> Vec<Vector2<f64>>;
    /// Asks the student's rule where the bobs are one step later.
    fn step(&self, rules: &Rules, bobs: &[Bob]) -> Vec<Bob>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Swing<P> {
    bobs: Vec<Bob>,
    trail: Trail,
    drag: MouseDrag,
    /// The least total energy since the start or the last drag.
    min_energy: f64,
    /// The greatest total energy over the same time.
    max_energy: f64,
    setup: PhantomData<P>,
}

impl<P: Setup> Scene for Swing<P> {
    type Rules = Rules;
    type Params = P;
    type Document = ();

    const ABOUT: About = P::ABOUT;

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("total", "Total energy (J)"),
        ("kinetic", "Kinetic energy (J)"),
        ("potential", "Potential energy (J)"),
        ("least", "Least total so far (J)"),
        ("greatest", "Greatest total so far (J)"),
        ("x", "Position x (m)"),
        ("y", "Position y (m)"),
        ("px", "Momentum x (kg·m/s)"),
        ("py", "Momentum y (kg·m/s)"),
        ("x#", "Bob #, position x (m)"),
        ("y#", "Bob #, position y (m)"),
        ("px#", "Bob #, momentum x (kg·m/s)"),
        ("py#", "Bob #, momentum y (kg·m/s)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt())
    }

    fn camera(_: &Context<Self>) -> Camera {
        P::camera()
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let at_rest = |position| Bob { position, momentum: Vector2::zeros() };
        let bobs: Vec<_> = cx.params.starting_places().into_iter().map(at_rest).collect();
        ensure!(
            spring_ends(&bobs).all(|(top, bottom)| top != bottom),
            "a spring starts with both ends at one point, so it has no direction; move a bob"
        );
        let (energy, trail, drag) = (cx.params.pendulum().energy(&bobs), Trail::new(450), MouseDrag::default());
        Ok(Self { bobs, trail, drag, min_energy: energy, max_energy: energy, setup: PhantomData })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.bobs = cx.params.step(&cx.rules, &self.bobs);
        self.hold(&cx.params);
        let energy = cx.params.pendulum().energy(&self.bobs);
        self.min_energy = self.min_energy.min(energy);
        self.max_energy = self.max_energy.max(energy);
        self.trail.push(self.bobs[self.bobs.len() - 1].position);
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.grid();
        canvas.trail(&self.trail, Color::nth(self.bobs.len() - 1));
        draw_chain(canvas, self.bobs.iter().map(|bob| bob.position));
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let positions = self.bobs.iter().flat_map(|bob| &bob.position);
        out.add_all(P::COLUMNS, positions.chain(self.bobs.iter().flat_map(|bob| &bob.momentum)));
        let pendulum = cx.params.pendulum();
        let (kinetic, potential) = (pendulum.kinetic_energy(&self.bobs), pendulum.potential_energy(&self.bobs));
        out.add_all("kinetic potential total", &[kinetic, potential, kinetic + potential]);
        out.add_all("least greatest", &[self.min_energy, self.max_energy]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![energy_plot(), Plot::phase("Phase space (kg·m/s)", P::PHASE[0], P::PHASE[1])]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        // A spring of no length has no direction, so a bob is never dragged onto the anchor.
        if pointer.phase == Phase::Drag && pointer.flat() == Vector2::zeros() {
            return false;
        }
        let grab = |pick: Pick| Some(Grip { held: pick.id, target: self.bobs[pick.id].position.push(0.0) });
        let event = self.drag.update(pointer, grab);
        if let DragEvent::Grabbed(_) = event {
            self.trail.clear();
        }
        self.hold(&cx.params);
        event.is_used()
    }

    // The ghost is a faint recording of the solution's run, to compare yours with.
    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.bobs.iter().flat_map(|bob| [bob.position.x, bob.position.y]).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        draw_chain(canvas, ghost.chunks_exact(2).map(Vector2::from_column_slice));
    }
}

impl<P: Setup> Swing<P> {
    /// Keeps a dragged bob at rest under the mouse.
    fn hold(&mut self, params: &P) {
        if let Some(grip) = self.drag.grip() {
            self.bobs[grip.held] = Bob { position: grip.target.xy(), momentum: Vector2::zeros() };
            self.min_energy = params.pendulum().energy(&self.bobs);
            self.max_energy = self.min_energy;
        }
    }
}

pub fn energy_plot() -> Plot {
    Plot::over_time("Energy (J)", &["kinetic", "potential", "total"])
}
