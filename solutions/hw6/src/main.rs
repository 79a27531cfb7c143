//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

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
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
