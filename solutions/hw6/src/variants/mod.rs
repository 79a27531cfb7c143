//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod dynamics;
mod extra;
mod implicit;
mod rotations;
mod splines;

use authoring::Variant;
use given::Rules;

pub fn all() -> Vec<Variant<Rules>> {
    [dynamics::pendulums(), dynamics::elastic(), splines::all(), rotations::all(), extra::all(), implicit::all()]
        .into_iter()
        .flatten()
        .collect()
}
