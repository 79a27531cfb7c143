//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod figures;
mod hops;
mod lists;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(hops::tasks());
    all.extend(lists::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
