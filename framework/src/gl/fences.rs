//! Avoids a crash in llvmpipe (seen in Mesa 22.3) on a busy machine.
//!
//! It frees the fence of a piece of drawing as soon as that reads as done, which can be before the thread that drew it
//! has unlocked the fence. A sync object keeps the fence alive until that thread has long moved on.

use std::cell::RefCell;
use std::collections::VecDeque;

use glow::HasContext;

use super::Gl;

/// Several frames' worth.
const KEPT: usize = 128;

#[derive(Default)]
pub struct Fences(RefCell<VecDeque<glow::Fence>>);

impl Fences {
    /// Sets the drawing so far going, and keeps its fence. Call it before anything that ends a piece of drawing: a
    /// change of framebuffer, a copy, a read or a swap.
    pub fn hold(&self, gl: &Gl) {
        let mut fences = self.0.borrow_mut();
        // SAFETY: as in the rest of `gl`; and each fence is deleted once, as it leaves the queue.
        unsafe {
            fences.extend(gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0));
            gl.flush();
            if fences.len() > KEPT
                && let Some(fence) = fences.pop_front()
            {
                gl.delete_sync(fence);
            }
        }
    }
}
