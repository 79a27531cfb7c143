//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod dynamics;
mod extra;
mod implicit;
mod rotations;
mod splines;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(dynamics::variants());
    all.extend(extra::variants());
    all.extend(implicit::variants());
    all.extend(rotations::variants());
    all.extend(splines::variants());
    all
}
// The end of what `cargo xtask sync` writes.
