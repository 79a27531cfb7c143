//! The jelly's file, and the body that is made from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use authoring::prelude::*;
use numerics::Mesh;
use numerics::mesh::bounds;

use crate::fem::Body;
use crate::mesh::lattice::{Lattice, split_long_edges};
use crate::mesh::{Anchor, TetFile, TetMesh, closed, medit, tetgen};

const BUNNY: &str = include_str!("../../../../../../assets/meshes/bunny.obj");

/// A solid, moved to the origin and scaled to be one metre along its longest side. One material then suits them all.
#[derive(Serialize, Deserialize)]
pub struct JellyFile {
    /// The surface. For a file of tetrahedra, it has all of their vertices.
    pub surface: Mesh,
    /// The file's own tetrahedra, and how many vertices it lists, unless it is only a surface.
    tetrahedra: Option<(Vec<[usize; 4]>, usize)>,
    /// The longest side, in the file's units.
    pub size: f64,
    /// The volume, in the file's units.
    pub volume: f64,
    /// What was repaired as the file was read.
    pub notes: Vec<String>,
}

impl Document for JellyFile {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let kind = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let kinds: Vec<_> = files.iter().map(|path| kind(path)).collect();
        match (files, &Vec::from_iter(kinds.iter().map(String::as_str))[..]) {
            ([], _) => Self::of_surface(&obj::parse(BUNNY, Path::new("bunny.obj"))?.into()),
            ([path], ["obj"]) => {
                let file = Self::of_surface(&obj::load_polygons(path)?);
                let file = file.map_err(|error| anyhow!("{}: {error}", path.display()))?;
                Ok(Self { notes: obj::repair::announce(path, file.notes), ..file })
            }
            ([path], ["mesh"]) => Ok(Self::of_tetrahedra(medit::load(path)?)),
            ([node], ["node"]) => Ok(Self::of_tetrahedra(tetgen::load(node, &partner(node, "ele"))?)),
            ([ele], ["ele"]) => Ok(Self::of_tetrahedra(tetgen::load(&partner(ele, "node"), ele)?)),
            ([node, ele], ["node", "ele"]) | ([ele, node], ["ele", "node"]) => {
                Ok(Self::of_tetrahedra(tetgen::load(node, ele)?))
            }
            ([path], _) => {
                bail!("{}: this scene opens a closed .obj, a .mesh, or a .node with its .ele", path.display())
            }
            _ => bail!("this scene takes one file, or a .node and its .ele, but {} were given", files.len()),
        }
    }
}

/// The other file of a pair, whose extension may be in either case.
fn partner(path: &Path, extension: &str) -> PathBuf {
    let (lower, upper) = (path.with_extension(extension), path.with_extension(extension.to_uppercase()));
    if !lower.exists() && upper.exists() { upper } else { lower }
}

impl JellyFile {
    fn of_surface(polygons: &obj::Polygons) -> Result<Self> {
        let closed::Enclosure { surface, volume, notes } = closed::enclose(polygons)?;
        Ok(Self { notes, ..Self::fitted(surface, None, volume) })
    }

    fn of_tetrahedra(TetFile { mesh, listed_vertices }: TetFile) -> Self {
        let (triangles, volume) = (mesh.boundary(), mesh.volume());
        Self::fitted(Mesh { vertices: mesh.vertices, triangles }, Some((mesh.tetrahedra, listed_vertices)), volume)
    }

    fn fitted(mut surface: Mesh, tetrahedra: Option<(Vec<[usize; 4]>, usize)>, volume: f64) -> Self {
        let (low, high) = surface.bounds();
        let size = (high - low).max();
        for vertex in &mut surface.vertices {
            *vertex = (*vertex - (low + high) / 2.0) / size;
        }
        Self { surface, tetrahedra, size, volume, notes: Vec::new() }
    }
}

/// The tetrahedra, and the skin that they carry.
pub struct Shaped {
    pub body: Body,
    /// The skin's vertices, beginning with those of the file's surface.
    pub skin: Vec<Anchor>,
    pub triangles: Vec<[usize; 3]>,
    /// The points of the skin that meet the floor.
    pub feet: Vec<Anchor>,
    /// The edges on the outside of the tetrahedra.
    pub edges: Vec<[usize; 2]>,
    /// The number of vertices to report: the file's own, where it has tetrahedra.
    pub vertices: usize,
    /// The tetrahedra's volume at rest (m³).
    pub volume: f64,
}

impl Shaped {
    /// A surface is given a lattice of about `elements` tetrahedra.
    pub fn new(file: &JellyFile, elements: usize) -> Self {
        if let Some((tetrahedra, listed)) = &file.tetrahedra {
            let mesh = TetMesh { vertices: file.surface.vertices.clone(), tetrahedra: tetrahedra.clone() };
            let skin: Vec<_> = (0..mesh.vertices.len()).map(Anchor::at_vertex).collect();
            return Self { vertices: *listed, ..Self::of(mesh, skin.clone(), file.surface.triangles.clone(), skin) };
        }
        let lattice = Lattice::around(&file.surface, elements);
        let fine = split_long_edges(&file.surface, lattice.spacing.x / 2.0);
        let (mesh, skin) = lattice.carrying(&fine.vertices);
        // The lattice can feel no finer detail than the outermost vertex in each eighth of a cube.
        let eighths = Lattice { spacing: lattice.spacing / 2.0, ..lattice };
        let mut outermost = BTreeMap::new();
        for (index, &vertex) in fine.vertices.iter().enumerate() {
            let best = outermost.entry(eighths.locate(vertex).0).or_insert(index);
            if vertex.norm_squared() > fine.vertices[*best].norm_squared() {
                *best = index;
            }
        }
        let feet = outermost.values().map(|&index| skin[index]).collect();
        Self::of(mesh, skin, fine.triangles, feet)
    }

    fn of(mesh: TetMesh, skin: Vec<Anchor>, triangles: Vec<[usize; 3]>, feet: Vec<Anchor>) -> Self {
        let edges = Mesh { vertices: Vec::new(), triangles: mesh.boundary() }.edges();
        let (vertices, volume) = (mesh.vertices.len(), mesh.volume());
        Self { body: Body::new(mesh, |_| false), skin, triangles, feet, edges, vertices, volume }
    }

    pub fn skin_at(&self, positions: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
        self.skin.iter().map(|anchor| anchor.position(positions)).collect()
    }

    /// The height of the skin's lowest point.
    pub fn lowest(&self, positions: &[Vector3<f64>]) -> f64 {
        bounds(self.skin_at(positions)).0.y
    }

    /// The side of a cube that six of its tetrahedra would fill (m).
    pub fn element_size(&self) -> f64 {
        let cubed = 6.0 * self.volume / self.body.mesh.tetrahedra.len() as f64;
        // The last digit of a cube root differs between machines.
        f64::from(cubed.cbrt() as f32)
    }
}
