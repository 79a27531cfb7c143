//! Builds a binary glTF file: lists of JSON objects that name each other by index, and one buffer.

use std::collections::BTreeMap;

use authoring::Result;
use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

/// glTF's numbers for the kinds of component, and for the uses of a buffer view.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
pub struct Builder {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
}

impl Builder {
    /// Adds an object to a list such as `nodes`, and returns its index.
    pub fn add(&mut self, list: &'static str, object: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(object);
        list.len() - 1
    }

    /// The index of an equal object, which is added if there is none.
    pub fn share(&mut self, list: &'static str, object: Value) -> usize {
        let found = self.lists.get(list).and_then(|known| known.iter().position(|other| *other == object));
        found.unwrap_or_else(|| self.add(list, object))
    }

    /// Adds a buffer view.
    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// Adds an accessor for something with `width` numbers at each vertex.
    pub fn attribute(&mut self, numbers: &[f64], width: usize) -> usize {
        self.floats_for(numbers, width, Some(VERTICES))
    }

    /// Adds an accessor for times, keys or matrices.
    pub fn floats(&mut self, numbers: &[f64], width: usize) -> usize {
        self.floats_for(numbers, width, None)
    }

    /// Adds an accessor for four joints at each vertex.
    pub fn joints(&mut self, joints: &[usize]) -> usize {
        let view = self.view(joints.iter().flat_map(|&joint| (joint as u16).to_le_bytes()), Some(VERTICES));
        self.add("accessors", accessor(view, UNSIGNED_SHORT, joints.len(), 4))
    }

    pub fn indices(&mut self, indices: &[usize]) -> usize {
        let view = self.view(indices.iter().flat_map(|&index| (index as u32).to_le_bytes()), Some(INDICES));
        self.add("accessors", accessor(view, UNSIGNED_INT, indices.len(), 1))
    }

    /// `root` holds everything but the lists.
    pub fn finish(mut self, mut root: Value) -> Result<Vec<u8>> {
        self.add("buffers", json!({"byteLength": self.buffer.len()}));
        for (name, list) in self.lists {
            root[name] = list.into();
        }
        // The writer works out the length.
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        Ok(Glb { header, json: root.to_string().into_bytes().into(), bin: Some(self.buffer.into()) }.to_vec()?)
    }

    fn floats_for(&mut self, numbers: &[f64], width: usize, target: Option<u32>) -> usize {
        let view = self.view(numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()), target);
        let mut accessor = accessor(view, FLOAT, numbers.len(), width);
        // Times and positions must state their bounds.
        if width == 1 || width == 3 && target.is_some() {
            let column = |part| numbers.iter().skip(part).step_by(width).map(|&number| f64::from(number as f32));
            accessor["min"] = (0..width).map(|part| column(part).fold(f64::MAX, f64::min)).collect();
            accessor["max"] = (0..width).map(|part| column(part).fold(f64::MIN, f64::max)).collect();
        }
        self.add("accessors", accessor)
    }
}

fn accessor(view: usize, component: u32, numbers: usize, width: usize) -> Value {
    let kind = match width {
        1 => "SCALAR".into(),
        16 => "MAT4".into(),
        _ => format!("VEC{width}"),
    };
    json!({"bufferView": view, "componentType": component, "count": numbers / width, "type": kind})
}

/// The numbers of some vectors, one after another.
pub fn flat<'a, V: IntoIterator<Item = &'a f64>>(vectors: impl IntoIterator<Item = V>) -> Vec<f64> {
    vectors.into_iter().flatten().copied().collect()
}
