//! The paths of the first release's `noether-sim`, so that programs written against it still build.
//!
//! New code uses `noether-base`, `noether-numerics`, `noether-obj` and `noether-particles`, and builds only what it needs.

pub use base::{InputError, file, text};
pub use numerics::{Mesh, Random, Ray, mesh, nalgebra, ode, smoothing};
pub use {obj, particles};
