//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    Vec::new()
}
// The end of what `cargo xtask sync` writes.
