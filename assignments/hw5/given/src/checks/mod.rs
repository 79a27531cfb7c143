//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod collision;
mod impulses;
mod mass;
mod motion;
mod shared;
mod solvers;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(collision::tasks());
    all.extend(impulses::tasks());
    all.extend(mass::tasks());
    all.extend(motion::tasks());
    all.extend(solvers::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
