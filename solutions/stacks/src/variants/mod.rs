//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod bodies;
mod broad_phase;
mod contacts;
mod extras;
mod narrow_phase;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(bodies::variants());
    all.extend(broad_phase::variants());
    all.extend(contacts::variants());
    all.extend(extras::variants());
    all.extend(narrow_phase::variants());
    all
}
// The end of what `cargo xtask sync` writes.
