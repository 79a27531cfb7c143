//! What a film chooses for itself: its light, its backdrop, and the normals of its meshes.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::{Canvas, Color, Surface};

/// Takes the place of the theme's light and colours in a 3D view.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scenery {
    /// The direction of the sun, which is above the horizon. Its length is the sun's strength, usually 1.
    pub sun: Vector3<f64>,
    pub background: Color,
    pub ground: Color,
}

impl Canvas {
    pub fn scenery(&mut self, scenery: Scenery) {
        self.layer.scenery = Some(scenery);
    }

    /// A lit mesh in world coordinates, with a normal and a colour for each vertex. Zero normals make it faceted.
    pub fn mesh_with_normals(
        &mut self,
        positions: &[Vector3<f64>],
        normals: &[Vector3<f64>],
        triangles: &[[usize; 3]],
        color_of: impl Fn(usize) -> Color,
    ) {
        let colors: Vec<_> = (0..positions.len()).map(|index| self.tint(color_of(index))).collect();
        self.add_triangles(positions, normals, &colors, triangles, Surface::Smooth);
    }
}
