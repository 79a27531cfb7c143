//! How triangles join: the sides that share an edge, welding, and closed surfaces.

use std::collections::HashMap;

use crate::Mesh;

/// One side of one triangle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    /// The side's two vertices, with the lower index first.
    pub edge: [usize; 2],
    /// Whether its triangle runs from the lower vertex to the higher.
    pub is_ascending: bool,
    /// The side's number. Triangle f has the sides 3f, 3f + 1 and 3f + 2.
    pub index: usize,
}

impl Side {
    #[inline]
    pub fn triangle(&self) -> usize {
        self.index / 3
    }

    /// The side's two vertices, in its triangle's direction.
    #[inline]
    pub fn directed(&self) -> [usize; 2] {
        let [low, high] = self.edge;
        if self.is_ascending { [low, high] } else { [high, low] }
    }
}

/// The sides of some triangles, grouped by the edge that they lie on.
pub struct Edges(Vec<Side>);

impl Edges {
    #[inline]
    pub fn new(triangles: &[[usize; 3]]) -> Self {
        let mut sides = Vec::with_capacity(3 * triangles.len());
        for &[a, b, c] in triangles {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                sides.push(Side { edge: [from.min(to), from.max(to)], is_ascending: from < to, index: sides.len() });
            }
        }
        sides.sort_unstable();
        Self(sides)
    }

    /// The sides on each edge, in order of the edges' vertices.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[Side]> {
        self.0.chunk_by(|a, b| a.edge == b.edge)
    }
}

/// Points every corner at the first vertex in exactly the same place. The vertices keep their numbers.
#[inline]
pub fn weld(mesh: &mut Mesh) {
    let mut first_at = HashMap::new();
    let mut replacements = Vec::with_capacity(mesh.vertices.len());
    for (index, vertex) in mesh.vertices.iter().enumerate() {
        // Adding zero turns −0 into 0.
        let place = vertex.map(|coordinate| (coordinate + 0.0).to_bits());
        replacements.push(*first_at.entry(place).or_insert(index));
    }
    for corner in mesh.triangles.as_flattened_mut() {
        *corner = replacements[*corner];
    }
}

/// Whether a triangle names a vertex twice.
#[inline]
pub fn is_degenerate(&[a, b, c]: &[usize; 3]) -> bool {
    a == b || b == c || c == a
}

/// Why triangles do not form closed surfaces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotClosed {
    /// There are `count` edges with a triangle on one side only, and `edge` is the first.
    Boundary { edge: [usize; 2], count: usize },
    /// More than two triangles meet at `edge`.
    NonManifold { edge: [usize; 2], triangles: usize },
    /// A surface has only one side.
    NonOrientable,
}

/// Splits triangles into closed, connected surfaces, each wound as its first triangle is.
pub fn closed_shells(triangles: &[[usize; 3]]) -> Result<Vec<Vec<[usize; 3]>>, NotClosed> {
    let neighbours = neighbours(triangles)?;
    let mut flipped = vec![None; triangles.len()];
    let mut shells = Vec::new();
    for seed in 0..triangles.len() {
        if flipped[seed].is_some() {
            continue;
        }
        let mut shell = Vec::new();
        let mut waiting = vec![(seed, false)];
        while let Some((triangle, flip)) = waiting.pop() {
            match flipped[triangle] {
                Some(earlier) if earlier != flip => return Err(NotClosed::NonOrientable),
                Some(_) => continue,
                None => flipped[triangle] = Some(flip),
            }
            let [a, b, c] = triangles[triangle];
            shell.push(if flip { [a, c, b] } else { [a, b, c] });
            for &(next, winds_against) in &neighbours[triangle] {
                waiting.push((next, flip != winds_against));
            }
        }
        shells.push(shell);
    }
    Ok(shells)
}

/// Finds each triangle's three neighbours, and whether each winds against it.
fn neighbours(triangles: &[[usize; 3]]) -> Result<Vec<Vec<(usize, bool)>>, NotClosed> {
    let edges = Edges::new(triangles);
    let mut neighbours = vec![Vec::new(); triangles.len()];
    for sides in edges.iter() {
        match sides {
            [one, other] => {
                let winds_against = one.is_ascending == other.is_ascending;
                neighbours[one.triangle()].push((other.triangle(), winds_against));
                neighbours[other.triangle()].push((one.triangle(), winds_against));
            }
            [only] => {
                let count = edges.iter().filter(|sides| sides.len() == 1).count();
                return Err(NotClosed::Boundary { edge: only.edge, count });
            }
            _ => return Err(NotClosed::NonManifold { edge: sides[0].edge, triangles: sides.len() }),
        }
    }
    Ok(neighbours)
}
