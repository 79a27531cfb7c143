//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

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
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
