//! A closed surface from an OBJ file.

use authoring::{Result, ensure};
use numerics::Mesh;
use obj::repair::{Closed, Shell};
use obj::{Extent, Polygons};

use super::keep_used;

/// A surface that is wound outward, and has only the vertices that it uses.
pub struct Enclosure {
    pub surface: Mesh,
    pub volume: f64,
    /// What was repaired.
    pub notes: Vec<String>,
}

/// An error completes a sentence that starts with the file's name.
pub fn enclose(polygons: &Polygons) -> Result<Enclosure> {
    let closed = Closed::new(polygons).map_err(anyhow::Error::msg)?;
    let outward = |shell: &Shell| {
        Vec::from_iter(shell.triangles.iter().map(|&[a, b, c]| if shell.is_reversed() { [c, b, a] } else { [a, b, c] }))
    };
    let mut triangles = Vec::from_iter(closed.shells.iter().flat_map(outward));
    let surface = Mesh { vertices: keep_used(&closed.vertices, triangles.as_flattened_mut()), triangles };
    let volume = closed.volume();
    ensure!(volume > 1e-9 * Extent::of(&surface).size().powi(3), "is flat: it encloses no volume");
    Ok(Enclosure { surface, volume, notes: closed.notes })
}
