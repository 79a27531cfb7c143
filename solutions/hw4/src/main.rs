//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

mod rules {
    pub mod embers;
    pub mod flight;
    pub mod fountain;
    pub mod helpers;
    pub mod jelly;
    pub mod steering;
}
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
