//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod contacts;
mod flakes;
mod gravity;
mod integrators;
mod response;
mod shared;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(contacts::tasks());
    all.extend(flakes::tasks());
    all.extend(gravity::tasks());
    all.extend(integrators::tasks());
    all.extend(response::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
