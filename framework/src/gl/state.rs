//! The few switches of OpenGL's state that the passes set.

use glow::HasContext;

use super::Gl;

pub fn set(gl: &Gl, capability: u32, on: bool) {
    // SAFETY: see the module's comment.
    unsafe { if on { gl.enable(capability) } else { gl.disable(capability) } }
}

pub fn write_depth(gl: &Gl, on: bool) {
    // SAFETY: see the module's comment.
    unsafe { gl.depth_mask(on) }
}

pub fn write_color(gl: &Gl, on: bool) {
    // SAFETY: see the module's comment.
    unsafe { gl.color_mask(on, on, on, on) }
}

/// Puts what is drawn next into this part of the depth buffer's range, which runs from 0 at the eye to 1.
pub fn depth_range(gl: &Gl, near: f64, far: f64) {
    // SAFETY: see the module's comment.
    unsafe { gl.depth_range_f64(near, far) }
}

pub fn blend(gl: &Gl, equation: u32) {
    set(gl, glow::BLEND, true);
    // SAFETY: see the module's comment.
    unsafe {
        gl.blend_equation(equation);
        gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
    }
}

/// Fills the target with a colour, and clears its depth too if `with_depth`.
pub fn clear(gl: &Gl, [red, green, blue]: [f32; 3], with_depth: bool) {
    write_depth(gl, true);
    // SAFETY: see the module's comment.
    unsafe {
        gl.clear_color(red, green, blue, 1.0);
        gl.clear(glow::COLOR_BUFFER_BIT | if with_depth { glow::DEPTH_BUFFER_BIT } else { 0 });
        gl.depth_func(glow::LEQUAL);
        gl.enable(glow::PROGRAM_POINT_SIZE);
    }
}
