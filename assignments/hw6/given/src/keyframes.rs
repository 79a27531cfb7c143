//! What keyframed motion of any kind is made of.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The piece of a spline that holds a frame.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// Indices into the list of keys: the key before the segment, the two at its ends, and the key after.
    pub keys: [usize; 4],
    /// How far the frame is from `keys[1]` (0) to `keys[2]` (1).
    pub u: f64,
}

/// Interpolates four numbers at u. Call it as `spline([a, b, c, d], u)`. In the scenes it is your `catmull_rom`.
pub type Spline<'a> = &'a dyn Fn([f64; 4], f64) -> f64;

impl Segment {
    /// The segment's four keys. `rule` is blamed for an index that does not exist.
    pub(crate) fn pick<'a, K>(&self, keys: &'a [K], rule: &str) -> Result<[&'a K; 4]> {
        let (chosen, last) = (self.keys, keys.len() - 1);
        ensure!(
            chosen.iter().all(|&key| key <= last),
            "the rule `{rule}` chose the keys {chosen:?}, but they run from 0 to {last}"
        );
        Ok(chosen.map(|key| &keys[key]))
    }
}
