//! Triangles, in one colour or in many.

use numerics::nalgebra::Vector3;

use super::picture::{Batch, Vertex};
use super::{Canvas, Color, Point};

/// How a mesh is shaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Smooth,
    Faceted,
    /// Plain colour, as in a diagram.
    Unlit,
}

impl Canvas {
    pub fn mesh(&mut self, vertices: &[impl Point], triangles: &[[usize; 3]], surface: Surface, color: Color) {
        self.painted_mesh(vertices, triangles, surface, |_| color);
    }

    /// A mesh with a colour for each vertex.
    pub fn painted_mesh(
        &mut self,
        vertices: &[impl Point],
        triangles: &[[usize; 3]],
        surface: Surface,
        color_of: impl Fn(usize) -> Color,
    ) {
        let positions: Vec<_> = vertices.iter().map(|&vertex| self.place(vertex)).collect();
        let colors: Vec<_> = (0..vertices.len()).map(|index| self.tint(color_of(index))).collect();
        self.add_triangles(&positions, &normals(&positions, triangles, surface), &colors, triangles, surface);
    }

    /// A mesh with a colour for each triangle. The colours meet in sharp edges, even where the shading is smooth.
    pub fn patterned_mesh(
        &mut self,
        vertices: &[impl Point],
        triangles: &[[usize; 3]],
        surface: Surface,
        color_of: impl Fn(usize) -> Color,
    ) {
        let mut positions: Vec<_> = vertices.iter().map(|&vertex| self.place(vertex)).collect();
        let mut normals = normals(&positions, triangles, surface);
        let mut colors = vec![None; positions.len()];
        // A vertex is copied whenever a triangle wants it in another colour. These are the latest copies.
        let mut latest = Vec::from_iter(0..positions.len());
        let mut triangles = triangles.to_vec();
        for (index, triangle) in triangles.iter_mut().enumerate() {
            let color = self.tint(color_of(index));
            for corner in triangle {
                if *colors[latest[*corner]].get_or_insert(color) != color {
                    latest[*corner] = positions.len();
                    positions.push(positions[*corner]);
                    normals.push(normals[*corner]);
                    colors.push(Some(color));
                }
                *corner = latest[*corner];
            }
        }
        let colors: Vec<_> = colors.into_iter().map(|color| color.unwrap_or(Color::INK)).collect();
        self.add_triangles(&positions, &normals, &colors, &triangles, surface);
    }

    /// A plain convex polygon.
    pub fn polygon(&mut self, corners: &[impl Point], color: Color) {
        let fan: Vec<_> = (2..corners.len()).map(|last| [0, last - 1, last]).collect();
        self.mesh(corners, &fan, Surface::Unlit, color);
    }

    /// A plain rectangle in the xy plane, between opposite corners.
    pub fn rectangle(&mut self, corner: impl Point, opposite: impl Point, color: Color) {
        let (a, b) = (corner.xyz(), opposite.xyz());
        self.polygon(&[[a.x, a.y], [b.x, a.y], [b.x, b.y], [a.x, b.y]], color);
    }

    pub(super) fn add_triangles(
        &mut self,
        positions: &[Vector3<f64>],
        normals: &[Vector3<f64>],
        colors: &[Color],
        triangles: &[[usize; 3]],
        surface: Surface,
    ) {
        self.offer_triangles(triangles.iter().map(|triangle| triangle.map(|index| positions[index])));
        let (lit, opaque) = (surface != Surface::Unlit, colors.iter().all(|color| color.is_opaque()));
        let fits =
            |batch: &Batch| matches!(batch, Batch::Triangles { lit: l, opaque: o, .. } if (*l, *o) == (lit, opaque));
        if self.batch(fits).is_none() {
            self.batches().push(Batch::Triangles { lit, opaque, vertices: Vec::new(), indices: Vec::new() });
        }
        if let Some(Batch::Triangles { vertices, indices, .. }) = self.batch(fits) {
            indices.extend(triangles.as_flattened().iter().map(|&index| (vertices.len() + index) as u32));
            vertices.extend(positions.iter().zip(normals).zip(colors).map(|((position, normal), &color)| Vertex {
                position: position.cast().into(),
                normal: normal.try_normalize(0.0).unwrap_or_default().cast().into(),
                color,
            }));
        }
    }
}

/// A normal of any length for each vertex of a smooth surface, and zero for those of any other.
fn normals(positions: &[Vector3<f64>], triangles: &[[usize; 3]], surface: Surface) -> Vec<Vector3<f64>> {
    let mut normals = vec![Vector3::zeros(); positions.len()];
    if surface == Surface::Smooth {
        for &[a, b, c] in triangles {
            let weighted = (positions[b] - positions[a]).cross(&(positions[c] - positions[a]));
            for corner in [a, b, c] {
                normals[corner] += weighted;
            }
        }
    }
    normals
}
