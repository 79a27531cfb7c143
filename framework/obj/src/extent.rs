//! The box around a mesh from a file, and how to draw one that single precision cannot hold.

use std::ops::RangeInclusive;

use numerics::Mesh;
use numerics::mesh::bounds;
use numerics::nalgebra::{Matrix4, Vector3};

/// The sizes that a mesh may have. Beyond them, products of its areas overflow or vanish.
const SIZES: RangeInclusive<f64> = 1e-30..=1e30;
/// The sizes that are drawn as they are.
const DRAWN_SIZES: RangeInclusive<f64> = 1e-4..=1e6;
/// A mesh that is more than this many times its size from the origin would be drawn with visible rounding.
const FAR: f64 = 1e3;

/// The least and greatest corners of the box around a mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extent {
    pub low: Vector3<f64>,
    pub high: Vector3<f64>,
}

impl Extent {
    /// Vertices that no face uses count only if there are no faces.
    pub fn of(mesh: &Mesh) -> Self {
        if mesh.triangles.is_empty() { mesh.bounds() } else { bounds(mesh.corners().flatten()) }.into()
    }

    /// The longest side.
    pub fn size(&self) -> f64 {
        (self.high - self.low).max()
    }

    /// Refuses a size that cannot be computed with. The error completes a sentence that starts with the file's name.
    pub fn check_size(&self) -> Result<(), String> {
        let size = self.size();
        if size == 0.0 || SIZES.contains(&size) {
            Ok(())
        } else {
            Err(format!("is {size:.2e} across, and must be from {:e} to {:e}", SIZES.start(), SIZES.end()))
        }
    }

    /// The point that is drawn at the origin. It is the origin itself, unless the mesh is far from there.
    pub fn drawn_origin(&self) -> Vector3<f64> {
        let middle = (self.low + self.high) / 2.0;
        if middle.amax() > FAR * self.size() { middle } else { Vector3::zeros() }
    }

    /// The scale at which the mesh is drawn. It is 1, unless the mesh is huge or tiny.
    pub fn drawn_scale(&self) -> f64 {
        let size = self.size();
        if size == 0.0 || DRAWN_SIZES.contains(&size) { 1.0 } else { size.recip() }
    }

    /// Takes the file's coordinates to those in which the mesh is drawn.
    pub fn to_drawn(&self) -> Matrix4<f64> {
        Matrix4::new_translation(&-self.drawn_origin()).append_scaling(self.drawn_scale())
    }

    pub fn as_drawn(&self, point: Vector3<f64>) -> Vector3<f64> {
        (point - self.drawn_origin()) * self.drawn_scale()
    }

    /// The least and greatest corners as they are drawn.
    pub fn drawn(&self) -> (Vector3<f64>, Vector3<f64>) {
        (self.as_drawn(self.low), self.as_drawn(self.high))
    }
}

impl From<(Vector3<f64>, Vector3<f64>)> for Extent {
    fn from((low, high): (Vector3<f64>, Vector3<f64>)) -> Self {
        Self { low, high }
    }
}
