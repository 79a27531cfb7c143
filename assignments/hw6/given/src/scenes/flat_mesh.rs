//! A flat mesh from a file: the plane that it lies in, and how the file's vertices map to those that move.

use authoring::prelude::*;
use numerics::Mesh;
use obj::repair::{Repaired, keep_vertices, used_vertices};
use obj::{Diagonals, Extent, Polygons};

use crate::elastic::MAX_TRIANGLES;

/// A mesh is flat if it is no thicker than this share of its size. Figures traced by hand are a little uneven.
const MAX_THICKNESS: f64 = 0.02;
/// A triangle stands on edge if its shadow on the plane is under this share of its area.
const MIN_SHADOW: f64 = 0.1;
/// A rise of less than this share of the mesh's size may be rounding.
const ROUNDING: f64 = 1e-4;

/// A plane, and the directions in it that the scenes call x and y.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    origin: Vector3<f64>,
    axes: [Vector3<f64>; 2],
}

impl Plane {
    pub const XY: Self =
        Self { origin: Vector3::new(0.0, 0.0, 0.0), axes: [Vector3::new(1.0, 0.0, 0.0), Vector3::new(0.0, 1.0, 0.0)] };

    /// The xy plane, turned by the least angle that makes it face along the unit vector `normal`.
    fn facing(normal: Vector3<f64>, height: f64) -> Self {
        let turned = |axis: Vector3<f64>| axis - (normal + Vector3::z()) * (axis.dot(&normal) / (1.0 + normal.z));
        Self { origin: normal * height, axes: [Vector3::x(), Vector3::y()].map(turned) }
    }

    fn flatten(&self, point: Vector3<f64>) -> Vector3<f64> {
        Vector3::new((point - self.origin).dot(&self.axes[0]), (point - self.origin).dot(&self.axes[1]), 0.0)
    }

    fn place(&self, point: Vector2<f64>) -> Vector3<f64> {
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y
    }
}

/// How a simulated mesh relates to its file.
#[derive(Serialize, Deserialize)]
pub struct Layout {
    pub plane: Plane,
    /// The file's index of each simulated vertex.
    pub file_indices: Vec<usize>,
    /// What becomes of each of the file's vertices.
    roles: Vec<Role>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Role {
    /// It is this simulated vertex, or a copy of it.
    Moves(usize),
    /// No face uses it, so it stays here.
    Stays(Vector3<f64>),
}

impl Layout {
    /// The simulated vertex that comes first in the file.
    pub fn first(&self) -> usize {
        self.roles
            .iter()
            .find_map(|role| if let Role::Moves(vertex) = role { Some(*vertex) } else { None })
            .unwrap_or(0)
    }

    /// A mesh in `plane` that has all of the file's vertices, in their order.
    pub fn export(&self, positions: &[Vector2<f64>], triangles: &[[usize; 3]], plane: Plane) -> Mesh {
        let position = |role: &Role| match *role {
            Role::Moves(vertex) => plane.place(positions[vertex]),
            Role::Stays(position) => position,
        };
        Mesh {
            vertices: self.roles.iter().map(position).collect(),
            triangles: triangles.iter().map(|triangle| triangle.map(|corner| self.file_indices[corner])).collect(),
        }
    }
}

pub struct FlatMesh {
    /// The vertices that faces use, in the plane's own x and y.
    pub mesh: Mesh,
    pub layout: Layout,
    /// What was repaired.
    pub notes: Vec<String>,
}

impl FlatMesh {
    /// An error completes a sentence that starts with the file's name.
    pub fn new(polygons: &Polygons) -> Result<Self> {
        let count = polygons.triangle_count();
        ensure!(count > 0, "has no faces");
        ensure!(count <= MAX_TRIANGLES, "has {count} triangles, and the limit is {MAX_TRIANGLES}");
        let mut repaired = repair(polygons, Diagonals::AboutAxis)?;
        let mut plane = plane_of(&repaired.mesh)?;
        // A quad must be split in the same way whichever plane it lies in.
        if plane != Plane::XY && count > polygons.faces.len() {
            repaired = repair(polygons, Diagonals::AsWritten)?;
        }

        let file_indices = used_vertices(&repaired.mesh);
        let mut mesh = keep_vertices(&repaired.mesh, &file_indices);
        let far = Extent::from(numerics::mesh::bounds(mesh.vertices.iter().map(|&vertex| plane.flatten(vertex))));
        plane.origin = plane.place(far.drawn_origin().xy());
        for vertex in &mut mesh.vertices {
            *vertex = plane.flatten(*vertex);
        }
        let role =
            |(original, &position)| file_indices.binary_search(original).map_or(Role::Stays(position), Role::Moves);
        let roles = repaired.originals.iter().zip(&polygons.vertices).map(role).collect();

        let (mut notes, pieces) = (repaired.notes(), repaired.pieces());
        notes.extend((pieces > 1).then(|| format!("The mesh is in {pieces} pieces that share no edge.")));
        Ok(Self { mesh, layout: Layout { plane, file_indices, roles }, notes })
    }
}

fn repair(polygons: &Polygons, diagonals: Diagonals) -> Result<Repaired> {
    let mut repaired = Repaired::new(polygons, diagonals);
    Extent::of(&repaired.mesh).check_size().map_err(anyhow::Error::msg)?;
    repaired.remove_slivers();
    ensure!(!repaired.mesh.triangles.is_empty(), "has no faces with any area");
    Ok(repaired)
}

/// The plane that a mesh lies in, or why it lies in none.
fn plane_of(mesh: &Mesh) -> Result<Plane> {
    let areas = Vec::from_iter(mesh.corners().map(|[a, b, c]| (b - a).cross(&(c - a))));
    let heights = |normal: &Vector3<f64>| {
        let heights = mesh.corners().flatten().map(|corner| corner.dot(normal));
        heights.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), height| (low.min(height), high.max(height)))
    };
    let thickness = |normal: &Vector3<f64>| {
        let (low, high) = heights(normal);
        high - low
    };
    // A plane of the axes is taken exactly, unless a tilted one fits far better.
    let (fitted, size) = (mean_normal(&areas), Extent::of(mesh).size());
    let allowed = (2.0 * thickness(&fitted)).min(MAX_THICKNESS * size);
    let normal = FRONTS.into_iter().find(|axis| thickness(axis) <= allowed).unwrap_or(fitted);

    let (low, high) = heights(&normal);
    ensure!(
        high - low <= MAX_THICKNESS * size,
        "is not flat: it is thicker than {}% of its size, and this scene needs a mesh that lies in one plane",
        100.0 * MAX_THICKNESS
    );
    ensure!(!mesh.boundary_edges().is_empty(), "is not flat: it is a closed surface, and this scene needs one sheet");
    for ((triangle, [a, b, c]), area) in mesh.triangles.iter().zip(mesh.corners()).zip(&areas) {
        let (shadow, sides) = (area.dot(&normal).abs(), [b - a, c - b, a - c]);
        let rises = sides.iter().any(|side| side.dot(&normal).abs() > ROUNDING * size);
        let has_no_shadow = sides.iter().any(|side| shadow <= 5e-12 * side.norm_squared());
        let [a, b, c] = triangle.map(|index| index + 1);
        ensure!(
            !(has_no_shadow || rises && shadow < MIN_SHADOW * area.norm()),
            "is not flat: the triangle on vertices {a}, {b} and {c} stands on edge"
        );
    }
    Ok(if normal == Vector3::z() { Plane::XY } else { Plane::facing(normal, low.midpoint(high)) })
}

/// The sides from which a mesh is seen, in order of preference: the front, above, and the left.
const FRONTS: [Vector3<f64>; 3] =
    [Vector3::new(0.0, 0.0, 1.0), Vector3::new(0.0, 1.0, 0.0), Vector3::new(-1.0, 0.0, 0.0)];

/// The triangles' mean normal, on the side from which the mesh is seen. Their winding makes no difference.
fn mean_normal(areas: &[Vector3<f64>]) -> Vector3<f64> {
    let largest = areas.iter().max_by(|a, b| a.norm().total_cmp(&b.norm())).copied().unwrap_or_default();
    let normal = areas.iter().map(|area| area * area.dot(&largest).signum()).sum::<Vector3<f64>>().normalize();
    let towards_front = FRONTS.iter().map(|front| front.dot(&normal)).find(|share| share.abs() > 0.01);
    normal * towards_front.unwrap_or(1.0).signum()
}
