//! Control points that the user can drag, and the mesh files that the shape scenes read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};
use base::InputError;
use numerics::Mesh;

/// The most triangles that a shape scene works on.
pub const MAX_TRIANGLES: usize = 500_000;

/// How far each control point has been dragged from where its scene puts it.
#[derive(Default, Serialize, Deserialize)]
pub struct Net {
    offsets: BTreeMap<usize, Vector3<f64>>,
    #[serde(skip)]
    drag: MouseDrag,
}

impl Net {
    pub fn offset(&self, index: usize) -> Vector3<f64> {
        self.offsets.get(&index).copied().unwrap_or_default()
    }

    pub fn pointer(&mut self, pointer: &Pointer) -> bool {
        let before = self.drag.grip();
        let event =
            self.drag.update(pointer, |pick| Some(Grip { held: pick.id, target: pointer.at_depth_of(pick.point) }));
        if let (Some(before), DragEvent::Moved(grip)) = (before, event) {
            *self.offsets.entry(grip.held).or_default() += grip.target - before.target;
        }
        event.is_used()
    }

    pub fn panel(&mut self, panel: &mut Panel) {
        if panel.button("Put the points back") {
            self.offsets.clear();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, points: &[Vector3<f64>], radius: f64) {
        for (index, &point) in points.iter().enumerate() {
            let color =
                if self.drag.grip().is_some_and(|grip| grip.held == index) { Color::YELLOW } else { Color::ORANGE };
            canvas.pickable(index, |canvas| canvas.ball(point, radius, color));
        }
    }
}

/// The mesh in the one file given, or else in the OBJ text `built_in`.
pub fn open_mesh(files: &[PathBuf], built_in: &str) -> Result<Mesh> {
    let Some(path) = authoring::at_most_one(files)? else {
        return Ok(obj::parse(built_in, Path::new("the built-in mesh"))?);
    };
    let mesh = obj::load(path)?;
    let count = mesh.triangles.len();
    let cause = format!("has {count} triangles, and this scene takes 1 to {MAX_TRIANGLES}");
    ensure!((1..=MAX_TRIANGLES).contains(&count), InputError::in_file(path, cause));
    Ok(mesh)
}
