//! Draws the layers of a picture into a framebuffer.

use anyhow::Result;
use authoring::Lens;
use authoring::draw::picture::{Batch, Ground, Layer};
use glow::HasContext;
use numerics::nalgebra::{Matrix4, Vector3};

use super::buffers::Buffers;
use super::economy;
use super::fences::Fences;
use super::program::Program;
use super::programs::{self, Programs};
use super::target::Target;
use super::{Gl, Rect};

/// The direction towards the light that casts shadows.
const SUN: Vector3<f64> = Vector3::new(-0.3, 0.87, 0.39);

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
    shadowed: Programs,
    ground: Program,
    draft_ground: Program,
    pub is_software: bool,
    fences: Fences,
    samples: i32,
    max_point_size: f32,
    frame: Option<Target>,
    /// A draft goes straight to the window, since copying it there would take a tenth of its time.
    is_in_window: bool,
    multisampled: Option<Target>,
    shadows: Option<Target>,
}

type Uniforms<'a> = [(&'a str, &'a [f32])];

impl Renderer {
    pub fn new(gl: &Gl) -> Result<Self> {
        let name = super::describe(gl).to_lowercase();
        Ok(Self {
            gl: gl.clone(),
            buffers: Buffers::new(gl)?,
            colored: Programs::new(gl, "COLOR")?,
            shadowed: Programs::new(gl, "SHADOW")?,
            ground: Program::new(gl, include_str!("shaders/ground.glsl"), &[])?,
            draft_ground: Program::new(gl, include_str!("shaders/ground.glsl"), &["DRAFT"])?,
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
            shadows: None,
        })
    }

    /// Draws `layers`, each in its rectangle, and leaves the whole frame bound for the overlays.
    pub fn draw(&mut self, size: [u32; 2], layers: &[(Rect, &Layer)], look: Look) -> Result<()> {
        let draft = self.is_software && look.in_motion;
        self.is_in_window = draft;
        Target::sized(&mut self.frame, &self.gl, size, 0)?;
        let window = Target::window(&self.gl, size);
        let frame = self.frame.as_ref().filter(|_| !draft).unwrap_or(&window);
        frame.bind(Rect::of_size(size));
        self.clear(look.surround);
        for &(rect, layer) in layers.iter().filter(|(rect, _)| rect.width > 0 && rect.height > 0) {
            // Lines, dots and sprites smooth their own edges.
            let has_surfaces =
                layer.batches.iter().any(|batch| matches!(batch, Batch::Solids { .. } | Batch::Triangles { .. }));
            let multisample = has_surfaces && !draft && self.samples > 1;
            if multisample {
                Target::sized(&mut self.multisampled, &self.gl, size, self.samples)?;
            }
            if layer.ground.is_some() {
                Target::sized(&mut self.shadows, &self.gl, [rect.width, rect.height].map(|side| side.div_ceil(2)), 0)?;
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
        let pixels_a_unit = look.scale / camera.pixel_at(camera.target, layer.size)
            * if camera.is_flat() { 1.0 } else { camera.distance };
        let rgb = |color: authoring::Color| [0, 1, 2].map(|part| color.to_floats()[part]);
        let backdrop = layer.scenery.map_or(background(look, layer.is_pane), |scenery| rgb(scenery.background));
        let view = matrix.cast::<f32>();
        let shared: &Uniforms = &[
            ("u_matrix", view.as_slice()),
            ("u_viewport", &rect.size()),
            ("u_scale", &[look.scale as f32]),
            ("u_pixels_a_unit", &[pixels_a_unit as f32]),
            ("u_max_point_size", &[self.max_point_size]),
            ("u_right", &right),
            ("u_up", &up),
            ("u_forward", &forward),
            ("u_sun", &floats(if camera.is_flat() { Vector3::new(-0.4, 0.5, 0.77) } else { sun(layer) })),
            ("u_floor", &layer.scenery.map_or([0.0; 4], |scenery| scenery.ground.to_floats())),
            ("u_lecture", &[f32::from(look.lecture)]),
            ("u_background", &backdrop),
        ];
        let max_point_size = f64::from(self.max_point_size) / look.scale;
        let ground = layer.ground.filter(|_| !camera.is_flat());
        if let Some(ground) = ground {
            self.draw_shadows(layer, ground, shared, max_point_size, draft);
        }
        if ground.is_some() || target.is_multisampled() {
            self.submit();
        }
        target.bind(rect);
        self.clear(backdrop);
        self.set(glow::DEPTH_TEST, !camera.is_flat());
        self.blend(glow::FUNC_ADD);

        let mut batches: Vec<_> = layer.batches.iter().collect();
        if !camera.is_flat() {
            batches.sort_by_key(|batch| order(batch));
        }
        let opaque = if camera.is_flat() { 0 } else { batches.partition_point(|batch| order(batch) == 0) };
        let draw = |batch: &&Batch| {
            let lit = [f32::from(!matches!(batch, Batch::Triangles { lit: false, .. }))];
            self.colored.of(batch, layer, max_point_size).bind(&self.gl, shared.iter().chain(&[("u_lit", &lit[..])]));
            self.write_depth(order(batch) <= 1);
            self.set(glow::BLEND, order(batch) > 0);
            self.set(glow::CULL_FACE, economy::hides_its_back(batch, draft));
            self.buffers.draw(batch, economy::detail(batch, layer, look.scale, draft));
        };
        batches[..opaque].iter().for_each(draw);
        if let Some(ground) = ground {
            self.draw_ground(layer, rect, ground, target, shared, draft);
        }
        batches[opaque..].iter().for_each(draw);
        self.set(glow::CULL_FACE, false);
    }

    /// Flattens everything onto the ground along the light, into a small texture whose blur softens the edges.
    fn draw_shadows(&self, layer: &Layer, ground: Ground, shared: &Uniforms, max_point_size: f64, draft: bool) {
        let Some(shadows) = &self.shadows else { return };
        let along = sun(layer) / sun(layer).y;
        let mut flatten = Matrix4::new_translation(&(along * ground.height));
        flatten.set_column(1, &(Vector3::y() - along).push(0.0));
        let (flattened, rect) =
            ((layer.camera.matrix(layer.size) * flatten).cast::<f32>(), Rect::of_size(shadows.size));
        let own: &Uniforms = &[("u_matrix", flattened.as_slice()), ("u_viewport", &rect.size())];
        self.submit();
        shadows.bind(rect);
        self.clear([0.0; 3]);
        self.set(glow::DEPTH_TEST, false);
        self.blend(glow::MAX);
        for batch in &layer.batches {
            if let Some(detail) = economy::shadow(batch, draft) {
                self.set(glow::CULL_FACE, economy::hides_its_back(batch, draft));
                self.shadowed.of(batch, layer, max_point_size).bind(&self.gl, shared.iter().chain(own));
                self.buffers.draw(batch, detail);
            }
        }
    }

    fn draw_ground(&self, layer: &Layer, rect: Rect, ground: Ground, target: &Target, shared: &Uniforms, draft: bool) {
        let camera = layer.camera;
        let Lens::Perspective { far, .. } = camera.lens else { return };
        let patch = [camera.target.x, ground.height, camera.target.z, 2.2 * camera.distance].map(|part| part as f32);
        let corner = [rect.x as f32, target.size[1] as f32 - (rect.y + rect.height) as f32];
        let own: &Uniforms = &[
            ("u_patch", &patch),
            ("u_spacing", &[ground.spacing as f32]),
            ("u_corner", &corner),
            ("u_far", &[(far * camera.distance) as f32]),
        ];
        if draft { &self.draft_ground } else { &self.ground }.bind(&self.gl, shared.iter().chain(own));
        // From below, the ground hides nothing.
        let above = camera.eye().y > ground.height;
        self.write_depth(above);
        self.set(glow::BLEND, false);
        self.set(glow::CULL_FACE, false);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.active_texture(glow::TEXTURE0);
            self.gl.bind_texture(glow::TEXTURE_2D, self.shadows.as_ref().and_then(|shadows| shadows.texture));
            self.gl.polygon_offset(2.0, if above { 8.0 } else { 1e7 });
        }
        self.set(glow::POLYGON_OFFSET_FILL, true);
        self.buffers.draw_quad();
        self.set(glow::POLYGON_OFFSET_FILL, false);
    }

    fn clear(&self, [red, green, blue]: [f32; 3]) {
        self.write_depth(true);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.clear_color(red, green, blue, 1.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            self.gl.depth_func(glow::LEQUAL);
            self.gl.enable(glow::PROGRAM_POINT_SIZE);
        }
    }

    fn blend(&self, equation: u32) {
        self.set(glow::BLEND, true);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.blend_equation(equation);
            self.gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
        }
    }

    fn write_depth(&self, on: bool) {
        // SAFETY: see the module's comment.
        unsafe { self.gl.depth_mask(on) }
    }

    fn set(&self, capability: u32, on: bool) {
        // SAFETY: see the module's comment.
        unsafe { if on { self.gl.enable(capability) } else { self.gl.disable(capability) } }
    }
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

fn sun(layer: &Layer) -> Vector3<f64> {
    layer.scenery.map_or(SUN, |scenery| scenery.sun)
}

fn background(look: Look, is_pane: bool) -> [f32; 3] {
    match (look.lecture, is_pane) {
        (false, false) => [0.098, 0.114, 0.145],
        (false, true) => [0.075, 0.086, 0.11],
        (true, false) => [0.985, 0.985, 0.98],
        (true, true) => [0.95, 0.955, 0.96],
    }
}
