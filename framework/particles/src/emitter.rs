//! A source of new elements.

use serde::{Deserialize, Serialize};

use super::{Element, System};
use numerics::Random;

/// Adds elements to a transient system at a steady rate, whatever the step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Emitter {
    random: Random,
    /// The fraction of an element that earlier steps left over.
    owed: f64,
}

impl Emitter {
    /// An emitter waits while its system holds this many elements.
    pub const MAX_ELEMENTS: usize = 2_000_000;

    pub fn new(seed: u64) -> Self {
        Self { random: Random::named(seed, "emitter"), owed: 0.0 }
    }

    /// Adds the elements that are due in the coming step of `dt` seconds, at `rate` a second.
    ///
    /// Their births are spread through that step, so that they leave as a stream and not in sheets.
    pub fn emit<X>(
        &mut self,
        system: &mut System<X>,
        rate: f64,
        dt: f64,
        mut make: impl FnMut(&mut Random) -> Element<X>,
    ) {
        let due = self.owed + (rate * dt).max(0.0);
        let room = Self::MAX_ELEMENTS.saturating_sub(system.elements.len());
        for number in 1..=(due as usize).min(room) {
            let mut element = make(&mut self.random);
            element.state.age = -((number as f64 - self.owed) / rate).min(dt);
            system.elements.push(element);
        }
        self.owed = due.fract();
    }
}
