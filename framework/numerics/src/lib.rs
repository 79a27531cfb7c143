//! Numerics that several homeworks share. Nothing here knows about files, windows or OpenGL.

pub mod mesh;
pub mod ode;
mod random;
mod ray;
pub mod smoothing;

pub use mesh::Mesh;
pub use nalgebra;
pub use random::Random;
pub use ray::Ray;
