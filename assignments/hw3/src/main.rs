//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(clippy::ptr_arg, reason = "an unwritten rule does not yet grow its list")]
#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod baking;
    pub mod curves;
    pub mod extra_cloth;
    pub mod extra_curves;
    pub mod extra_motion;
    pub mod extra_rigging;
    pub mod extra_shapes;
    pub mod helpers;
    pub mod particles;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
