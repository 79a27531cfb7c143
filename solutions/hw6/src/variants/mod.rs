//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod dynamics;
mod rotations;
mod splines;

use given::Rules;
use scene::Variant;

pub fn all() -> Vec<Variant<Rules>> {
    [dynamics::pendulums(), dynamics::elastic(), splines::all(), rotations::all()].into_iter().flatten().collect()
}
