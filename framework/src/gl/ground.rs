//! The ground of a 3D layer, and the shadows on it.

use anyhow::Result;
use authoring::Lens;
use authoring::draw::picture::{Batch, Ground, Layer};
use glow::HasContext;
use numerics::nalgebra::{Matrix4, Vector3};

use super::buffers::Buffers;
use super::program::Program;
use super::programs::Programs;
use super::target::{Storage, Target};
use super::{Gl, Rect, economy, shadow_bounds, state};

/// The direction towards the light that casts shadows.
const SUN: Vector3<f64> = Vector3::new(-0.3, 0.87, 0.39);

/// The direction of the sun in a 3D layer, whose film may have its own.
pub fn sun(layer: &Layer) -> Vector3<f64> {
    layer.scenery.map_or(SUN, |scenery| scenery.sun)
}

/// What every pass over one layer shares.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub gl: &'a Gl,
    pub buffers: &'a Buffers,
    pub layer: &'a Layer,
    pub rect: Rect,
    pub uniforms: &'a [(&'a str, &'a [f32])],
    /// Physical pixels to a logical one.
    pub scale: f64,
    /// The widest point that the driver draws, in logical pixels.
    pub max_point_size: f64,
    pub draft: bool,
    pub lecture: bool,
}

pub struct GroundRenderer {
    casters: Programs,
    sunlit: Program,
    shadowed: Program,
    softly_shadowed: Program,
    shadows: Option<Target>,
}

impl GroundRenderer {
    pub fn new(gl: &Gl) -> Result<Self> {
        let program = |defines| Program::new(gl, include_str!("shaders/ground.glsl"), defines);
        Ok(Self {
            casters: Programs::new(gl, "SHADOW")?,
            sunlit: program(&[])?,
            shadowed: program(&["SHADOWED"])?,
            softly_shadowed: program(&["SHADOWED", "SOFT"])?,
            shadows: None,
        })
    }

    /// Makes room for the shadows of a layer: a texel for each logical pixel.
    pub fn fit(&mut self, gl: &Gl, layer: &Layer) -> Result<()> {
        let size = [layer.size.x, layer.size.y].map(|side| (side.round() as u32).max(1));
        Target::sized(&mut self.shadows, gl, size, Storage::Mask).map(drop)
    }

    /// Flattens everything onto the ground along the light, into a texture. Returns where the shadows are.
    pub fn cast_shadows(&self, pass: &Pass, ground: Ground) -> Rect {
        let (Pass { gl, layer, draft, .. }, Some(shadows)) = (*pass, &self.shadows) else { return pass.rect };
        let along = sun(pass.layer) / sun(pass.layer).y;
        let mut flatten = Matrix4::new_translation(&(along * ground.height));
        flatten.set_column(1, &(Vector3::y() - along).push(0.0));
        let flattened = layer.camera.matrix(layer.size) * flatten;
        let (matrix, rect) = (flattened.cast::<f32>(), Rect::of_size(shadows.size));
        let own = [("u_matrix", matrix.as_slice()), ("u_viewport", &rect.size()), ("u_scale", &[1.0])];
        shadows.bind(rect);
        state::clear(gl, [0.0; 3], false);
        state::set(gl, glow::DEPTH_TEST, false);
        state::blend(gl, glow::MAX);
        let casters = || layer.batches.iter().chain(&layer.ghost).filter(|batch| economy::casts_shadow(batch, draft));
        for batch in casters() {
            let is_opaque = matches!(batch, Batch::Solids { opaque: true, .. } | Batch::Triangles { opaque: true, .. });
            state::set(gl, glow::BLEND, !is_opaque);
            state::set(gl, glow::CULL_FACE, economy::hides_its_back(batch, draft));
            self.casters.of(batch, layer, pass.max_point_size).bind(gl, pass.uniforms.iter().chain(&own));
            pass.buffers.draw(batch, &economy::shadow_detail(batch, layer));
        }
        shadow_bounds::within(pass.rect, casters(), &flattened, pass.scale)
    }

    /// Draws the ground, with shadows in the part that is `shaded`. If it `is_last`, nothing will need its depths.
    pub fn draw(&self, pass: &Pass, ground: Ground, target: &Target, shaded: Rect, is_last: bool) {
        let (Pass { gl, rect, .. }, camera) = (*pass, pass.layer.camera);
        let Lens::Perspective { far, .. } = camera.lens else { return };
        let patch = [camera.target.x, ground.height, camera.target.z, 2.2 * camera.distance].map(|part| part as f32);
        let corner = [rect.x as f32, target.size[1] as f32 - (rect.y + rect.height) as f32];
        // Where four texels meet, one lookup gives their mean.
        let ([width, height], [x, y]) = (rect.size(), corner.map(|part| 0.5 * pass.scale as f32 - part));
        let [floor, lines] = colors(pass);
        let own = [
            ("u_patch", &patch[..]),
            ("u_spacing", &[ground.spacing as f32]),
            ("u_to_shadows", &[1.0 / width, 1.0 / height, x / width, y / height]),
            ("u_darkness", &[if pass.lecture { 0.25 } else { 0.5 }]),
            ("u_floor", &floor),
            ("u_lines", &lines),
            ("u_far", &[(far * camera.distance) as f32]),
        ];
        // From below, the ground hides nothing.
        let above = camera.eye().y > ground.height;
        state::write_depth(gl, above && !is_last);
        state::set(gl, glow::BLEND, false);
        state::set(gl, glow::CULL_FACE, false);
        state::set(gl, glow::POLYGON_OFFSET_FILL, true);
        // SAFETY: see the module's comment.
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, self.shadows.as_ref().and_then(|shadows| shadows.texture));
            gl.polygon_offset(2.0, if above { 8.0 } else { 1e7 });
        }
        let in_shade = if pass.draft { &self.shadowed } else { &self.softly_shadowed };
        for (program, parts) in [(in_shade, &[shaded][..]), (&self.sunlit, &shadow_bounds::around(rect, shaded))] {
            program.bind(gl, pass.uniforms.iter().chain(&own));
            for &part in parts.iter().filter(|part| part.width > 0 && part.height > 0) {
                target.clip(part);
                pass.buffers.draw_quad();
            }
        }
        target.clip(rect);
        state::set(gl, glow::POLYGON_OFFSET_FILL, false);
    }
}

/// The colours of the ground and of its lines. A film's own ground has no lines, and gives way if it is transparent.
fn colors(pass: &Pass) -> [[f32; 3]; 2] {
    match pass.layer.scenery.map(|scenery| scenery.ground.to_floats()) {
        Some([own @ .., alpha]) if alpha > 0.0 => [own; 2],
        _ if pass.lecture => [[0.89, 0.9, 0.915], [0.7, 0.72, 0.76]],
        _ => [[0.2, 0.225, 0.27], [0.32, 0.355, 0.415]],
    }
}
