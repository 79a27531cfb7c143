//! Triangles whose corners are in line, such as those that fill a T-junction.

use std::collections::HashMap;

use numerics::Mesh;
use numerics::nalgebra::Vector3;

use super::sorted;

/// A sliver is lower than this share of its length, and no higher than rounding could have made it.
const MAX_ASPECT: f64 = 5e-5;
/// The most cuts that may be made for each sliver. A cut makes a new edge, which in a tangled mesh may call for another.
const CUTS_EACH: usize = 4;

/// Removes the slivers, and returns how many there were.
///
/// The triangle across a sliver's long side is cut at the sliver's middle corner, so the two sides stay joined.
pub fn remove(mesh: &mut Mesh, tolerance: f64) -> usize {
    let Mesh { vertices, triangles } = mesh;
    let (count, mut middles) = (triangles.len(), HashMap::new());
    triangles.retain(|&triangle| {
        let length = |&[from, to, _]: &[usize; 3]| (vertices[to] - vertices[from]).norm();
        let mut sides = turns(triangle);
        sides.sort_by(|one, other| length(one).total_cmp(&length(other)));
        let ([from, to, middle], longest) = (sides[2], length(&sides[2]));
        let limit = tolerance.min(MAX_ASPECT * longest).max(1e-11 * longest);
        let is_sliver = twice_area(vertices, triangle) <= limit * longest;
        // Two corners in one place leave a seam instead, which is joined as any other is.
        if is_sliver && length(&sides[0]) > 2.0 * limit {
            middles.insert(sorted([from, to]), middle);
        }
        !is_sliver
    });
    let removed = count - triangles.len();

    let (mut index, mut cuts_left) = (0, CUTS_EACH * middles.len());
    while index < triangles.len() && cuts_left > 0 {
        let cut = |[from, to, apex]: [usize; 3]| {
            let middle = *middles.get(&sorted([from, to])).filter(|&&middle| middle != apex)?;
            Some([[from, middle, apex], [middle, to, apex]])
        };
        if let Some([first, second]) = turns(triangles[index]).into_iter().find_map(cut) {
            triangles[index] = first;
            triangles.push(second);
            cuts_left -= 1;
        } else {
            index += 1;
        }
    }
    removed
}

/// A triangle's corners, from each of them in turn.
pub fn turns([a, b, c]: [usize; 3]) -> [[usize; 3]; 3] {
    [[a, b, c], [b, c, a], [c, a, b]]
}

fn twice_area(vertices: &[Vector3<f64>], [a, b, c]: [usize; 3]) -> f64 {
    (vertices[b] - vertices[a]).cross(&(vertices[c] - vertices[a])).norm()
}
