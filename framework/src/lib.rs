//! The Noether viewer: a window on OpenGL 3.3, with a timeline, cameras, panels and capture, for any [`scene::Scene`].
//!
//! A program outside the kit shows its own scene with [`show`]. See `examples/orbit.rs`.

mod app;
mod arguments;
mod film;
mod gl;
mod mesh_view;
mod screen;
mod start;
mod ui;
mod window;

pub use scene::{self, prelude};
pub use sim;
pub use start::{kit_main, show, show_all};
