//! Weightless specks that ride the flow. They are never blurred, so they show detail that the dye has lost.

use authoring::ColorMap;
use authoring::prelude::*;
use numerics::Random;

use super::flow::Flow;
use super::look::View;
use super::sources::{BURNER_CENTRE, BURNER_SIZE};
use super::{Params, Setup};
use crate::Rules;
use crate::advection::drift;

/// The longest that a spark lives (s).
const LIFESPAN: f64 = 4.0;
/// A streak is as long as the way that its spark goes in this time (s).
const EXPOSURE: f64 = 0.03;
/// How many sparks a thread moves at a time.
const PIECE: usize = 256;

#[derive(Serialize, Deserialize)]
struct Spark {
    position: Vector2<f64>,
    velocity: Vector2<f64>,
    /// The time that it has left (s).
    life: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Sparks {
    alive: Vec<Spark>,
    random: Random,
}

impl Sparks {
    pub fn new(seed: u64) -> Self {
        Self { alive: Vec::new(), random: Random::named(seed, "sparks") }
    }

    pub fn step(&mut self, rules: &Rules, params: &Params, flow: &Flow) {
        let (size, dx) = (flow.size(), flow.dx());
        let births = params.sparks as f64 * params.dt / (0.5 * LIFESPAN) + self.random.unit();
        for _ in 0..births as usize {
            let place: Vector2<f64> = self.random.vector(-1.0..1.0);
            let position = match params.setup {
                Setup::Plume => BURNER_CENTRE + 0.8 * Vector2::new(place.x, place.y.abs()).component_mul(&BURNER_SIZE),
                Setup::Tunnel => Vector2::new(0.02 * (1.0 + place.x), 0.5 * size.y * (1.0 + place.y)),
            };
            let life = LIFESPAN * self.random.range(0.3..1.0);
            self.alive.push(Spark { position: position.add_scalar(dx), velocity: Vector2::zeros(), life });
        }
        parallel::for_each(self.alive.chunks_mut(PIECE), |sparks| {
            for spark in sparks {
                let next = drift(rules, &flow.velocity, spark.position, params.dt);
                let is_in_box = next >= Vector2::repeat(dx) && next <= size.add_scalar(dx);
                let is_free = is_in_box && !flow.obstacle.is_some_and(|obstacle| obstacle.holds(next));
                let life = if is_free { spark.life - params.dt } else { 0.0 };
                *spark = Spark { position: next, velocity: (next - spark.position) / params.dt, life };
            }
        });
        self.alive.retain(|spark| spark.life > 0.0);
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        for Spark { position, velocity, life } in &self.alive {
            let color = match view {
                View::Fire => ColorMap::Fire.at(0.62 + 0.38 * life / LIFESPAN).faded(life.min(0.9)),
                View::Dye => Color::INK.faded(0.4 * life.min(1.0)),
                View::Pressure | View::Vorticity | View::Velocity => return,
            };
            canvas.streak(position - EXPOSURE * velocity, *position, [color.faded(0.1), color], 1.3);
        }
    }
}
