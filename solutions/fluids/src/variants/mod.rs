//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod advection;
mod forces;
mod projection;
mod shared;
mod solvers;
mod transfers;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(advection::variants());
    all.extend(forces::variants());
    all.extend(projection::variants());
    all.extend(solvers::variants());
    all.extend(transfers::variants());
    all
}
// The end of what `cargo xtask sync` writes.
