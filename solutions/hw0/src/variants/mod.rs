//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod hops;
mod lists;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(hops::variants());
    all.extend(lists::variants());
    all
}
// The end of what `cargo xtask sync` writes.
