//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod bodies;
mod bounds;
mod box_box;
mod effective_mass;
mod friction;
mod joints;
mod normal_impulse;
mod shared;
mod sleeping;
mod sphere_box;
mod sweep;
mod target;
mod warm_start;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(bodies::tasks());
    all.extend(bounds::tasks());
    all.extend(box_box::tasks());
    all.extend(effective_mass::tasks());
    all.extend(friction::tasks());
    all.extend(joints::tasks());
    all.extend(normal_impulse::tasks());
    all.extend(sleeping::tasks());
    all.extend(sphere_box::tasks());
    all.extend(sweep::tasks());
    all.extend(target::tasks());
    all.extend(warm_start::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
