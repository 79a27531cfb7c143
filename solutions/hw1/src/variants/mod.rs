//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod collisions;
mod contacts;
mod motion;

use authoring::Variant;
use given::Rules;

pub fn all() -> Vec<Variant<Rules>> {
    let groups = [
        motion::gravity(),
        motion::euler(),
        motion::midpoint(),
        contacts::wall(),
        contacts::globe(),
        collisions::response(),
        collisions::flakes(),
    ];
    groups.into_iter().flatten().collect()
}
