//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod helpers;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
