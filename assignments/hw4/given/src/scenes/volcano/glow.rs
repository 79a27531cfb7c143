//! Scenery: the rock glows where embers have been landing. It has no effect on them.

use authoring::prelude::*;

/// The map of heat has this many cells a side, each this many metres wide.
const CELLS: usize = 48;
const WIDTH: f64 = 2.75;
/// The time constant with which the rock cools (s).
const COOLING: f64 = 2.5;

#[derive(Serialize, Deserialize)]
pub struct Glow(Vec<f32>);

impl Default for Glow {
    fn default() -> Self {
        Self(vec![0.0; CELLS * CELLS])
    }
}

impl Glow {
    pub fn cool(&mut self, dt: f64) {
        let kept = (COOLING / (COOLING + dt)) as f32;
        // Subnormal numbers are slow, so the last of the heat goes at once.
        for heat in &mut self.0 {
            *heat = if *heat > 1e-9 { *heat * kept } else { 0.0 };
        }
    }

    pub fn warm(&mut self, landings: &Landings) {
        for &(cell, heat) in &landings.0 {
            self.0[usize::from(cell)] += heat;
        }
    }

    pub fn color(&self, point: Vector3<f64>, vent: Vector3<f64>) -> Color {
        let landed = cell(point).map_or(0.0, |cell| f64::from(self.0[cell]));
        let heat = landed / (landed + 0.003) + 1.0 / (1.0 + ((point - vent).norm() / 7.0).powi(4));
        let rock = Color::hex(0x22252d).mix(Color::hex(0x281e21), point.y / 20.0);
        rock.mix(Color::hex(0xa82a10), 1.2 * heat).mix(Color::hex(0xffa030), 1.4 * heat - 0.9)
    }
}

/// The heat that some embers have brought to cells of the map in one step. Each thread keeps a list of its own.
#[derive(Default)]
pub struct Landings(Vec<(u16, f32)>);

impl Landings {
    #[inline]
    pub fn add(&mut self, point: Vector3<f64>, heat: f64) {
        if let Some(cell) = cell(point) {
            self.0.push((cell as u16, heat as f32));
        }
    }
}

#[inline]
fn cell(point: Vector3<f64>) -> Option<usize> {
    let [x, z] = [point.x, point.z].map(|along| along / WIDTH + CELLS as f64 / 2.0);
    (x.min(z) >= 0.0 && x.max(z) < CELLS as f64).then(|| z as usize * CELLS + x as usize)
}
