//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod baking;
mod beziers;
mod cloth;
mod collisions;
mod curves;
mod figures;
mod forward;
mod particles;
mod posing;
mod rigging;
mod rotations;
mod shapes;
mod shared;
mod splines;
mod symptoms;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(baking::tasks());
    all.extend(beziers::tasks());
    all.extend(cloth::tasks());
    all.extend(collisions::tasks());
    all.extend(curves::tasks());
    all.extend(forward::tasks());
    all.extend(particles::tasks());
    all.extend(posing::tasks());
    all.extend(rigging::tasks());
    all.extend(rotations::tasks());
    all.extend(shapes::tasks());
    all.extend(splines::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
