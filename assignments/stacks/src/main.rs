//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod bodies;
    pub mod broad_phase;
    pub mod contacts;
    pub mod helpers;
    pub mod joints;
    pub mod narrow_phase;
    pub mod sleeping;
    pub mod warm_start;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
