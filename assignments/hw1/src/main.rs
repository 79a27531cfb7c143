//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod extra_credit;
    pub mod gravity;
    pub mod helpers;
    pub mod integrators;
    pub mod walls;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
