//! What adds heat, dye and motion: the burner, the tunnel's rake, and the mouse.

use authoring::prelude::*;
use numerics::Random;

use super::Params;
use super::flow::{AMBIENT, Flow};

/// How much hotter than the room the hottest air is (K).
pub const FLAME: f64 = 900.0;

/// The middle of the burner, and its half width and half height (m).
pub const BURNER_CENTRE: Vector2<f64> = Vector2::new(0.5, 0.015);
pub const BURNER_SIZE: Vector2<f64> = Vector2::new(0.26, 0.045);

/// The speed at which the hottest gas leaves the burner (m/s).
const JET_SPEED: f64 = 0.55;

/// A row of jets, each of which flickers on its own.
#[derive(Serialize, Deserialize)]
pub struct Burner {
    /// How far each jet is from its usual strength, in standard deviations.
    moods: [f64; 11],
    random: Random,
}

impl Burner {
    pub fn new(seed: u64) -> Self {
        Self { moods: [0.0; 11], random: Random::named(seed, "burner") }
    }

    pub fn burn(&mut self, flow: &mut Flow, params: &Params) {
        // The time for which a jet keeps its mood (s).
        const MEMORY: f64 = 0.25;
        let kept = MEMORY / (MEMORY + params.dt);
        for mood in &mut self.moods {
            *mood = kept * *mood + (3.0 * (1.0 - kept * kept)).sqrt() * self.random.range(-1.0..1.0);
        }
        let centre = BURNER_CENTRE.add_scalar(flow.dx());
        for (i, j) in flow.dye.samples_within(centre, BURNER_SIZE) {
            let place = (flow.dye.position(i, j) - centre).component_div(&BURNER_SIZE);
            let strength = (3.0 * (1.0 - place.norm_squared())).min(1.0);
            if strength > 0.0 {
                let along = 0.5 * (place.x + 1.0) * (self.moods.len() - 1) as f64;
                let mood =
                    self.moods[along as usize] * (1.0 - along.fract()) + self.moods[along as usize + 1] * along.fract();
                let heat = (0.75 + 0.5 * params.flicker * mood).clamp(0.0, 1.0);
                flow.add_ink((i, j), strength, (1.6 * place.x).clamp(-1.0, 1.0), heat);
                let jet = &mut flow.velocity.v[(i, j + 1)];
                *jet = jet.max(JET_SPEED * strength * heat);
            }
        }
    }
}

/// Releases a row of streaks of dye at the tunnel's inlet.
pub fn release_streaks(flow: &mut Flow) {
    // Where each streak is from the tunnel's middle, and their half width (m).
    const STREAKS: [f64; 6] = [-0.2, -0.115, -0.03, 0.03, 0.115, 0.2];
    const HALF_WIDTH: f64 = 0.018;
    let middle = 0.5 * flow.size().y + flow.dx();
    for offset in STREAKS {
        let (centre, reach) = (Vector2::new(HALF_WIDTH, middle + offset), HALF_WIDTH.max(flow.dx()));
        for (i, j) in flow.dye.samples_near(centre, 2.0 * reach) {
            let strength = 2.0 * (1.0 - (flow.dye.position(i, j).y - centre.y).abs() / reach);
            let hue = offset.signum() * (1.0 - 3.5 * offset.abs());
            flow.add_ink((i, j), strength.clamp(0.0, 1.0), hue, 0.9 - 2.0 * offset.abs());
        }
    }
}

/// The mouse, as it stirs and paints.
#[derive(Default, Serialize, Deserialize)]
pub struct Brush {
    /// Where it was at the last step, and where it is now.
    stroke: Option<[Vector2<f64>; 2]>,
    is_down: bool,
    paints: bool,
    presses: usize,
}

impl Brush {
    const RADIUS: f64 = 0.035;
    /// The fastest that it stirs (m/s).
    const MAX_SPEED: f64 = 2.5;
    /// Each stroke takes the next of these.
    const HUES: [f64; 3] = [-1.0, 1.0, 0.0];

    pub fn press(&mut self, point: Vector2<f64>, paints: bool) {
        *self = Self { stroke: Some([point; 2]), is_down: true, paints, presses: self.presses + 1 };
    }

    pub fn move_to(&mut self, point: Vector2<f64>) {
        self.stroke = self.stroke.map(|[from, _]| [from, point]);
    }

    /// What is left of the stroke is still applied at the next step.
    pub fn lift(&mut self) {
        self.is_down = false;
    }

    pub fn apply(&mut self, flow: &mut Flow, dt: f64) {
        let Some([from, to]) = self.stroke else { return };
        self.stroke = self.is_down.then_some([to; 2]);
        let (stroke, radius) = (to - from, Self::RADIUS.max(flow.dx()));
        let (middle, reach) = (from + stroke / 2.0, radius + stroke.norm() / 2.0);
        let strength_at = |point: Vector2<f64>| {
            let along = (point - from).dot(&stroke) / stroke.norm_squared().max(1e-12);
            (1.0 - (point - from - along.clamp(0.0, 1.0) * stroke).norm_squared() / (radius * radius)).max(0.0)
        };
        let velocity = (stroke / dt).cap_magnitude(Self::MAX_SPEED);
        for (component, speed) in flow.velocity.components_mut().into_iter().zip(&velocity) {
            for (i, j) in component.samples_near(middle, reach) {
                let strength = strength_at(component.position(i, j));
                component[(i, j)] += strength * (speed - component[(i, j)]);
            }
        }
        if self.paints {
            for (i, j) in flow.dye.samples_near(middle, reach) {
                let strength = strength_at(flow.dye.position(i, j));
                flow.add_ink((i, j), strength, Self::HUES[self.presses % Self::HUES.len()], 0.6);
            }
        }
    }
}

impl Flow {
    /// Tops up a cell's dye to `amount`, and its temperature to that times `heat` of the way to a flame's.
    fn add_ink(&mut self, cell: (usize, usize), amount: f64, hue: f64, heat: f64) {
        let added = (amount - self.dye[cell]).max(0.0);
        self.dye[cell] += added;
        self.tint[cell] += amount * (hue * self.dye[cell] - self.tint[cell]);
        self.temperature[cell] = self.temperature[cell].max(AMBIENT + FLAME * heat * amount);
    }
}
