//! The state, dragging and drawing that both pendulum scenes share.

use authoring::prelude::*;

use crate::pendulum::{Chain, spring_ends};
use crate::{Bob, Rules};

pub const HELP: &[(&str, &str)] = &[("drag a bob", "hold it, and release it at rest")];

#[derive(Serialize, Deserialize)]
pub struct Swing {
    pub bobs: Vec<Bob>,
    trail: Trail,
    /// The bob in the user's hand, and where.
    held: Option<(usize, Vector2<f64>)>,
    /// The least and greatest total energy since the start or the last drag.
    band: (f64, f64),
}

impl Swing {
    pub fn at_rest(chain: &impl Chain, positions: &[Vector2<f64>]) -> Result<Self> {
        let bobs: Vec<_> = positions.iter().map(|&position| Bob { position, momentum: Vector2::zeros() }).collect();
        ensure!(
            spring_ends(&bobs).all(|(top, bottom)| top != bottom),
            "a spring starts with both ends at one point, so it has no direction; move a bob"
        );
        let energy = chain.energy(&bobs);
        Ok(Self { bobs, trail: Trail::new(450), held: None, band: (energy, energy) })
    }

    pub fn step(&mut self, chain: &impl Chain, rules: &Rules, dt: f64) {
        self.bobs = chain.step(rules, &self.bobs, dt);
        self.hold(chain);
        let energy = chain.energy(&self.bobs);
        self.band = (self.band.0.min(energy), self.band.1.max(energy));
        self.trail.push(self.bobs[self.bobs.len() - 1].position);
    }

    pub fn pointer(&mut self, chain: &impl Chain, pointer: &Pointer) -> bool {
        match (pointer.grabbed(), pointer.phase, self.held) {
            (Some(pick), _, _) => {
                self.held = Some((pick.id, self.bobs[pick.id].position));
                self.trail.clear();
            }
            // A spring of no length has no direction.
            (_, Phase::Drag, Some((bob, _))) if pointer.flat() != Vector2::zeros() => {
                self.held = Some((bob, pointer.flat()))
            }
            (_, Phase::Release, Some(_)) => self.held = None,
            _ => return false,
        }
        self.hold(chain);
        true
    }

    fn hold(&mut self, chain: &impl Chain) {
        if let Some((bob, position)) = self.held {
            self.bobs[bob] = Bob { position, momentum: Vector2::zeros() };
            let energy = chain.energy(&self.bobs);
            self.band = (energy, energy);
        }
    }

    pub fn energies(&self, chain: &impl Chain, out: &mut Readouts) {
        let (kinetic, potential) = (chain.kinetic_energy(&self.bobs), chain.potential_energy(&self.bobs));
        out.add_all(
            "kinetic potential total least greatest",
            &[kinetic, potential, kinetic + potential, self.band.0, self.band.1],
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
