//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod collision;
mod mass;
mod motion;
mod shared;
mod solvers;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(collision::variants());
    all.extend(mass::variants());
    all.extend(motion::variants());
    all.extend(solvers::variants());
    all
}
// The end of what `cargo xtask sync` writes.
