//! Makes sure that a mesh encloses a volume, and winds every triangle to face out of it.

use anyhow::{Result, anyhow, ensure};
use numerics::topology::{NotClosed, closed_shells, is_degenerate, weld};
use numerics::{Mesh, Ray};

use crate::Vector3;

pub(crate) const MAX_TRIANGLES: usize = 200_000;
/// The most separate closed surfaces. Each is tested against the others, to find the hollows.
pub(crate) const MAX_SHELLS: usize = 100;

/// Winds every triangle to face outward. Errors complete a sentence that starts with the file's name.
pub(crate) fn wind_outward(mut mesh: Mesh) -> Result<Mesh> {
    let count = mesh.triangles.len();
    ensure!(count <= MAX_TRIANGLES, "has {count} triangles, and the limit is {MAX_TRIANGLES}");
    // Exporters repeat vertices along seams. Joining them is a last resort, since it would also fuse parts that touch.
    if !mesh.boundary_edges().is_empty() {
        weld(&mut mesh);
    }
    mesh.triangles.retain(|triangle| !is_degenerate(triangle));
    ensure!(!mesh.triangles.is_empty(), "has no faces, so it encloses no volume");

    let shells = closed_shells(&mesh.triangles).map_err(explain)?;
    ensure!(shells.len() <= MAX_SHELLS, "has {} separate parts, and the limit is {MAX_SHELLS}", shells.len());
    let shells: Vec<_> = shells.into_iter().map(|triangles| Shell::new(&mesh.vertices, triangles)).collect();
    let (mut triangles, mut volume) = (Vec::new(), 0.0);
    for (index, shell) in shells.iter().enumerate() {
        let around = shells.iter().enumerate().filter(|&(other, outer)| other != index && outer.holds(shell));
        let is_hollow = around.count() % 2 == 1;
        let flip = (shell.volume < 0.0) != is_hollow;
        triangles.extend(shell.triangles.iter().map(|&[a, b, c]| if flip { [a, c, b] } else { [a, b, c] }));
        volume += if flip { -shell.volume } else { shell.volume };
    }
    let (low, high) = numerics::mesh::bounds(shells.iter().flat_map(|shell| shell.extremes));
    ensure!(volume > 1e-9 * (high - low).norm().powi(3), "is flat: it encloses no volume, so it has no mass");
    Ok(Mesh { triangles, ..mesh })
}

fn explain(fault: NotClosed) -> anyhow::Error {
    let between = |[a, b]: [usize; 2]| format!("between vertices {} and {}", a + 1, b + 1);
    match fault {
        NotClosed::Boundary { edge, count } => anyhow!(
            "is not closed, so it has no inside to weigh: {count} edges have a face on one side only, such as the one \
             {}. Fill its holes",
            between(edge)
        ),
        NotClosed::NonManifold { edge, triangles } => anyhow!(
            "is not a closed surface: {triangles} faces meet at the edge {}, where there must be 2",
            between(edge)
        ),
        NotClosed::NonOrientable => anyhow!("is one-sided, like a Klein bottle, so it has no inside"),
    }
}

struct Shell<'a> {
    vertices: &'a [Vector3<f64>],
    triangles: Vec<[usize; 3]>,
    /// The enclosed volume, which is negative if the triangles face inward.
    volume: f64,
    /// The farthest vertex along −x, −y, −z, x, y and z.
    extremes: [Vector3<f64>; 6],
}

impl<'a> Shell<'a> {
    fn new(vertices: &'a [Vector3<f64>], triangles: Vec<[usize; 3]>) -> Self {
        let first = vertices[triangles[0][0]];
        let extremes = std::array::from_fn(|side| {
            let outward = Vector3::ith(side % 3, if side < 3 { -1.0 } else { 1.0 });
            let corners = triangles.as_flattened().iter().map(|&corner| vertices[corner]);
            corners.fold(first, |best, corner| if (corner - best).dot(&outward) > 0.0 { corner } else { best })
        });
        // Each triangle stands on a column: its shadow's area times its mean height.
        let column = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|corner| vertices[corner] - first);
            (b - a).xy().perp(&(c - a).xy()) / 2.0 * (a.z + b.z + c.z) / 3.0
        };
        Self { vertices, volume: triangles.iter().map(column).sum(), triangles, extremes }
    }

    /// Whether `inner` lies within this shell, going by its extremes.
    fn holds(&self, inner: &Shell) -> bool {
        let (low, high) = numerics::mesh::bounds(self.extremes);
        // A ray from inside crosses the surface an odd number of times. This direction is unlikely to graze an edge.
        let direction = Vector3::new(0.5377, 0.3188, 0.8622).normalize();
        let is_inside = |&origin: &Vector3<f64>| {
            let corners = self.triangles.iter().map(|triangle| triangle.map(|corner| self.vertices[corner]));
            corners.filter_map(|corners| Ray { origin, direction }.hit_triangle(corners)).count() % 2 == 1
        };
        inner.extremes.iter().all(|point| low < *point && *point < high) && inner.extremes.iter().all(is_inside)
    }
}
