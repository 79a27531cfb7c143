//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod assembly;
mod circle;
mod constraints;
mod figures;
mod forces;
mod shared;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(assembly::tasks());
    all.extend(circle::tasks());
    all.extend(constraints::tasks());
    all.extend(forces::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
