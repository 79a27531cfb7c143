//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod embers;
mod flight;
mod fountain;
mod jelly;
mod senses;
mod urges;

use authoring::Variant;
use given::Rules;

pub fn all() -> Vec<Variant<Rules>> {
    let groups = [
        fountain::cones(),
        fountain::vortices(),
        embers::tails(),
        embers::colors(),
        senses::views(),
        urges::avoidances(),
        urges::matchings(),
        urges::centrings(),
        senses::cutoffs(),
        flight::frames(),
        flight::rolls(),
        jelly::jellies(),
    ];
    groups.into_iter().flatten().collect()
}
