//! The shader programs of one pass, and which of them draws a batch.

use anyhow::Result;
use authoring::draw::picture::{Batch, Layer, Sprite};
use glow::HasContext;

use super::Gl;
use super::program::Program;

/// The environment variable with which tests stand in for a driver whose points are small.
const POINT_SIZE_VARIABLE: &str = "NOETHER_MAX_POINT_SIZE";

pub struct Programs {
    segments: Program,
    sprites: Program,
    wide_sprites: Program,
    solids: Program,
    unlit: Program,
    smooth: Program,
    /// This draws smooth surfaces too, where they share a batch with facets.
    faceted: Program,
    images: Program,
}

impl Programs {
    pub fn new(gl: &Gl, pass: &str) -> Result<Self> {
        let (sprites, surfaces) = (include_str!("shaders/sprites.glsl"), include_str!("shaders/surfaces.glsl"));
        Ok(Self {
            segments: Program::new(gl, include_str!("shaders/segments.glsl"), &[pass, "QUADS"])?,
            sprites: Program::new(gl, sprites, &[pass])?,
            wide_sprites: Program::new(gl, sprites, &[pass, "QUADS"])?,
            solids: Program::new(gl, surfaces, &[pass, "INSTANCED"])?,
            unlit: Program::new(gl, surfaces, &[pass, "UNLIT"])?,
            smooth: Program::new(gl, surfaces, &[pass])?,
            faceted: Program::new(gl, surfaces, &[pass, "FACETED"])?,
            images: Program::new(gl, include_str!("shaders/image.glsl"), &[pass])?,
        })
    }

    /// `max_point_size` is in the layer's logical pixels.
    pub fn of(&self, batch: &Batch, layer: &Layer, max_point_size: f64) -> &Program {
        match batch {
            Batch::Segments(_) => &self.segments,
            Batch::Sprites(sprites) if has_wider(sprites, layer, max_point_size) => &self.wide_sprites,
            Batch::Sprites(_) => &self.sprites,
            Batch::Solids { .. } => &self.solids,
            Batch::Triangles { lit: false, .. } => &self.unlit,
            Batch::Triangles { vertices, .. } if vertices.iter().any(|at| at.normal == [0.0; 3]) => &self.faceted,
            Batch::Triangles { .. } => &self.smooth,
            Batch::Image(_) => &self.images,
        }
    }
}

/// The widest point that the driver draws, in physical pixels. Apple's stop at 64.
pub fn max_point_size(gl: &Gl) -> f32 {
    let mut range = [0.0; 2];
    // SAFETY: see the module's comment. This parameter has two numbers.
    unsafe { gl.get_parameter_f32_slice(glow::POINT_SIZE_RANGE, &mut range) };
    let pretended = std::env::var(POINT_SIZE_VARIABLE).ok().and_then(|size| size.parse().ok());
    range[1].min(pretended.unwrap_or(f32::MAX))
}

/// Whether a sprite in front of the camera is wider than `pixels`, with the pixel that smooths its edge.
fn has_wider(sprites: &[Sprite], layer: &Layer, pixels: f64) -> bool {
    // A pixel's size is linear in the position, which spares a crowd the camera's trigonometry.
    let pixel_at = |point: [f64; 3]| layer.camera.pixel_at(point.into(), layer.size);
    let at_origin = pixel_at([0.0; 3]);
    let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| pixel_at(axis) - at_origin);
    sprites.iter().any(|Sprite { centre, radius, .. }| {
        let pixel = at_origin + x * f64::from(centre[0]) + y * f64::from(centre[1]) + z * f64::from(centre[2]);
        pixel > 0.0 && 2.0 * f64::from(*radius) > (pixels - 1.0) * pixel
    })
}
