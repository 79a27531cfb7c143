//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, unused_mut, unreachable_code, reason = "a `todo!` leaves a rule's other code idle")]
mod rules {
    pub mod element;
    pub mod extra_bdf2;
    pub mod extra_corotated;
    pub mod extra_hash;
    pub mod helpers;
    pub mod implicit;
    pub mod material;
    pub mod xpbd;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
