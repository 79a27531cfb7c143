//! Extra credit: surfaces and deformation. See "Shapes".

use given::*;

/// One level of Loop subdivision: where each old vertex moves to, and the new vertex on each half-edge.
///
/// A vertex on no face stays where it is, and so does one where more than two boundary edges meet.
pub fn loop_subdivision(mesh: &HalfEdgeMesh) -> Refined {
    // SOLUTION(subdivision): apply the vertex masks and the edge masks.
    let corner = |half_edge: usize| mesh.positions[mesh.half_edges[half_edge].origin];
    let opposite = |half_edge: usize| corner(mesh.half_edges[mesh.half_edges[half_edge].next].next);
    // For each vertex, the count and the sum of all its neighbours, and of those along the boundary.
    let mut rings = vec![[(0, Vector3::zeros()); 2]; mesh.positions.len()];
    let mut on_edges = Vec::new();
    for (index, &HalfEdge { origin, next, twin }) in mesh.half_edges.iter().enumerate() {
        let mut meet = |vertex: usize, ring: usize, neighbour: Vector3<f64>| {
            rings[vertex][ring] = (rings[vertex][ring].0 + 1, rings[vertex][ring].1 + neighbour);
        };
        let ends = corner(index) + corner(next);
        if let Some(twin) = twin {
            meet(origin, 0, corner(next));
            on_edges.push((3.0 * ends + opposite(index) + opposite(twin)) / 8.0);
        } else {
            meet(origin, 1, corner(next));
            meet(mesh.half_edges[next].origin, 1, corner(index));
            on_edges.push(ends / 2.0);
        }
    }
    let moved = |(old, rings): (&Vector3<f64>, [(u32, Vector3<f64>); 2])| match rings {
        [_, (2, along_boundary)] => (6.0 * old + along_boundary) / 8.0,
        [(count @ 1.., around), (0, _)] => {
            let n = f64::from(count);
            let weight = 5.0 / 8.0 - (3.0 / 8.0 + (std::f64::consts::TAU / n).cos() / 4.0).powi(2);
            old.lerp(&(around / n), weight)
        }
        _ => *old,
    };
    Refined { vertices: mesh.positions.iter().zip(rings).map(moved).collect(), on_edges }
    // END SOLUTION
}

/// The point at (u, v) of a bicubic Bézier patch. In `net[i][j]`, i goes with u and j with v.
pub fn patch(net: &[[Vector3<f64>; 4]; 4], u: f64, v: f64) -> Vector3<f64> {
    // SOLUTION(patch): a Bézier curve whose control points move along Bézier curves.
    let cubic = |[a, b, c, d]: [Vector3<f64>; 4], t: f64| {
        (1.0 - t).powi(3) * a + 3.0 * t * (1.0 - t) * b.lerp(&c, t) + t.powi(3) * d
    };
    cubic(net.map(|row| cubic(row, v)), u)
    // END SOLUTION
}

/// Where the lattice takes a point. The point's `place` in the undeformed lattice runs from 0 to 1 along each axis.
pub fn deform(lattice: &Lattice, place: Vector3<f64>) -> Vector3<f64> {
    // SOLUTION(free-form): weigh every lattice point by three Bernstein polynomials.
    let [along_x, along_y, along_z] = [0, 1, 2].map(|axis| {
        let (degree, t) = (lattice.counts[axis] as i32 - 1, place[axis]);
        let choose = |k: i32| (0..k).map(|i| f64::from(degree - i) / f64::from(i + 1)).product::<f64>();
        (0..=degree).map(|k| choose(k) * t.powi(k) * (1.0 - t).powi(degree - k)).collect::<Vec<_>>()
    });
    let weighted = |[i, j, k]: [usize; 3]| along_x[i] * along_y[j] * along_z[k] * lattice.point([i, j, k]);
    lattice.indices().map(weighted).sum()
    // END SOLUTION
}
