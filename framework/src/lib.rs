//! The Noether viewer: a window on OpenGL 3.3, with a timeline, cameras, panels and capture, for any [`authoring::Scene`].
//!
//! A program outside the kit shows its own scene with [`show`]. See `examples/orbit.rs`.

mod app;
mod arguments;
mod film;
mod gl;
mod mesh_view;
mod paths;
mod released;
mod screen;
mod start;
mod ui;
mod window;

pub use authoring::{self, prelude};
pub use numerics;
pub use released::*;
pub use start::{kit_main, show, show_all};
