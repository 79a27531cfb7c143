//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod embers;
mod flight;
mod fountain;
mod jelly;
mod senses;
mod steering;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(embers::variants());
    all.extend(flight::variants());
    all.extend(fountain::variants());
    all.extend(jelly::variants());
    all.extend(senses::variants());
    all.extend(steering::variants());
    all
}
// The end of what `cargo xtask sync` writes.
