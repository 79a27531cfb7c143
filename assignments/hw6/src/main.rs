//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod bunny;
    pub mod double_pendulum;
    pub mod elastic;
    pub mod extra_floor;
    pub mod extra_guard;
    pub mod extra_implicit;
    pub mod extra_pendulum;
    pub mod extra_stability;
    pub mod helpers;
    pub mod keyframe;
    pub mod single_pendulum;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
