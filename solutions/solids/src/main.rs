//! The solution's worker. It also holds the other versions of each rule, which a host can swap in.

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
#[cfg(test)]
mod tests;
mod variants;

fn main() {
    given::serve(given::rule_table!(), variants::all())
}
