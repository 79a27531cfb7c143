//! Numerics that several homeworks share. Nothing here knows about files, windows or OpenGL.
//!
//! What only some homeworks use is generic or `#[inline]`, so that the others spend no time compiling it.

pub mod half_edge;
pub mod mesh;
pub mod ode;
mod random;
mod ray;
pub mod smoothing;
pub mod sparse;
pub mod topology;

pub use mesh::Mesh;
pub use nalgebra;
pub use random::Random;
pub use ray::Ray;
