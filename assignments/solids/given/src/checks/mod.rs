//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod bending;
mod distance;
mod element;
mod extra_bdf2;
mod extra_corotated;
mod extra_hash;
mod hanging;
mod implicit;
mod material;
mod matrix;
mod motion;
mod shape;
mod shared;
mod strained;
mod views;
mod visits;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(bending::tasks());
    all.extend(distance::tasks());
    all.extend(element::tasks());
    all.extend(extra_bdf2::tasks());
    all.extend(extra_corotated::tasks());
    all.extend(extra_hash::tasks());
    all.extend(implicit::tasks());
    all.extend(material::tasks());
    all.extend(matrix::tasks());
    all.extend(motion::tasks());
    all.extend(shape::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
