//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    Vec::new()
}
// The end of what `cargo xtask sync` writes.
