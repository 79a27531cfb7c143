//! Makes sure that a mesh encloses a volume, and winds every triangle to face out of it.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use numerics::{Mesh, Ray};

use crate::Vector3;

pub(crate) const MAX_TRIANGLES: usize = 200_000;
/// Separate closed surfaces. Each is tested against the others, to find the hollows.
pub(crate) const MAX_SHELLS: usize = 100;

/// The same vertices with outward triangles. Errors complete a sentence that starts with the file's name.
pub(crate) fn wind_outward(mut mesh: Mesh) -> Result<Mesh> {
    let count = mesh.triangles.len();
    ensure!(count <= MAX_TRIANGLES, "has {count} triangles, and the limit is {MAX_TRIANGLES}");
    // Exporters repeat vertices along seams. Joining them is a last resort, since it would also fuse parts that touch.
    if !mesh.boundary_edges().is_empty() {
        weld(&mut mesh);
    }
    mesh.triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
    ensure!(!mesh.triangles.is_empty(), "has no faces, so it encloses no volume");

    let shells = shells(&mesh.triangles)?;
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

/// Points every corner at the first vertex in the same place.
fn weld(mesh: &mut Mesh) {
    let mut first_at = HashMap::new();
    // Adding zero turns −0 into 0.
    let key = |vertex: &Vector3<f64>| vertex.map(|coordinate| (coordinate + 0.0).to_bits());
    let first: Vec<_> =
        mesh.vertices.iter().enumerate().map(|(index, vertex)| *first_at.entry(key(vertex)).or_insert(index)).collect();
    mesh.triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = first[*corner]);
}

/// For each triangle its three neighbours, and whether each winds against it.
fn neighbours(triangles: &[[usize; 3]]) -> Result<Vec<Vec<(usize, bool)>>> {
    let mut sides = Vec::new();
    for (triangle, &[a, b, c]) in triangles.iter().enumerate() {
        sides.extend([[a, b], [b, c], [c, a]].map(|[from, to]| ([from.min(to), from.max(to)], from < to, triangle)));
    }
    sides.sort_unstable();
    let edges = || sides.chunk_by(|a, b| a.0 == b.0);
    let mut neighbours = vec![Vec::new(); triangles.len()];
    for edge in edges() {
        let [a, b] = edge[0].0.map(|vertex| vertex + 1);
        match *edge {
            [(_, one_way, one), (_, other_way, other)] => {
                neighbours[one].push((other, one_way == other_way));
                neighbours[other].push((one, one_way == other_way));
            }
            [_] => bail!(
                "is not closed, so it has no inside to weigh: {} edges have a face on one side only, such as the one \
                 between vertices {a} and {b}. Fill its holes",
                edges().filter(|edge| edge.len() == 1).count()
            ),
            _ => bail!(
                "is not a closed surface: {} faces meet at the edge between vertices {a} and {b}, where there must be 2",
                edge.len()
            ),
        }
    }
    Ok(neighbours)
}

/// The connected surfaces, each wound one way throughout.
fn shells(triangles: &[[usize; 3]]) -> Result<Vec<Vec<[usize; 3]>>> {
    let neighbours = neighbours(triangles)?;
    let mut flipped = vec![None; triangles.len()];
    let mut shells = Vec::new();
    for seed in 0..triangles.len() {
        let (mut shell, mut waiting) = (Vec::new(), Vec::new());
        if flipped[seed].is_none() {
            waiting.push((seed, false));
        }
        while let Some((triangle, flip)) = waiting.pop() {
            let [a, b, c] = triangles[triangle];
            match flipped[triangle].replace(flip) {
                Some(earlier) => ensure!(earlier == flip, "is one-sided, like a Klein bottle, so it has no inside"),
                None => {
                    shell.push(if flip { [a, c, b] } else { [a, b, c] });
                    waiting.extend(neighbours[triangle].iter().map(|&(next, against)| (next, flip != against)));
                }
            }
        }
        shells.extend((!shell.is_empty()).then_some(shell));
    }
    Ok(shells)
}

struct Shell<'a> {
    vertices: &'a [Vector3<f64>],
    triangles: Vec<[usize; 3]>,
    /// Negative if the triangles face inward.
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
