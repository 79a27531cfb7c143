//! Everything that calls OpenGL.
//!
//! Each call is `unsafe` because it needs a current context. One is made current before a `Gl` is handed out, and
//! stays so on this thread until the program ends.

#![allow(unsafe_code, reason = "OpenGL")]

mod buffers;
mod context;
mod economy;
mod fences;
mod ground;
mod program;
mod programs;
mod renderer;
mod shadow_bounds;
mod state;
mod target;

pub use context::{Headless, Windowed};
use glow::HasContext;
pub use renderer::{Look, Renderer};

pub type Gl = std::rc::Rc<glow::Context>;

/// A rectangle of physical pixels, from the top left corner.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub fn of_size([width, height]: [u32; 2]) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    pub fn corner(&self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    pub fn size(&self) -> [f32; 2] {
        [self.width as f32, self.height as f32]
    }

    pub fn holds(&self, [x, y]: [f64; 2]) -> bool {
        (0.0..f64::from(self.width)).contains(&(x - f64::from(self.x)))
            && (0.0..f64::from(self.height)).contains(&(y - f64::from(self.y)))
    }
}

pub fn describe(gl: &Gl) -> String {
    // SAFETY: see the module's comment.
    unsafe {
        format!("OpenGL {} on {}", gl.get_parameter_string(glow::VERSION), gl.get_parameter_string(glow::RENDERER))
    }
}
