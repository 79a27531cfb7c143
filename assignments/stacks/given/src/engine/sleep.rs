//! Which bodies a step may leave alone.

use super::{Pair, Settings, World};
use crate::{Rest, Rules};

/// How long all the bodies of an island must be still before it sleeps (s).
const DELAY: f64 = 0.5;

impl World {
    pub(super) fn decide_sleep(&mut self, rules: &Rules, settings: &Settings) {
        if self.last_settings != Some(*settings) {
            self.solids.iter_mut().for_each(|solid| solid.still_for = 0.0);
        }
        if let Some(pull) = &self.pull {
            self.solids[pull.body].still_for = 0.0;
        }
        let asleep = if settings.sleeping { authoring::attempt(|| self.ask_who_sleeps(rules)) } else { None };
        let asleep = asleep.unwrap_or_default();
        for (index, solid) in self.solids.iter_mut().enumerate() {
            solid.is_asleep = !solid.is_fixed() && asleep.get(index) == Some(&true);
        }
    }

    fn ask_who_sleeps(&self, rules: &Rules) -> Vec<bool> {
        let rests: Vec<_> =
            self.solids.iter().map(|solid| Rest { is_fixed: solid.is_fixed(), still_for: solid.still_for }).collect();
        let mut links = Vec::with_capacity(self.pairs.iter().map(Vec::len).sum::<usize>() + self.joints.len());
        let touching = self.pairs.iter().flatten().filter(|pair| pair.manifold.is_some()).map(Pair::bodies);
        touching.chain(self.joints.iter().map(|joint| joint.bodies)).for_each(|[a, b]| links.push((a, b)));
        rules.sleeping(&rests, &links, DELAY)
    }
}
