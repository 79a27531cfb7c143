//! A closed surface from an OBJ file.

use authoring::{Result, bail, ensure};
use numerics::Mesh;
use numerics::mesh::bounds;
use numerics::topology::{NotClosed, closed_shells, is_degenerate, weld};

use super::records::SIZES;
use super::{keep_used, signed_volume};
use crate::Vector3;

const MAX_TRIANGLES: usize = 200_000;
/// The most separate surfaces. Each is tested against the others, to find the hollows.
const MAX_SHELLS: usize = 100;

/// Welds the surface's seams, winds it outward, and returns it with the volume that it encloses.
///
/// An error completes a sentence that starts with the file's name.
pub fn enclose(mut mesh: Mesh) -> Result<(Mesh, f64)> {
    let count = mesh.triangles.len();
    ensure!(count <= MAX_TRIANGLES, "has {count} triangles, and the limit is {MAX_TRIANGLES}");
    // A surface that is closed already is left alone, since welding would fuse parts that only touch.
    if !mesh.boundary_edges().is_empty() {
        weld(&mut mesh);
    }
    mesh.triangles.retain(|triangle| !is_degenerate(triangle));
    ensure!(!mesh.triangles.is_empty(), "has no faces, so it encloses nothing");
    let shells = match closed_shells(&mesh.triangles) {
        Ok(shells) => shells,
        Err(NotClosed::Boundary { edge: [a, b], count }) => bail!(
            "is not closed, so it has no inside to fill: {count} edges have a face on one side only, such as the one \
             between vertices {} and {}. Fill its holes",
            a + 1,
            b + 1
        ),
        Err(NotClosed::NonManifold { edge: [a, b], triangles }) => bail!(
            "is not a closed surface: {triangles} faces meet at the edge between vertices {} and {}, where there must be 2",
            a + 1,
            b + 1
        ),
        Err(NotClosed::NonOrientable) => bail!("is one-sided, like a Klein bottle, so it has no inside"),
    };
    ensure!(shells.len() <= MAX_SHELLS, "has {} separate parts, and the limit is {MAX_SHELLS}", shells.len());
    let (low, high) = bounds(mesh.corners().flatten());
    let size = (high - low).max();
    ensure!(SIZES.contains(&size), "is {size:e} across, and must be from {:e} to {:e}", SIZES.start(), SIZES.end());

    let shells: Vec<_> = shells.into_iter().map(|triangles| Shell::new(&mesh.vertices, triangles)).collect();
    let (mut triangles, mut volume) = (Vec::new(), 0.0);
    for shell in &shells {
        let is_hollow = shells.iter().filter(|outer| outer.surrounds(shell, &mesh.vertices)).count() % 2 == 1;
        let is_reversed = (shell.volume < 0.0) != is_hollow;
        triangles.extend(shell.triangles.iter().map(|&[a, b, c]| if is_reversed { [c, b, a] } else { [a, b, c] }));
        volume += if is_hollow { -shell.volume.abs() } else { shell.volume.abs() };
    }
    ensure!(volume > 1e-9 * size.powi(3), "is flat: it encloses no volume");
    Ok((Mesh { vertices: keep_used(&mesh.vertices, triangles.as_flattened_mut()), triangles }, volume))
}

/// One connected, closed surface.
struct Shell {
    triangles: Vec<[usize; 3]>,
    bounds: (Vector3<f64>, Vector3<f64>),
    /// The volume, which is negative if the surface is wound inward.
    volume: f64,
}

impl Shell {
    fn new(vertices: &[Vector3<f64>], triangles: Vec<[usize; 3]>) -> Self {
        let bounds = bounds(triangles.as_flattened().iter().map(|&vertex| vertices[vertex]));
        let cone = |&[a, b, c]: &[usize; 3]| signed_volume(&[bounds.0, vertices[a], vertices[b], vertices[c]]);
        Self { volume: triangles.iter().map(cone).sum(), triangles, bounds }
    }

    /// Whether `inner` is within this one's box, and has a vertex from which this one fills the whole sky.
    fn surrounds(&self, inner: &Self, vertices: &[Vector3<f64>]) -> bool {
        let eye = vertices[inner.triangles[0][0]];
        let solid_angle = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|vertex| (vertices[vertex] - eye).normalize());
            2.0 * a.cross(&b).dot(&c).atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
        };
        self.bounds.0 < inner.bounds.0
            && inner.bounds.1 < self.bounds.1
            && self.triangles.iter().map(solid_angle).sum::<f64>().abs() > std::f64::consts::TAU
    }
}
