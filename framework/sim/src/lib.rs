//! Numerics and file reading for the Noether course kit. Nothing here knows about windows or OpenGL.

pub mod file;
pub mod mesh;
pub mod obj;
pub mod ode;
pub mod particles;
mod random;
mod ray;
pub mod smoothing;
pub mod text;

pub use mesh::Mesh;
pub use nalgebra;
pub use random::Random;
pub use ray::Ray;
pub use text::InputError;
