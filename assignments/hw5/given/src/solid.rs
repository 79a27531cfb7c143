//! The shape that a scene moves: the built-in block, or a closed mesh.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use authoring::Document;
use base::InputError;
use numerics::Mesh;
use numerics::topology::Edges;
use obj::Polygons;
use obj::repair::{Closed, announce};
use serde::{Deserialize, Serialize};

use crate::{Body, MassProperties, Rules, Vector3};

const BLOCK: Vector3<f64> = Vector3::new(4.0, 1.0, 3.0);
/// The diagonal of a mesh's bounding box.
const SIZES: RangeInclusive<f64> = 1e-6..=1e6;
/// Edges are drawn where the cosine of the angle between their faces is below this.
const CREASE: f64 = 0.75;

#[derive(Serialize, Deserialize)]
pub struct Solid {
    /// The mesh is centred on its bounding box, so that a far offset in the file costs the integrals no digits.
    pub(crate) mesh: Mesh,
    /// The vertices that some face uses.
    corners: Vec<usize>,
    pub(crate) creases: Vec<[usize; 2]>,
    is_block: bool,
    /// What was repaired as the file was read.
    pub(crate) notes: Vec<String>,
}

/// A [`Solid`] at some scale and density, with the mass properties that the student's rule found.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct BodyWithMass {
    pub body: Body,
    /// The distance from the centre of mass to the farthest vertex.
    pub radius: f64,
    scale: f64,
    centre: Vector3<f64>,
}

impl Document for Solid {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let Some(path) = authoring::at_most_one(files)? else { return Self::new(&block(BLOCK).into(), true) };
        let solid = Self::new(&obj::load_polygons(path)?, false);
        let solid = solid.map_err(|error| InputError::in_file(path, error.to_string()))?;
        Ok(Self { notes: announce(path, solid.notes), ..solid })
    }
}

/// A box around the origin. Vertex 0 is the least along every axis.
pub(crate) fn block(size: Vector3<f64>) -> Mesh {
    let corner = |bits: usize| Vector3::from_fn(|axis, _| size[axis] * ((bits >> axis & 1) as f64 - 0.5));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Mesh { vertices: (0..8).map(corner).collect(), triangles }
}

impl Solid {
    fn new(polygons: &Polygons, is_block: bool) -> Result<Self> {
        let closed = Closed::new(polygons).map_err(anyhow::Error::msg)?;
        let mut triangles = Vec::new();
        for shell in &closed.shells {
            triangles.extend(
                shell.triangles.iter().map(|&[a, b, c]| if shell.is_reversed() { [a, c, b] } else { [a, b, c] }),
            );
        }
        let (volume, mut mesh) = (closed.volume(), Mesh { vertices: closed.vertices, triangles });
        let (low, high) = numerics::mesh::bounds(mesh.corners().flatten());
        let (size, (least, most)) = ((high - low).norm(), SIZES.into_inner());
        ensure!(SIZES.contains(&size), "is {size:.2e} across, and must be from {least:e} to {most:e}");
        ensure!(volume > 1e-9 * size.powi(3), "is flat: it encloses no volume, so it has no mass");
        for vertex in mesh.vertices.iter_mut() {
            *vertex -= low + (high - low) / 2.0;
        }
        let corners = obj::repair::used_vertices(&mesh);
        Ok(Self { creases: creases(&mesh), mesh, corners, is_block, notes: closed.notes })
    }

    /// Half the diagonal of the bounding box, which needs no rule.
    pub(crate) fn half_diagonal(&self) -> f64 {
        numerics::mesh::bounds(self.corners.iter().map(|&corner| self.mesh.vertices[corner])).1.norm()
    }

    pub(crate) fn with_mass(&self, rules: &Rules, scale: f64, density: f64) -> Result<BodyWithMass> {
        let (rule, MassProperties { mass, centre, inertia }) = if self.is_block {
            ("block-mass", rules.block_mass(BLOCK * scale, density))
        } else {
            let triangles: Vec<_> = self.mesh.corners().map(|corners| corners.map(|corner| corner * scale)).collect();
            ("mesh-mass", rules.mesh_mass(&triangles, density))
        };
        let body = Body::new(mass, inertia).with_context(|| {
            format!("the rule `{rule}` returned a mass ({mass}) or a principal moment that is not positive")
        })?;
        let distances = self.corners.iter().map(|&corner| (self.mesh.vertices[corner] * scale - centre).norm());
        Ok(BodyWithMass { body, radius: distances.fold(0.0, f64::max), scale, centre })
    }
}

impl BodyWithMass {
    /// Every vertex of the file, in the body's own coordinates.
    pub fn vertices(&self, solid: &Solid) -> Vec<Vector3<f64>> {
        solid.mesh.vertices.iter().map(|vertex| vertex * self.scale - self.centre).collect()
    }

    /// The vertices that can touch the floor.
    pub fn corners(&self, solid: &Solid) -> Vec<Vector3<f64>> {
        solid.corners.iter().map(|&corner| solid.mesh.vertices[corner] * self.scale - self.centre).collect()
    }
}

fn creases(mesh: &Mesh) -> Vec<[usize; 2]> {
    let normals: Vec<_> = mesh.corners().map(|[a, b, c]| (b - a).cross(&(c - a)).try_normalize(0.0)).collect();
    let mut creases = Vec::new();
    for sides in Edges::new(&mesh.triangles).iter() {
        if let [one, other] = sides
            && let (Some(first), Some(second)) = (normals[one.triangle()], normals[other.triangle()])
            && first.dot(&second) < CREASE
        {
            creases.push(one.edge);
        }
    }
    creases
}
