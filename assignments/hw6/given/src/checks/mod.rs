//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod bobs;
mod bunny;
mod double_pendulum;
mod elastic;
mod extra_floor;
mod extra_guard;
mod extra_implicit;
mod extra_pendulum;
mod extra_stability;
mod figures;
mod pendulums;
mod rotations;
mod segments;
mod shared;
mod single_pendulum;
mod splines;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(bunny::tasks());
    all.extend(double_pendulum::tasks());
    all.extend(elastic::tasks());
    all.extend(extra_floor::tasks());
    all.extend(extra_guard::tasks());
    all.extend(extra_implicit::tasks());
    all.extend(extra_pendulum::tasks());
    all.extend(extra_stability::tasks());
    all.extend(rotations::tasks());
    all.extend(segments::tasks());
    all.extend(single_pendulum::tasks());
    all.extend(splines::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
