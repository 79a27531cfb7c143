//! The forces on the sheet that do not come from its springs.

use authoring::Grip;
use numerics::nalgebra::Vector3;

use super::{Cloth, DENSITY, Params};

/// The air's pressure on the sheet for each square of its speed, in kilograms a cubic metre.
const AIR: f64 = 0.12;
/// The hardest that the mouse pulls, in newtons.
const MAX_PULL: f64 = 25.0;

impl Cloth {
    /// The force of gravity, the air and the mouse on each particle, for a step of `dt`.
    pub(super) fn loads(&self, params: &Params, dt: f64) -> Vec<Vector3<f64>> {
        let (side, mass, time, elements) = (params.side, params.mass(), self.sheet.time, &self.sheet.elements);
        let wind = params.wind * (1.0 + 0.5 * (1.7 * time).sin()) * Vector3::new(0.6, 0.0, 0.8);
        let (weight, max_rate) = (Vector3::new(0.0, params.gravity, 0.0), dt.recip());
        let line = |row: usize| &elements[row.min(side - 1) * side..][..side];
        let mut loads = Vec::with_capacity(elements.len());
        for row in 0..side {
            let (above, here, below) = (line(row.saturating_sub(1)), line(row), line(row + 1));
            loads.extend((0..side).map(|column| {
                let (left, right) = (&here[column.saturating_sub(1)], &here[(column + 1).min(side - 1)]);
                let down = below[column].state.position - above[column].state.position;
                let normal = down.cross(&(right.state.position - left.state.position));
                let air = wind - here[column].state.velocity;
                let head_on = normal * (air.dot(&normal) / normal.norm_squared().max(f64::MIN_POSITIVE));
                // Within one step the air can at most bring a particle to its own speed.
                let rate = (AIR / DENSITY * air.norm()).min(max_rate);
                ((head_on + air * 0.1) * rate - weight) * mass
            }));
        }
        if let Some(Grip { held: particle, target: mouse }) = self.drag.grip() {
            // The mouse takes a patch, since one particle alone would be drawn out into a spike.
            let (row, column, reach) = (particle / side, particle % side, side / 24);
            let near = |line: usize| line.saturating_sub(reach)..(line + reach + 1).min(side);
            let patch: Vec<_> = near(row).flat_map(|row| near(column).map(move |column| row * side + column)).collect();
            let pull = (4.0 * MAX_PULL * (mouse - elements[particle].state.position)).cap_magnitude(MAX_PULL);
            let share = (pull / patch.len() as f64).cap_magnitude(params.stiffness * params.spacing() / 2.0);
            for index in patch {
                loads[index] += share - elements[index].state.velocity * (0.5 * mass / dt);
            }
        }
        loads
    }
}
