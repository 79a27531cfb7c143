//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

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
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
