//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod dynamics;
mod extra;
mod implicit;
mod rotations;
mod splines;

use given::Rules;
use scene::Variant;

pub fn all() -> Vec<Variant<Rules>> {
    [dynamics::pendulums(), dynamics::elastic(), splines::all(), rotations::all(), extra::all(), implicit::all()]
        .into_iter()
        .flatten()
        .collect()
}
