//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod bisection;
mod collision;
mod figures;
mod friction;
mod impulses;
mod mass;
mod motion;
mod shared;
mod solvers;
mod systems;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(bisection::tasks());
    all.extend(collision::tasks());
    all.extend(friction::tasks());
    all.extend(impulses::tasks());
    all.extend(mass::tasks());
    all.extend(motion::tasks());
    all.extend(solvers::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
