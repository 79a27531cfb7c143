use anyhow::{Error, Result, ensure};
use glow::HasContext;

use super::{Gl, Rect};

/// What a [`Target`] stores for each pixel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Storage {
    /// Colour, in a texture, and depth.
    Plain,
    /// Colour and depth, at this many samples.
    Multisampled(i32),
    /// One byte, in a texture.
    Mask,
}

/// A framebuffer.
pub struct Target {
    gl: Gl,
    pub size: [u32; 2],
    /// `None` is the window's own.
    framebuffer: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
    pub texture: Option<glow::Texture>,
}

impl Target {
    /// Returns the target in `slot`, made anew if it is not of this size.
    pub fn sized<'a>(slot: &'a mut Option<Self>, gl: &Gl, size: [u32; 2], storage: Storage) -> Result<&'a Self> {
        let fitting = slot.take().filter(|target| target.size == size);
        Ok(slot.insert(fitting.map_or_else(|| Self::new(gl, size, storage), Ok)?))
    }

    pub fn window(gl: &Gl, size: [u32; 2]) -> Self {
        Self { gl: gl.clone(), size, framebuffer: None, renderbuffers: Vec::new(), texture: None }
    }

    fn new(gl: &Gl, size: [u32; 2], storage: Storage) -> Result<Self> {
        let samples = if let Storage::Multisampled(samples) = storage { samples } else { 0 };
        let (stored, given) = if storage == Storage::Mask { (glow::R8, glow::RED) } else { (glow::RGBA8, glow::RGBA) };
        let [width, height] = size.map(|side| side as i32);
        // SAFETY: see the module's comment.
        unsafe {
            let framebuffer = Some(gl.create_framebuffer().map_err(Error::msg)?);
            let mut target = Self { gl: gl.clone(), size, framebuffer, renderbuffers: Vec::new(), texture: None };
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            let mut stores =
                Vec::from_iter((storage != Storage::Mask).then_some((glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT)));
            if samples > 0 {
                stores.push((glow::RGBA8, glow::COLOR_ATTACHMENT0));
            } else {
                target.texture = Some(gl.create_texture().map_err(Error::msg)?);
                gl.bind_texture(glow::TEXTURE_2D, target.texture);
                gl.tex_image_2d(glow::TEXTURE_2D, 0, stored as i32, width, height, 0, given, glow::UNSIGNED_BYTE, None);
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
                for wrap in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
                    gl.tex_parameter_i32(glow::TEXTURE_2D, wrap, glow::CLAMP_TO_EDGE as i32);
                }
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    target.texture,
                    0,
                );
            }
            for (format, attachment) in stores {
                let renderbuffer = gl.create_renderbuffer().map_err(Error::msg)?;
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(renderbuffer));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(renderbuffer));
                target.renderbuffers.push(renderbuffer);
            }
            let complete = gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE;
            ensure!(complete, "OpenGL cannot draw a picture of {width}x{height} here; try a smaller size");
            Ok(target)
        }
    }

    pub fn is_multisampled(&self) -> bool {
        self.framebuffer.is_some() && self.texture.is_none()
    }

    /// OpenGL's x, y, width and height, which count from the bottom.
    fn flipped(&self, rect: Rect) -> [i32; 4] {
        [rect.x as i32, self.size[1] as i32 - (rect.y + rect.height) as i32, rect.width as i32, rect.height as i32]
    }

    /// Sends drawing to `rect`, and nowhere else.
    pub fn bind(&self, rect: Rect) {
        let [x, y, width, height] = self.flipped(rect);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer);
            self.gl.viewport(x, y, width, height);
        }
        self.clip(rect);
    }

    /// Keeps drawing within `rect`, without moving it.
    pub fn clip(&self, rect: Rect) {
        let [x, y, width, height] = self.flipped(rect);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(x, y, width, height);
        }
    }

    /// Copies `rect` to the same place in a target of the same size, or in the window.
    pub fn copy_to(&self, other: Option<&Self>, rect: Rect) {
        let [x, y, width, height] = self.flipped(rect);
        let (right, top) = (x + width, y + height);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.disable(glow::SCISSOR_TEST);
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            self.gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, other.and_then(|other| other.framebuffer));
            self.gl.blit_framebuffer(x, y, right, top, x, y, right, top, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
    }

    /// The RGB bytes of `rect`, top row first.
    pub fn read(&self, rect: Rect) -> Vec<u8> {
        let [x, y, width, height] = self.flipped(rect);
        let row = 3 * rect.width as usize;
        let mut pixels = vec![0; row * rect.height as usize];
        // SAFETY: with rows packed tightly, the buffer is exactly as large as what is read.
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            self.gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            self.gl.read_pixels(
                x,
                y,
                width,
                height,
                glow::RGB,
                glow::UNSIGNED_BYTE,
                glow::PixelPackData::Slice(&mut pixels),
            );
        }
        pixels.chunks(row.max(1)).rev().collect::<Vec<_>>().concat()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: see the module's comment.
        unsafe {
            if let Some(framebuffer) = self.framebuffer {
                self.gl.delete_framebuffer(framebuffer);
            }
            for &renderbuffer in &self.renderbuffers {
                self.gl.delete_renderbuffer(renderbuffer);
            }
            if let Some(texture) = self.texture {
                self.gl.delete_texture(texture);
            }
        }
    }
}
