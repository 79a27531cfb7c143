//! The checks that `grade` runs, and the hints that `hint` gives. Each file here may have a `pub fn tasks()`.

// `cargo xtask sync` writes what follows, from the files in this folder.
mod advection;
mod cells;
mod confinement;
mod divergence;
mod forces;
mod from_grid;
mod gradient;
mod sampling;
mod shared;
mod solvers;
mod stencil;
mod to_grid;
mod tracing;
mod views;

pub fn all() -> Vec<grading::Task<crate::Rules>> {
    let mut all = Vec::new();
    all.extend(advection::tasks());
    all.extend(confinement::tasks());
    all.extend(divergence::tasks());
    all.extend(forces::tasks());
    all.extend(from_grid::tasks());
    all.extend(gradient::tasks());
    all.extend(sampling::tasks());
    all.extend(solvers::tasks());
    all.extend(stencil::tasks());
    all.extend(to_grid::tasks());
    all.extend(tracing::tasks());
    all
}
// The end of what `cargo xtask sync` writes.
