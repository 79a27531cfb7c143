//! Control points that the user can drag, and the mesh files that the shape scenes read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};
use base::InputError;
use numerics::Mesh;
use obj::{Extent, Polygons};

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

/// A mesh that a shape scene has read.
#[derive(Serialize, Deserialize)]
pub struct ShapeFile {
    pub mesh: Mesh,
    /// The box around its faces.
    bounds: (Vector3<f64>, Vector3<f64>),
    /// What was repaired as it was read.
    pub notes: Vec<String>,
}

impl ShapeFile {
    /// Reads the one file given, or else the OBJ text `built_in`. `prepare` makes the mesh, and the notes on it.
    pub fn open(files: &[PathBuf], built_in: &str, prepare: fn(&Polygons) -> (Mesh, Vec<String>)) -> Result<Self> {
        let file = authoring::at_most_one(files)?;
        let path = file.unwrap_or(Path::new("the built-in mesh"));
        let polygons = if file.is_some() { obj::load_polygons(path)? } else { obj::parse(built_in, path)?.into() };
        let count = polygons.triangle_count();
        let cause = format!("has {count} triangles, and this scene takes 1 to {MAX_TRIANGLES}");
        ensure!((1..=MAX_TRIANGLES).contains(&count), InputError::in_file(path, cause));
        let (mesh, notes) = prepare(&polygons);
        ensure!(!mesh.triangles.is_empty(), InputError::in_file(path, "has no faces with any area"));
        let extent = Extent::of(&mesh);
        extent.check_size().map_err(|cause| InputError::in_file(path, cause))?;
        Ok(Self { mesh, bounds: (extent.low, extent.high), notes: obj::repair::announce(path, notes) })
    }

    pub fn extent(&self) -> Extent {
        self.bounds.into()
    }
}
