//! Known mistakes, and correct answers written another way. Each file here may have a `pub fn variants()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod baking;
mod cloth;
mod curves;
mod extra_curves;
mod motion;
mod particles;
mod rigging;
mod shapes;
mod shared;

pub fn all() -> Vec<authoring::Variant<given::Rules>> {
    let mut all = Vec::new();
    all.extend(baking::variants());
    all.extend(cloth::variants());
    all.extend(curves::variants());
    all.extend(extra_curves::variants());
    all.extend(motion::variants());
    all.extend(particles::variants());
    all.extend(rigging::variants());
    all.extend(shapes::variants());
    all
}
// The end of what `cargo xtask sync` writes.
