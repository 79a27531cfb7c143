//! Runs the rules in `rules/`. There is nothing to edit here.

#[allow(unused_variables, reason = "an unwritten rule uses none of its arguments")]
mod rules {
    pub mod helpers;
    pub mod hops;
    pub mod lists;
}

fn main() {
    given::serve(given::rule_table!(), Vec::new())
}
