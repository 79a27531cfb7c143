//! The state, dragging and drawing that both pendulum scenes share.

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag, Pick};

use crate::Bob;
use crate::pendulum::{Chain, spring_ends};

pub const HELP: &[(&str, &str)] = &[("drag a bob", "hold it, and release it at rest")];

#[derive(Serialize, Deserialize)]
pub struct Swing {
    pub bobs: Vec<Bob>,
    trail: Trail,
    drag: MouseDrag,
    /// The least total energy since the start or the last drag.
    min_energy: f64,
    /// The greatest total energy over the same time.
    max_energy: f64,
}

impl Swing {
    pub fn at_rest(chain: &impl Chain, positions: &[Vector2<f64>]) -> Result<Self> {
        let bobs: Vec<_> = positions.iter().map(|&position| Bob { position, momentum: Vector2::zeros() }).collect();
        ensure!(
            spring_ends(&bobs).all(|(top, bottom)| top != bottom),
            "a spring starts with both ends at one point, so it has no direction; move a bob"
        );
        let energy = chain.energy(&bobs);
        Ok(Self { bobs, trail: Trail::new(450), drag: MouseDrag::default(), min_energy: energy, max_energy: energy })
    }

    /// Takes the result of a step. A bob that the mouse holds stays where it is.
    pub fn move_to(&mut self, chain: &impl Chain, bobs: &[Bob]) {
        self.bobs.copy_from_slice(bobs);
        self.hold(chain);
        let energy = chain.energy(&self.bobs);
        self.min_energy = self.min_energy.min(energy);
        self.max_energy = self.max_energy.max(energy);
        self.trail.push(self.bobs[self.bobs.len() - 1].position);
    }

    pub fn pointer(&mut self, chain: &impl Chain, pointer: &Pointer) -> bool {
        // A spring of no length has no direction, so a bob is never dragged onto the anchor.
        if pointer.phase == Phase::Drag && pointer.flat() == Vector2::zeros() {
            return false;
        }
        let grab = |pick: Pick| Some(Grip { held: pick.id, target: self.bobs[pick.id].position.push(0.0) });
        let event = self.drag.update(pointer, grab);
        if let DragEvent::Grabbed(_) = event {
            self.trail.clear();
        }
        self.hold(chain);
        event.is_used()
    }

    /// Keeps a dragged bob at rest under the mouse.
    fn hold(&mut self, chain: &impl Chain) {
        if let Some(grip) = self.drag.grip() {
            self.bobs[grip.held] = Bob { position: grip.target.xy(), momentum: Vector2::zeros() };
            self.min_energy = chain.energy(&self.bobs);
            self.max_energy = self.min_energy;
        }
    }

    pub fn energies(&self, chain: &impl Chain, out: &mut Readouts) {
        let (kinetic, potential) = (chain.kinetic_energy(&self.bobs), chain.potential_energy(&self.bobs));
        out.add_all(
            "kinetic potential total least greatest",
            &[kinetic, potential, kinetic + potential, self.min_energy, self.max_energy],
        );
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.grid();
        canvas.trail(&self.trail, Color::nth(self.bobs.len() - 1));
        draw_chain(canvas, self.bobs.iter().map(|bob| bob.position));
    }

    pub fn ghost(&self) -> Vec<f64> {
        self.bobs.iter().flat_map(|bob| [bob.position.x, bob.position.y]).collect()
    }
}

pub fn draw_ghost(ghost: &[f64], canvas: &mut Canvas) {
    draw_chain(canvas, ghost.chunks_exact(2).map(Vector2::from_column_slice));
}

pub fn draw_chain(canvas: &mut Canvas, positions: impl Iterator<Item = Vector2<f64>> + Clone) {
    for (top, bottom) in [Vector2::zeros()].into_iter().chain(positions.clone()).zip(positions.clone()) {
        draw_spring(canvas, top, bottom);
    }
    canvas.ball([0.0, 0.0], 0.11, Color::MUTED);
    for (index, position) in positions.enumerate() {
        canvas.pickable(index, |canvas| canvas.ball(position, 0.26, Color::nth(index)));
    }
}

/// A zigzag, which reads as a spring at any stretch.
fn draw_spring(canvas: &mut Canvas, top: Vector2<f64>, bottom: Vector2<f64>) {
    const CORNERS: u32 = 16;
    let Some(along) = (bottom - top).try_normalize(0.0) else { return };
    // The straight ends clear the bobs.
    let lead = along * (0.25 * (bottom - top).norm()).min(0.4);
    let (first, last, side) = (top + lead, bottom - lead, 0.15 * Vector2::new(-along.y, along.x));
    let corners = (0..CORNERS).map(|corner| {
        first.lerp(&last, (f64::from(corner) + 0.5) / f64::from(CORNERS)) + if corner % 2 == 0 { side } else { -side }
    });
    canvas.polyline([top, first].into_iter().chain(corners).chain([last, bottom]), Color::INK, 2.0);
}

pub fn energy_plot() -> Plot {
    Plot::over_time("Energy (J)", &["kinetic", "potential", "total"])
}
