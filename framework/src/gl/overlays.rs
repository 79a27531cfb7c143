//! Draws imgui's triangles. Its usual renderer takes each pixel to linear light and back, which is slow in software.

use anyhow::{Error, Result};
use glow::HasContext;
use imgui::{BackendFlags, DrawCmd, DrawCmdParams, DrawData, DrawVert};

use super::buffers::Buffers;
use super::program::Program;
use super::{Gl, state};

pub struct OverlayRenderer {
    gl: Gl,
    program: Program,
    /// How much of each texel the fonts' glyphs cover.
    atlas: glow::Texture,
    atlas_size: [f32; 2],
}

impl OverlayRenderer {
    pub fn new(gl: &Gl) -> Result<Self> {
        let program = Program::new(gl, include_str!("shaders/overlays.glsl"), &[])?;
        // SAFETY: see the module's comment.
        let atlas = unsafe { gl.create_texture() }.map_err(Error::msg)?;
        Ok(Self { gl: gl.clone(), program, atlas, atlas_size: [0.0; 2] })
    }

    /// Call this whenever the fonts have changed.
    pub fn load_fonts(&mut self, imgui: &mut imgui::Context) {
        // A long list can then go beyond imgui's 16-bit indices.
        imgui.io_mut().backend_flags.insert(BackendFlags::RENDERER_HAS_VTX_OFFSET);
        // Glyphs lie on whole pixels, so only imgui's lines would need texels to be blended.
        imgui.style_mut().anti_aliased_lines_use_tex = false;
        let (gl, texels) = (&self.gl, imgui.fonts().build_alpha8_texture());
        let (width, height, bytes) = (texels.width as i32, texels.height as i32, Some(texels.data));
        self.atlas_size = [width as f32, height as f32];
        // SAFETY: there is a byte for each texel, and the width is a power of two, so no row is padded.
        unsafe {
            gl.bind_texture(glow::TEXTURE_2D, Some(self.atlas));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::R8 as i32,
                width,
                height,
                0,
                glow::RED,
                glow::UNSIGNED_BYTE,
                bytes,
            );
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
        }
    }

    /// Draws over the whole of the frame that is bound.
    pub fn draw(&self, buffers: &Buffers, overlays: &DrawData) {
        // Asking an empty drawing for its lists aborts inside imgui.
        if overlays.draw_lists_count() == 0 {
            return;
        }
        let gl = &self.gl;
        self.program.bind(gl, &[("u_viewport", &overlays.display_size[..]), ("u_atlas_size", &self.atlas_size)]);
        state::blend(gl, glow::FUNC_ADD);
        state::set(gl, glow::DEPTH_TEST, false);
        // SAFETY: see the module's comment.
        unsafe { gl.bind_texture(glow::TEXTURE_2D, Some(self.atlas)) };
        for list in overlays.draw_lists() {
            // SAFETY: a `DrawVert` is laid out as C would: four floats and four bytes, with no padding.
            let vertices = unsafe { list.transmute_vtx_buffer::<[u32; size_of::<DrawVert>() / 4]>() };
            buffers.upload_overlay(vertices, list.idx_buffer());
            for command in list.commands() {
                if let DrawCmd::Elements { count, cmd_params } = command {
                    self.draw_part(count, cmd_params, overlays.display_size[1]);
                }
            }
        }
    }

    fn draw_part(&self, corners: usize, part: DrawCmdParams, frame_height: f32) {
        let [left, top, right, bottom] = part.clip_rect;
        if right <= left || bottom <= top {
            return;
        }
        let [x, y, width, height] = [left, frame_height - bottom, right - left, bottom - top].map(|part| part as i32);
        let [corners, first_byte, first_vertex] =
            [corners, part.idx_offset * size_of::<u16>(), part.vtx_offset].map(|count| count as i32);
        // SAFETY: imgui keeps each part within the list that was just uploaded.
        unsafe {
            self.gl.scissor(x, y, width, height);
            self.gl.draw_elements_base_vertex(glow::TRIANGLES, corners, glow::UNSIGNED_SHORT, first_byte, first_vertex);
        }
    }
}
