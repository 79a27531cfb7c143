//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod constraints;
mod element;
mod extra;
mod implicit;
mod material;
mod motion;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(constraints::variants());
    all.extend(element::variants());
    all.extend(extra::variants());
    all.extend(implicit::variants());
    all.extend(material::variants());
    all.extend(motion::variants());
    all
}
// The end of what `cargo xtask sync` writes.
