//! The draw list that a worker sends to the viewer. Its arrays are laid out as OpenGL reads them.

use bytemuck::{Pod, Zeroable};
use numerics::nalgebra::{Vector2, Vector3};
use serde::{Deserialize, Serialize};

use super::{Color, ColorScale, Shape};
use crate::panel::Widget;
use crate::{Button, Camera, Fault, Modifiers, Phase, Pick, Pointer};

/// What the viewer wants drawn. Lengths are in logical pixels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub camera: Camera,
    pub size: Vector2<f64>,
    /// Whether a person is working in the view. A film leaves out the editor's pane and handles.
    pub interactive: bool,
    pub cursor: Option<Vector2<f64>>,
    /// The recorded numbers for [`Scene::draw_ghost`](crate::Scene::draw_ghost).
    pub ghost: Option<Vec<f64>>,
}

impl View {
    pub fn new(camera: Camera, size: Vector2<f64>) -> Self {
        Self { camera, size, interactive: false, cursor: None, ghost: None }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Picture {
    /// The scene, the editor's pane, or one above the other.
    pub layers: Vec<Layer>,
    pub widgets: Vec<Widget>,
    pub marks: Vec<Mark>,
    /// What is under the cursor.
    pub hovered: Option<Pick>,
    /// Why the picture is unfinished.
    pub fault: Option<Fault>,
}

/// A span of frames to colour on the timeline.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub first: u64,
    pub last: u64,
    pub color: Color,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layer {
    pub is_pane: bool,
    /// How far below the top of the view it begins.
    pub top: f64,
    pub size: Vector2<f64>,
    pub camera: Camera,
    pub scenery: Option<super::Scenery>,
    pub ground: Option<Ground>,
    pub batches: Vec<Batch>,
    /// What the ghost draws. It lies over the `batches` as one even veil, so the two never fight over a pixel.
    pub ghost: Vec<Batch>,
    pub ghost_curves: Vec<GhostCurve>,
    pub labels: Vec<Label>,
    pub legends: Vec<Legend>,
}

impl Layer {
    pub fn holds(&self, cursor: Vector2<f64>) -> bool {
        (0.0..self.size.x).contains(&cursor.x) && (self.top..self.top + self.size.y).contains(&cursor.y)
    }

    /// A left-button event at `cursor`, which is measured from the top left of the whole view.
    pub fn pointer(&self, phase: Phase, cursor: Vector2<f64>) -> Pointer {
        Pointer {
            phase,
            button: Button::Left,
            modifiers: Modifiers::default(),
            ray: self.camera.ray(cursor - Vector2::new(0.0, self.top), self.size),
            forward: self.camera.axes()[2],
            pixel: self.camera.pixel_at(self.camera.target, self.size),
            picked: None,
            pane: self.is_pane.then_some(self.size),
        }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Ground {
    pub height: f64,
    pub spacing: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Batch {
    Segments(#[serde(with = "packed")] Vec<Segment>),
    Sprites(#[serde(with = "packed")] Vec<Sprite>),
    Solids {
        shape: Shape,
        opaque: bool,
        #[serde(with = "packed")]
        instances: Vec<Instance>,
    },
    Triangles {
        lit: bool,
        opaque: bool,
        #[serde(with = "packed")]
        vertices: Vec<Vertex>,
        #[serde(with = "packed")]
        indices: Vec<u32>,
    },
    Image(Image),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Image {
    /// Where the bottom left, bottom right, top left and top right corners lie.
    pub corners: [[f32; 3]; 4],
    /// The number of columns, and of rows.
    pub size: [u16; 2],
    /// The rows in turn, from the bottom.
    #[serde(with = "packed")]
    pub pixels: Vec<Color>,
    pub smooth: bool,
    pub opaque: bool,
}

/// A line with round ends, or with square ends if its two widths differ.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    pub ends: [[f32; 3]; 2],
    /// The width at each end, in pixels.
    pub widths: [f32; 2],
    /// Each end has 1 if another segment carries on there and 0 if not. It keeps the two from overlapping.
    pub joined: [f32; 2],
    pub colors: [Color; 2],
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    pub centre: [f32; 3],
    pub radius: f32,
    pub color: Color,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The images of the three axes, then of the origin.
    pub columns: [[f32; 3]; 4],
    pub color: Color,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    /// The unit normal, or zero for a faceted surface.
    pub normal: [f32; 3],
    pub color: Color,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Label {
    /// The label's position, in pixels from the layer's top left corner.
    pub at: [f32; 2],
    pub text: String,
    pub color: Color,
    pub align: Align,
}

/// Says what the colours mean. The window lays it out, because only the window knows its fonts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Legend {
    Scale { title: String, scale: ColorScale },
    Key(Vec<(Color, String)>),
}

/// A place kept for a graph of one of the ghost's numbers. The window fills it, because it has the whole recording.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct GhostCurve {
    /// The batch of segments that the curve goes at the start of.
    pub(super) batch: usize,
    /// Which number of the ghost's pose it follows.
    pub(super) number: usize,
    /// Where a value of 0 at time 0 lies, then how far a second and a unit of value move that.
    pub(super) axes: [Vector3<f64>; 3],
    pub(super) color: Color,
}

/// Which side of its point a label lies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    Right,
    Left,
    Above,
    Below,
    Centre,
}

/// Sends an array as one block of bytes.
mod packed {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}
