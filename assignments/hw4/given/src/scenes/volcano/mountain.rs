//! The mesh that the embers fall on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use authoring::prelude::*;
use base::InputError;
use numerics::{Mesh, Ray};
use obj::Extent;
use particles::TriangleMesh;

const VOLCANO: &str = include_str!("../../../../../../assets/meshes/volcano.obj");
/// A mesh from a file is scaled to fit in a box of this size, in metres.
const ROOM: Vector3<f64> = Vector3::new(120.0, 50.0, 120.0);

#[derive(Serialize, Deserialize)]
pub struct Mountain {
    pub rock: Arc<TriangleMesh>,
    /// Where the embers start: just above the highest rock on the y axis.
    pub vent: Vector3<f64>,
}

impl Document for Mountain {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let mesh = match authoring::at_most_one(files)? {
            Some(path) => fitted(obj::load(path)?, path)?,
            None => obj::parse(VOLCANO, Path::new("volcano.obj"))?,
        };
        // A hair off the axis, where a mesh often has a vertex that a ray could slip past.
        let ray = Ray { origin: Vector3::new(1e-6, 2.0 * ROOM.y, 2e-6), direction: -Vector3::y() };
        let drop = mesh.corners().filter_map(|corners| ray.hit_triangle(corners)).fold(ray.origin.y, f64::min);
        Ok(Self { vent: ray.at(drop - 0.5), rock: Arc::new(mesh.into()) })
    }
}

/// Stands a mesh on the ground, in the middle of the view.
fn fitted(mut mesh: Mesh, path: &Path) -> Result<Mesh, InputError> {
    let extent @ Extent { low, high } = Extent::of(&mesh);
    extent.check_size().map_err(|cause| InputError::in_file(path, cause))?;
    let scale = ROOM.component_div(&(high - low)).min();
    let foot = Vector3::new(low.x.midpoint(high.x), low.y, low.z.midpoint(high.z));
    for vertex in mesh.vertices.iter_mut() {
        *vertex = (*vertex - foot) * scale;
    }
    if mesh.area() > 0.0 { Ok(mesh) } else { Err(InputError::in_file(path, "a mountain needs a face with some area")) }
}
