//! Makes a connected surface of what an exporter wrote. A mesh that needs no repair keeps every number and its order.

mod doubles;
mod junctions;
mod point_tree;
mod seams;
mod shells;
mod slivers;
mod tolerance;
mod winding;

use std::collections::HashSet;
use std::path::Path;

use numerics::Mesh;
use numerics::topology::is_degenerate;
pub use shells::{Closed, MAX_CLOSED_TRIANGLES, MAX_SHELLS, Shell};
pub use winding::wind_alike;

use crate::polygon::split_polygon;
use crate::{Diagonals, Polygons};

/// A mesh whose seams are joined, and that has no triangle twice.
#[derive(Debug, Clone)]
pub struct Repaired {
    /// All of the file's vertices, in their order, and the repaired triangles.
    pub mesh: Mesh,
    /// For each vertex, the one that the triangles name in its place. That is itself, unless it is a copy.
    pub originals: Vec<usize>,
    /// How far apart rounding may have put the copies of one vertex.
    tolerance: f64,
    /// How many cuts were made in edges, at T-junctions.
    junctions: usize,
    /// How many triangles were left out as repeats.
    repeated: usize,
    /// How many triangles were left out for having no area.
    collapsed: usize,
    /// How many triangles were turned over.
    turned: usize,
}

impl Repaired {
    pub fn new(polygons: &Polygons, diagonals: Diagonals) -> Self {
        // Repeated polygons go before they are split, since each copy might be split in another way.
        let (mut seen, mut triangles) = (HashSet::new(), Vec::new());
        let originals = doubles::originals(polygons);
        for face in polygons.faces.iter().filter(|face| face.iter().all(|&vertex| originals[vertex] == vertex)) {
            if face.len() == 3 || seen.insert(sorted(face.clone())) {
                split_polygon(face, &polygons.vertices, diagonals, &mut triangles);
            }
        }
        let repeated = polygons.triangle_count() - triangles.len();
        let mesh = Mesh { vertices: polygons.vertices.clone(), triangles };
        let mut this = Self { repeated, originals, ..Self::as_it_is(mesh) };
        this.join_seams();
        this
    }

    /// Takes out triangles whose corners are in line, and leaves no slit where they were.
    pub fn remove_slivers(&mut self) {
        let removed = slivers::remove(&mut self.mesh, self.tolerance);
        if removed > 0 {
            self.collapsed += removed;
            self.join_seams();
        }
    }

    /// Turns over the triangles that wind against most of their part.
    pub fn wind_alike(&mut self) {
        self.turned += wind_alike(&mut self.mesh.triangles);
    }

    /// How many parts it has that share no edge.
    pub fn pieces(&self) -> usize {
        winding::patches(&self.mesh.triangles).len()
    }

    /// The mesh without the copies that were joined. The other vertices keep their order.
    pub fn without_copies(&self) -> Mesh {
        let kept = Vec::from_iter((0..self.originals.len()).filter(|&vertex| self.originals[vertex] == vertex));
        keep_vertices(&self.mesh, &kept)
    }

    /// What was repaired, in whole sentences. It is empty if nothing was.
    pub fn notes(&self) -> Vec<String> {
        let joined = self.originals.iter().enumerate().filter(|&(vertex, &original)| vertex != original).count();
        let sentences = [
            (
                joined,
                "Joined the seams, by merging # repeated vertex.",
                "Joined the seams, by merging # repeated vertices.",
            ),
            (self.junctions, "Closed # T-junction, by cutting an edge.", "Closed # T-junctions, by cutting edges."),
            (self.repeated, "Left out # repeated triangle.", "Left out # repeated triangles."),
            (self.collapsed, "Left out # triangle with no area.", "Left out # triangles with no area."),
            (self.turned, "Turned # triangle to wind as the rest do.", "Turned # triangles to wind as the rest do."),
        ];
        let say = |(count, one, many): (usize, &str, &str)| {
            (count > 0).then(|| if count == 1 { one } else { many }.replace('#', &count.to_string()))
        };
        sentences.into_iter().filter_map(say).collect()
    }

    /// Only triangles that name a vertex twice are left out.
    fn as_it_is(mesh: Mesh) -> Self {
        let (originals, tolerance) = (Vec::from_iter(0..mesh.vertices.len()), tolerance::of(&mesh));
        let mut this = Self { mesh, originals, tolerance, junctions: 0, repeated: 0, collapsed: 0, turned: 0 };
        this.drop_degenerate();
        this
    }

    fn drop_degenerate(&mut self) {
        let count = self.mesh.triangles.len();
        self.mesh.triangles.retain(|triangle| !is_degenerate(triangle));
        self.collapsed += count - self.mesh.triangles.len();
    }
}

/// Prints notes about a file on standard error, and hands them back for the window to show.
pub fn announce(path: &Path, notes: Vec<String>) -> Vec<String> {
    for note in &notes {
        eprintln!("note: {}: {note}", path.display());
    }
    notes
}

/// The vertices that some triangle names, in order.
pub fn used_vertices(mesh: &Mesh) -> Vec<usize> {
    let mut is_used = vec![false; mesh.vertices.len()];
    for &corner in mesh.triangles.as_flattened() {
        is_used[corner] = true;
    }
    (0..is_used.len()).filter(|&vertex| is_used[vertex]).collect()
}

/// The mesh with only the `kept` vertices, which must include every one that is used.
pub fn keep_vertices(mesh: &Mesh, kept: &[usize]) -> Mesh {
    let mut numbers = vec![0; mesh.vertices.len()];
    for (number, &vertex) in kept.iter().enumerate() {
        numbers[vertex] = number;
    }
    Mesh {
        vertices: kept.iter().map(|&vertex| mesh.vertices[vertex]).collect(),
        triangles: mesh.triangles.iter().map(|triangle| triangle.map(|corner| numbers[corner])).collect(),
    }
}

fn sorted<T: AsMut<[usize]>>(mut vertices: T) -> T {
    vertices.as_mut().sort_unstable();
    vertices
}
