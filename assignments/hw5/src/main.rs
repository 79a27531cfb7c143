//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod collision;
    pub mod friction;
    pub mod helpers;
    pub mod mass;
    pub mod midpoint;
    pub mod motion;
    pub mod newmark;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
