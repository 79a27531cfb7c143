//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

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
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
