//! The closed surfaces of a solid, and which of them are hollows.

use numerics::mesh::bounds;
use numerics::nalgebra::Vector3;
use numerics::topology::{Edges, NotClosed, closed_shells};
use numerics::{Mesh, Ray};

use super::Repaired;
use super::winding::{Patch, patches};
use crate::{Diagonals, Extent, Polygons};

pub const MAX_CLOSED_TRIANGLES: usize = 200_000;
/// The most separate closed surfaces. Each is tested against the others, to find the hollows.
pub const MAX_SHELLS: usize = 100;

type Triangles = Vec<[usize; 3]>;

/// A solid, as the surfaces that bound it.
pub struct Closed {
    /// All of the file's vertices, in their order.
    pub vertices: Vec<Vector3<f64>>,
    pub shells: Vec<Shell>,
    /// What was repaired.
    pub notes: Vec<String>,
}

/// One connected, closed surface.
pub struct Shell {
    /// They all wind as the first does, which may be inward.
    pub triangles: Vec<[usize; 3]>,
    /// The enclosed volume, which is negative if the triangles face inward.
    pub volume: f64,
    /// Whether it lies inside an odd number of the others.
    pub is_hollow: bool,
}

impl Shell {
    /// Whether its triangles face into the material.
    pub fn is_reversed(&self) -> bool {
        (self.volume < 0.0) != self.is_hollow
    }
}

impl Closed {
    /// Repairs a file's faces, and finds their inside. The error completes a sentence that starts with the file's name.
    pub fn new(polygons: &Polygons) -> Result<Self, String> {
        let count = polygons.triangle_count();
        if count > MAX_CLOSED_TRIANGLES {
            return Err(format!("has {count} triangles, and the limit is {MAX_CLOSED_TRIANGLES}"));
        }
        let as_written = polygons.split(Diagonals::default());
        Extent::of(&as_written).check_size()?;
        let repaired = Repaired::new(polygons, Diagonals::default());
        if repaired.mesh.triangles.is_empty() {
            let which = if count == 0 { "" } else { " with any area" };
            return Err(format!("has no faces{which}, so it encloses no volume"));
        }
        let (shells, repaired) = match shells_of(&repaired.mesh.triangles) {
            Ok(shells) => (shells, repaired),
            Err(fault) => second_try(&repaired, as_written).ok_or_else(|| explain(fault, &repaired.mesh))?,
        };
        if shells.len() > MAX_SHELLS {
            return Err(format!("has {} separate parts, and the limit is {MAX_SHELLS}", shells.len()));
        }
        let shells = nested(&repaired.mesh.vertices, shells);
        Ok(Self { notes: repaired.notes(), vertices: repaired.mesh.vertices, shells })
    }

    /// The volume of the material.
    pub fn volume(&self) -> f64 {
        self.shells.iter().map(|shell| if shell.is_reversed() { -shell.volume } else { shell.volume }).sum()
    }
}

/// A stray sliver may be all that is wrong. Or the parts may be closed as written, and touch so closely that some of
/// their faces were taken for repeats.
fn second_try(repaired: &Repaired, as_written: Mesh) -> Option<(Vec<Triangles>, Repaired)> {
    let mut without_slivers = repaired.clone();
    without_slivers.remove_slivers();
    let close = |other: Repaired| {
        let shells = shells_of(&other.mesh.triangles).ok().filter(|shells| !shells.is_empty())?;
        Some((shells, other))
    };
    close(without_slivers).or_else(|| close(Repaired::as_it_is(as_written)))
}

/// Closed parts may share edges, as blocks that stand corner to corner do.
fn shells_of(triangles: &[[usize; 3]]) -> Result<Vec<Triangles>, NotClosed> {
    let fault = match closed_shells(triangles) {
        Err(fault @ NotClosed::NonManifold { .. }) => fault,
        other => return other,
    };
    let wound = |&(index, is_against): &(usize, bool)| {
        let [a, b, c] = triangles[index];
        if is_against { [a, c, b] } else { [a, b, c] }
    };
    let close = |patch: &Patch| {
        let shell = Vec::from_iter(patch.members.iter().map(wound));
        let is_closed = Edges::new(&shell)
            .iter()
            .all(|sides| 2 * sides.iter().filter(|side| side.is_ascending).count() == sides.len());
        if is_closed { Ok(shell) } else { Err(fault) }
    };
    patches(triangles).iter().map(close).collect()
}

fn explain(fault: NotClosed, mesh: &Mesh) -> String {
    let between = |[a, b]: [usize; 2]| format!("between vertices {} and {}", a + 1, b + 1);
    match fault {
        NotClosed::Boundary { .. } if is_flat(mesh) => "is flat: it encloses no volume".into(),
        NotClosed::Boundary { edge, count } => format!(
            "is not closed, so it has no inside: {count} edges have a face on one side only, such as the one {}. Fill \
             its holes, and delete any loose faces",
            between(edge)
        ),
        NotClosed::NonManifold { edge, triangles } => format!(
            "is not a closed surface: {triangles} faces meet at the edge {}, where there must be 2. Delete any fins \
             and inner walls",
            between(edge)
        ),
        NotClosed::NonOrientable => "is one-sided, like a Klein bottle, so it has no inside".into(),
    }
}

fn is_flat(mesh: &Mesh) -> bool {
    let planes = mesh.corners().map(|[a, b, c]| (a, (b - a).cross(&(c - a))));
    let (origin, normal) = planes.max_by(|one, other| one.1.norm().total_cmp(&other.1.norm())).unwrap_or_default();
    let limit = 1e-5 * Extent::of(mesh).size() * normal.norm();
    mesh.corners().flatten().all(|corner| (corner - origin).dot(&normal).abs() <= limit)
}

fn nested(vertices: &[Vector3<f64>], shells: Vec<Triangles>) -> Vec<Shell> {
    let extremes = Vec::from_iter(shells.iter().map(|shell| extremes(vertices, shell)));
    let holds = |outer: usize, inner: usize| {
        let (low, high) = bounds(extremes[outer]);
        extremes[inner].iter().all(|point| low < *point && *point < high)
            && extremes[inner].iter().all(|&point| is_inside(vertices, &shells[outer], point))
    };
    let is_hollow = |inner: usize| (0..shells.len()).filter(|&outer| holds(outer, inner)).count() % 2 == 1;
    let hollows = Vec::from_iter((0..shells.len()).map(is_hollow));
    let shell =
        |(triangles, is_hollow): (Vec<_>, _)| Shell { volume: volume(vertices, &triangles), triangles, is_hollow };
    shells.into_iter().zip(hollows).map(shell).collect()
}

/// The farthest vertex along −x, −y, −z, x, y and z.
fn extremes(vertices: &[Vector3<f64>], shell: &[[usize; 3]]) -> [Vector3<f64>; 6] {
    std::array::from_fn(|side| {
        let (axis, sign) = (side % 3, if side < 3 { -1.0 } else { 1.0 });
        let corners = shell.as_flattened().iter().map(|&corner| vertices[corner]);
        corners.max_by(|a, b| (sign * a[axis]).total_cmp(&(sign * b[axis]))).unwrap_or_default()
    })
}

/// A ray from inside crosses the surface an odd number of times.
fn is_inside(vertices: &[Vector3<f64>], shell: &[[usize; 3]], point: Vector3<f64>) -> bool {
    // This direction is unlikely to graze an edge.
    let ray = Ray { origin: Vector3::zeros(), direction: Vector3::new(0.5377, 0.3188, 0.8622).normalize() };
    let hits = shell.iter().filter_map(|triangle| ray.hit_triangle(triangle.map(|corner| vertices[corner] - point)));
    hits.count() % 2 == 1
}

/// The sum of the cones from a corner of the shell's box, so that a far offset costs no digits.
fn volume(vertices: &[Vector3<f64>], shell: &[[usize; 3]]) -> f64 {
    let (apex, _) = bounds(shell.as_flattened().iter().map(|&corner| vertices[corner]));
    let cone = |triangle: &[usize; 3]| {
        let [a, b, c] = triangle.map(|corner| vertices[corner] - apex);
        a.cross(&b).dot(&c) / 6.0
    };
    shell.iter().map(cone).sum()
}
