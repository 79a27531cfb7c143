//! Holds welding, shells and half-edges to a tetrahedron.

use noether_numerics::Mesh;
use noether_numerics::half_edge::HalfEdgeMesh;
use noether_numerics::nalgebra::Vector3;
use noether_numerics::topology::{NotClosed, closed_shells, weld};

fn tetrahedron() -> Mesh {
    let vertices = vec![Vector3::zeros(), Vector3::x(), Vector3::y(), Vector3::z()];
    Mesh { vertices, triangles: vec![[1, 2, 3], [0, 2, 1], [0, 3, 2], [0, 1, 3]] }
}

#[test]
fn welding_closes_a_soup_of_triangles() {
    let vertices = tetrahedron().corners().flatten().collect();
    let mut soup = Mesh { vertices, triangles: (0..4).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect() };
    assert_eq!(closed_shells(&soup.triangles), Err(NotClosed::Boundary { edge: [0, 1], count: 12 }));
    weld(&mut soup);
    assert_eq!((soup.edges().len(), soup.boundary_edges().len(), soup.vertices.len()), (6, 0, 12));
}

#[test]
fn a_shell_is_wound_as_its_first_triangle() {
    let mut triangles = tetrahedron().triangles;
    triangles[2].swap(1, 2);
    let mut shell = closed_shells(&triangles).unwrap().concat();
    shell.sort_unstable();
    assert_eq!(shell, [[0, 1, 3], [0, 2, 1], [0, 3, 2], [1, 2, 3]]);
}

#[test]
fn twins_run_opposite_ways_and_a_hole_has_none() {
    let mut open = tetrahedron();
    open.triangles.pop();
    let half_edges = HalfEdgeMesh::new(&open).half_edges;
    assert_eq!(half_edges.iter().filter(|half_edge| half_edge.twin.is_none()).count(), 3);
    for (index, half_edge) in half_edges.iter().enumerate() {
        if let Some(twin) = half_edge.twin {
            assert_eq!(
                (half_edges[twin].twin, half_edges[twin].origin),
                (Some(index), half_edges[half_edge.next].origin)
            );
        }
    }
}
