//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod cone;
mod cutoff;
mod embers;
mod flight;
mod jelly;
mod shared;
mod steering;
mod view;
mod vortex;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(cone::tasks());
    all.extend(cutoff::tasks());
    all.extend(embers::tasks());
    all.extend(flight::tasks());
    all.extend(jelly::tasks());
    all.extend(steering::tasks());
    all.extend(view::tasks());
    all.extend(vortex::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
