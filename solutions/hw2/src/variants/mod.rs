//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod bead;
mod extra;
mod shared;
mod system;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(bead::variants());
    all.extend(extra::variants());
    all.extend(system::variants());
    all
}
// The end of what `cargo xtask sync` writes.
