//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod collisions;
mod contacts;
mod motion;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(collisions::variants());
    all.extend(contacts::variants());
    all.extend(motion::variants());
    all
}
// The end of what `cargo xtask sync` writes.
