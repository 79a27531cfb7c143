//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

mod rules {
    pub mod helpers;
}
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
