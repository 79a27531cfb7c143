//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod advection;
    pub mod extra_apic;
    pub mod extra_smoke;
    pub mod extra_solver;
    pub mod forces;
    pub mod helpers;
    pub mod pressure;
    pub mod transfers;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
