//! Splits polygons into triangles. The fans that tobj makes are wrong for concave ones.

use numerics::nalgebra::Vector3;

/// Splits a polygon of n corners, concave or not, into n − 2 triangles of the same winding.
pub fn split_polygon(face: &[usize], vertices: &[Vector3<f64>], triangles: &mut Vec<[usize; 3]>) {
    if face.len() < 3 {
        return;
    }
    let ears = if face.len() > 3 { clip_ears(face, vertices) } else { Vec::new() };
    if ears.is_empty() {
        triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
        return;
    }
    // Ear clipping skips corners that add no area. Flat triangles keep those corners joined to the mesh.
    let mut used = vec![false; face.len()];
    for &corner in ears.iter().flatten() {
        used[corner] = true;
    }
    let skipped = (0..face.len()).filter(|&corner| !used[corner]);
    let flat = skipped.map(|corner| [(corner + face.len() - 1) % face.len(), corner, (corner + 1) % face.len()]);
    let all = ears.iter().copied().chain(flat).chain(std::iter::repeat([0; 3]));
    triangles.extend(all.take(face.len() - 2).map(|corners| corners.map(|corner| face[corner])));
}

/// Triangles as positions within `face`; none if the polygon has no area, or no inside to speak of.
fn clip_ears(face: &[usize], vertices: &[Vector3<f64>]) -> Vec<[usize; 3]> {
    let points: Vec<_> = face.iter().map(|&index| vertices[index] - vertices[face[0]]).collect();
    let normal: Vector3<f64> = points.windows(2).map(|pair| pair[0].cross(&pair[1])).sum();
    if !normal.norm_squared().is_normal() {
        return Vec::new();
    }
    let dropped = normal.iamax();
    let flat: Vec<f64> = points.iter().flat_map(|point| [point[(dropped + 1) % 3], point[(dropped + 2) % 3]]).collect();
    if is_tangled(flat.as_chunks().0) {
        return Vec::new();
    }
    let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
    let wind = |[a, b, c]: [usize; 3]| {
        let backwards = (points[b] - points[a]).cross(&(points[c] - points[a])).dot(&normal) < 0.0;
        if backwards { [a, c, b] } else { [a, b, c] }
    };
    corners.chunks_exact(3).map(|ear| wind([ear[0], ear[1], ear[2]])).collect()
}

/// Whether a large polygon crosses or retraces itself often. Ear clipping takes cubic time on those.
fn is_tangled(points: &[[f64; 2]]) -> bool {
    const SMALL: usize = 64;
    const MAX_CROSSINGS: usize = 16;
    let side = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let clash = |(first, second): &(&[[f64; 2]], &[[f64; 2]])| {
        let [a, b, c, d] = [first[0], first[1], second[0], second[1]];
        a != b && [a, b] == [c, d] || side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
    };
    let edges = || points.windows(2);
    let pairs = edges().enumerate().flat_map(|(index, edge)| edges().take(index).map(move |earlier| (edge, earlier)));
    points.len() > SMALL && pairs.filter(clash).nth(MAX_CROSSINGS).is_some()
}
