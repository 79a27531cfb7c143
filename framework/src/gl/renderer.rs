//! Draws the layers of a picture into a framebuffer.

use anyhow::Result;
use authoring::draw::picture::{Batch, Layer};
use glow::HasContext;
use numerics::nalgebra::Vector3;

use super::buffers::Buffers;
use super::fences::Fences;
use super::ground::{GroundRenderer, Pass, sun};
use super::programs::{self, Programs};
use super::target::{Storage, Target};
use super::{Gl, Rect, economy, state};

/// The nearest part of the depth buffer's range is the ghost's, so it lies over the scene and still hides its own back.
const GHOST_DEPTHS: f64 = 0.125;

/// How a frame is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    /// Physical pixels to a logical one.
    pub scale: f64,
    /// Whether to draw for a projector: dark on light, with thick lines.
    pub lecture: bool,
    /// Whether another frame follows at once in a window. A software renderer then makes a quicker, rougher one.
    pub in_motion: bool,
    /// The colour of the frame around the layers, where the panels lie.
    pub surround: [f32; 3],
}

pub struct Renderer {
    gl: Gl,
    buffers: Buffers,
    colored: Programs,
    ground: GroundRenderer,
    pub is_software: bool,
    fences: Fences,
    samples: i32,
    max_point_size: f32,
    frame: Option<Target>,
    /// A draft goes straight to the window, since copying it there would take a tenth of its time.
    is_in_window: bool,
    multisampled: Option<Target>,
}

impl Renderer {
    pub fn new(gl: &Gl) -> Result<Self> {
        let name = super::describe(gl).to_lowercase();
        Ok(Self {
            gl: gl.clone(),
            buffers: Buffers::new(gl)?,
            colored: Programs::new(gl, "COLOR")?,
            ground: GroundRenderer::new(gl)?,
            is_software: ["llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"]
                .iter()
                .any(|word| name.contains(word)),
            // SAFETY: see the module's comment.
            samples: unsafe { gl.get_parameter_i32(glow::MAX_SAMPLES) }.min(4),
            max_point_size: programs::max_point_size(gl),
            fences: Fences::default(),
            frame: None,
            is_in_window: false,
            multisampled: None,
        })
    }

    /// Draws `layers`, each in its rectangle, and leaves the whole frame bound for the overlays.
    pub fn draw(&mut self, size: [u32; 2], layers: &[(Rect, &Layer)], look: Look) -> Result<()> {
        let draft = self.is_software && look.in_motion;
        self.is_in_window = draft;
        Target::sized(&mut self.frame, &self.gl, size, Storage::Plain)?;
        let window = Target::window(&self.gl, size);
        let frame = self.frame.as_ref().filter(|_| !draft).unwrap_or(&window);
        frame.bind(Rect::of_size(size));
        let has_depth = layers.iter().any(|(_, layer)| !layer.camera.is_flat());
        state::clear(&self.gl, look.surround, has_depth);
        for &(rect, layer) in layers.iter().filter(|(rect, _)| rect.width > 0 && rect.height > 0) {
            // Lines, dots and sprites smooth their own edges.
            let has_surfaces = layer.batches.iter().chain(&layer.ghost).any(is_surface);
            let multisample = has_surfaces && !draft && self.samples > 1;
            if multisample {
                Target::sized(&mut self.multisampled, &self.gl, size, Storage::Multisampled(self.samples))?;
            }
            if layer.ground.is_some() {
                self.ground.fit(&self.gl, layer)?;
            }
            let samples = self.multisampled.as_ref().filter(|_| multisample);
            self.draw_layer(samples.unwrap_or(frame), rect, layer, look, draft);
            if let Some(samples) = samples {
                self.submit();
                samples.copy_to(Some(frame), rect);
                self.submit();
            }
        }
        frame.bind(Rect::of_size(size));
        Ok(())
    }

    /// A software renderer may still be painting when this returns.
    pub fn show_in_window(&self) {
        self.submit();
        if let Some(frame) = self.frame.as_ref().filter(|_| !self.is_in_window) {
            frame.copy_to(None, Rect::of_size(frame.size));
            self.submit();
        }
    }

    /// The RGB bytes of part of the last frame, which must not have been in motion.
    pub fn read(&self, rect: Rect) -> Vec<u8> {
        self.submit();
        self.frame.as_ref().map(|frame| frame.read(rect)).unwrap_or_default()
    }

    fn submit(&self) {
        if self.is_software {
            self.fences.hold(&self.gl);
        }
    }

    fn draw_layer(&self, target: &Target, rect: Rect, layer: &Layer, look: Look, draft: bool) {
        let camera = layer.camera;
        let floats = |vector: Vector3<f64>| <[f32; 3]>::from(vector.cast());
        let (matrix, [right, up, forward]) = (camera.matrix(layer.size), camera.axes().map(floats));
        let pixels_a_unit =
            if camera.is_flat() { 1.0 } else { camera.distance } / camera.pixel_at(camera.target, layer.size);
        let rgb = |color: authoring::Color| [0, 1, 2].map(|part| color.to_floats()[part]);
        let backdrop = layer.scenery.map_or(background(look, layer.is_pane), |scenery| rgb(scenery.background));
        let view = matrix.cast::<f32>();
        let sun = if camera.is_flat() { Vector3::new(-0.4, 0.5, 0.77) } else { sun(layer) };
        let uniforms: &[(&str, &[f32])] = &[
            ("u_matrix", view.as_slice()),
            ("u_viewport", &rect.size()),
            ("u_scale", &[look.scale as f32]),
            ("u_pixels_a_unit", &[pixels_a_unit as f32]),
            ("u_max_point_size", &[self.max_point_size]),
            ("u_right", &right),
            ("u_up", &up),
            ("u_forward", &forward),
            ("u_sun", &floats(sun)),
            ("u_halfway", &floats((sun - camera.axes()[2]).normalize())),
            ("u_lecture", &[f32::from(look.lecture)]),
            ("u_background", &backdrop),
        ];
        let (gl, scale, max_point_size) = (&self.gl, look.scale, f64::from(self.max_point_size) / look.scale);
        let (buffers, lecture) = (&self.buffers, look.lecture);
        let pass = Pass { gl, buffers, layer, rect, uniforms, scale, max_point_size, draft, lecture };
        let ground = layer.ground.filter(|_| !camera.is_flat()).map(|ground| {
            self.submit();
            (ground, self.ground.cast_shadows(&pass, ground))
        });
        if ground.is_some() || target.is_multisampled() {
            self.submit();
        }
        target.bind(rect);
        // The frame's own depths were cleared all at once, which is far quicker than clearing a part of them.
        state::clear(gl, backdrop, target.is_multisampled());
        state::set(gl, glow::DEPTH_TEST, !camera.is_flat());
        state::blend(gl, glow::FUNC_ADD);

        state::depth_range(gl, GHOST_DEPTHS, 1.0);
        let mut batches: Vec<_> = layer.batches.iter().collect();
        if !camera.is_flat() {
            batches.sort_by_key(|batch| order(batch));
        }
        let opaque = if camera.is_flat() { 0 } else { batches.partition_point(|batch| order(batch) == 0) };
        batches[..opaque].iter().for_each(|batch| self.draw_batch(&pass, batch, true));
        if let Some((ground, shaded)) = ground {
            self.ground.draw(&pass, ground, target, shaded, opaque == batches.len());
        }
        batches[opaque..].iter().for_each(|batch| self.draw_batch(&pass, batch, order(batch) <= 1));
        self.draw_ghost(&pass);
        state::depth_range(gl, 0.0, 1.0);
        state::set(gl, glow::CULL_FACE, false);
    }

    /// The ghost's depths are laid down first, so that each pixel is veiled once, by the surface nearest to the eye.
    fn draw_ghost(&self, pass: &Pass) {
        state::depth_range(pass.gl, 0.0, GHOST_DEPTHS);
        if !pass.layer.camera.is_flat() {
            state::write_color(pass.gl, false);
            for surface in pass.layer.ghost.iter().filter(|batch| is_surface(batch)) {
                self.draw_batch(pass, surface, true);
            }
            state::write_color(pass.gl, true);
        }
        for batch in &pass.layer.ghost {
            self.draw_batch(pass, batch, false);
        }
    }

    fn draw_batch(&self, pass: &Pass, batch: &Batch, writes_depth: bool) {
        let Pass { gl, layer, draft, .. } = *pass;
        self.colored.of(batch, layer, pass.max_point_size).bind(gl, pass.uniforms);
        state::write_depth(gl, writes_depth);
        state::set(gl, glow::BLEND, order(batch) > 0);
        state::set(gl, glow::CULL_FACE, economy::hides_its_back(batch, draft));
        self.buffers.draw(batch, &economy::detail(batch, layer, pass.scale, draft));
    }
}

fn is_surface(batch: &Batch) -> bool {
    matches!(batch, Batch::Solids { .. } | Batch::Triangles { .. })
}

/// When a batch is drawn in 3D: opaque surfaces, then sprites, then lines, then whatever is translucent.
fn order(batch: &Batch) -> u8 {
    match batch {
        Batch::Solids { opaque: true, .. } | Batch::Triangles { opaque: true, .. } => 0,
        Batch::Image(image) if image.opaque => 0,
        Batch::Sprites(_) => 1,
        Batch::Segments(_) => 2,
        Batch::Solids { .. } | Batch::Triangles { .. } | Batch::Image(_) => 3,
    }
}

fn background(look: Look, is_pane: bool) -> [f32; 3] {
    match (look.lecture, is_pane) {
        (false, false) => [0.098, 0.114, 0.145],
        (false, true) => [0.075, 0.086, 0.11],
        (true, false) => [0.985, 0.985, 0.98],
        (true, true) => [0.95, 0.955, 0.96],
    }
}
