//! Uploads a batch of the draw list and draws it with whichever program is in use.

use anyhow::{Error, Result};
use authoring::draw::picture::{Batch, Image, Instance, Vertex};
use authoring::{Color, Shape};
use bytemuck::Pod;
use glow::HasContext;

use super::Gl;

/// The attributes of each kind of vertex, in order: a number of floats, or `COLOR`.
const COLOR: i32 = 0;
const SEGMENT: &[i32] = &[3, 3, 2, 2, COLOR, COLOR];
const SPRITE: &[i32] = &[3, 1, COLOR];
const VERTEX: &[i32] = &[3, 3, COLOR];
const CORNER: &[i32] = &[3];
const INSTANCE: &[i32] = &[3, 3, 3, 3, COLOR];

/// How many sides a round shape has.
#[derive(Debug, Clone, Copy)]
pub enum Detail {
    Coarse,
    Medium,
    Fine,
}

const SIDES: [usize; 3] = [12, 20, 36];

pub struct Buffers {
    gl: Gl,
    array: glow::VertexArray,
    vertices: glow::Buffer,
    instances: glow::Buffer,
    indices: glow::Buffer,
    texture: glow::Texture,
    /// The mesh of each shape, at each level of detail.
    shapes: [[(Vec<Vertex>, Vec<u32>); SIDES.len()]; 4],
}

impl Buffers {
    pub fn new(gl: &Gl) -> Result<Self> {
        let tessellate = |shape: Shape, sides| {
            let (mesh, normals) = shape.mesh(sides);
            let vertices = mesh.vertices.iter().zip(normals).map(|(at, normal)| Vertex {
                position: at.cast().into(),
                normal: normal.cast().into(),
                color: Color::INK,
            });
            (vertices.collect(), mesh.triangles.as_flattened().iter().map(|&index| index as u32).collect())
        };
        let shapes = Shape::ALL.map(|shape| SIDES.map(|sides| tessellate(shape, sides)));
        // SAFETY: see the module's comment.
        unsafe {
            let buffer = || gl.create_buffer().map_err(Error::msg);
            let array = gl.create_vertex_array().map_err(Error::msg)?;
            let texture = gl.create_texture().map_err(Error::msg)?;
            Ok(Self {
                gl: gl.clone(),
                array,
                vertices: buffer()?,
                instances: buffer()?,
                indices: buffer()?,
                texture,
                shapes,
            })
        }
    }

    pub fn draw(&self, batch: &Batch, detail_of: &dyn Fn(&Instance) -> Detail) {
        self.begin();
        // SAFETY: every count is the length of what was just uploaded, and indices were checked against their vertices.
        unsafe {
            match batch {
                Batch::Segments(segments) => {
                    self.gl.draw_arrays(glow::POINTS, 0, self.upload(self.vertices, segments, 0, SEGMENT))
                }
                Batch::Sprites(sprites) => {
                    self.gl.draw_arrays(glow::POINTS, 0, self.upload(self.vertices, sprites, 0, SPRITE))
                }
                Batch::Triangles { vertices, indices, .. }
                    if indices.iter().all(|&index| (index as usize) < vertices.len()) =>
                {
                    self.gl.draw_elements(glow::TRIANGLES, self.upload_mesh(vertices, indices), glow::UNSIGNED_INT, 0);
                }
                Batch::Triangles { .. } => {}
                Batch::Image(image) => self.draw_image(image),
                Batch::Solids { shape, instances, .. } => self.draw_solids(*shape, instances, detail_of),
            }
        }
    }

    fn draw_solids(&self, shape: Shape, instances: &[Instance], detail_of: &dyn Fn(&Instance) -> Detail) {
        let mut groups: [Vec<Instance>; SIDES.len()] = Default::default();
        for instance in instances {
            groups[detail_of(instance) as usize].push(*instance);
        }
        for (group, (vertices, indices)) in groups.iter().zip(&self.shapes[shape as usize]) {
            if !group.is_empty() {
                let count = self.upload(self.instances, group, VERTEX.len() as u32, INSTANCE);
                let corners = self.upload_mesh(vertices, indices);
                // SAFETY: both counts are the lengths of what was just uploaded.
                unsafe { self.gl.draw_elements_instanced(glow::TRIANGLES, corners, glow::UNSIGNED_INT, 0, count) }
            }
        }
    }

    fn draw_image(&self, Image { corners, size, pixels, smooth, .. }: &Image) {
        let [width, height] = size.map(i32::from);
        if pixels.len() != usize::from(size[0]) * usize::from(size[1]) {
            return;
        }
        let filter = if *smooth { glow::LINEAR } else { glow::NEAREST };
        // SAFETY: there are as many pixels as the size says, and the count of corners is what was just uploaded.
        unsafe {
            self.gl.active_texture(glow::TEXTURE0);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
            let (format, bytes) = (glow::RGBA, Some(bytemuck::cast_slice(pixels)));
            self.gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                width,
                height,
                0,
                format,
                glow::UNSIGNED_BYTE,
                bytes,
            );
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                self.gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
            }
            self.gl.draw_arrays(glow::TRIANGLE_STRIP, 0, self.upload(self.vertices, corners, 0, CORNER));
        }
    }

    /// Draws a quad whose corners the vertex shader makes up.
    pub fn draw_quad(&self) {
        self.begin();
        // SAFETY: no attribute is enabled, so nothing is read.
        unsafe { self.gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4) }
    }

    fn begin(&self) {
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.bind_vertex_array(Some(self.array));
            (0..(VERTEX.len() + INSTANCE.len()) as u32)
                .for_each(|location| self.gl.disable_vertex_attrib_array(location));
        }
    }

    fn upload_mesh(&self, vertices: &[Vertex], indices: &[u32]) -> i32 {
        self.upload(self.vertices, vertices, 0, VERTEX);
        // SAFETY: see the module's comment.
        unsafe {
            self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices));
            self.gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices), glow::STREAM_DRAW);
        }
        indices.len() as i32
    }

    /// Uploads `items` as the attributes from `first_location` on, and returns how many there are.
    fn upload<T: Pod>(&self, buffer: glow::Buffer, items: &[T], first_location: u32, layout: &[i32]) -> i32 {
        let mut offset = 0;
        // SAFETY: the layout covers exactly one `T`, as the assertion confirms.
        unsafe {
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(items), glow::STREAM_DRAW);
            for (location, &floats) in (first_location..).zip(layout) {
                let (size, kind) = if floats == COLOR { (4, glow::UNSIGNED_BYTE) } else { (floats, glow::FLOAT) };
                self.gl.enable_vertex_attrib_array(location);
                self.gl.vertex_attrib_pointer_f32(location, size, kind, floats == COLOR, size_of::<T>() as i32, offset);
                self.gl.vertex_attrib_divisor(location, u32::from(buffer == self.instances));
                offset += 4 * floats.max(1);
            }
        }
        assert_eq!(offset as usize, size_of::<T>());
        items.len() as i32
    }
}
