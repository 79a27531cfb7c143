use authoring::{Variant, variants};
use given::*;

use super::shared::blend;
use crate::rules::extra_shapes as solved;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "subdivision", subdivision:
        ("the old vertices left in place", "Loop's scheme moves the old vertices too.") =>
            |mesh| Refined { vertices: mesh.positions.clone(), ..solved::loop_subdivision(mesh) };
        ("by searching the triangles") => loop_by_search;
        ("the boundary's vertices left in place", "They move too, by their neighbours along the boundary.") => |mesh| {
            let mut refined = solved::loop_subdivision(mesh);
            for edge in mesh.half_edges.iter().filter(|edge| edge.twin.is_none()) {
                refined.vertices[edge.origin] = mesh.positions[edge.origin];
            }
            refined
        };
    };
    all.extend(variants! { "patch", patch:
        ("u and v swapped", "In `net[i][j]`, i goes with u.") => |net, u, v| solved::patch(net, v, u);
        ("down the columns first") => |net, u, v| blend(&[0, 1, 2, 3].map(|j| blend(&net.map(|row| row[j]), u)), v);
    });
    all.extend(variants! { "free-form", free_form:
        ("only the lattice's corners used", "Every point of the lattice has a weight.") => |lattice, place| {
            let corner = |at: Vector3<f64>| {
                lattice.point([0, 1, 2].map(|axis| at[axis] as usize * (lattice.counts[axis] - 1)))
            };
            solved::deform(&Lattice::new([2; 3], corner), place)
        };
        ("one axis at a time") => |lattice, place| {
            let collapse = |points: Vec<Vector3<f64>>, axis: usize| {
                points.chunks(lattice.counts[axis]).map(|line| blend(line, place[axis])).collect()
            };
            [2, 1, 0].into_iter().fold(lattice.points.clone(), collapse)[0]
        };
    });
    all
}

/// Finds neighbours by searching the triangles, and never follows a twin.
fn loop_by_search(mesh: &HalfEdgeMesh) -> Refined {
    let at = &mesh.positions;
    let corners = |edge: &HalfEdge| {
        [edge, &mesh.half_edges[edge.next], &mesh.half_edges[mesh.half_edges[edge.next].next]].map(|e| e.origin)
    };
    let sides: Vec<_> = mesh.half_edges.iter().map(corners).collect();
    let across = |a: usize, b: usize| sides.iter().find(|side| side[..2] == [b, a]).map(|side| side[2]);
    let on_edge = |&[a, b, c]: &[usize; 3]| match across(a, b) {
        Some(d) => 0.375 * (at[a] + at[b]) + 0.125 * (at[c] + at[d]),
        None => at[a].lerp(&at[b], 0.5),
    };
    let vertex = |own: usize| {
        let ring: Vec<_> = sides.iter().filter(|side| side[0] == own).map(|side| side[1]).collect();
        let open = sides.iter().filter(|side| side[..2].contains(&own) && across(side[0], side[1]).is_none());
        let rim: Vec<_> = open.map(|side| side[0] + side[1] - own).collect();
        let n = ring.len() as f64;
        let (neighbours, each) = match rim.len() {
            0 => (ring, (40.0 - (3.0 + 2.0 * (std::f64::consts::TAU / n).cos()).powi(2)) / (64.0 * n)),
            2 => (rim, 0.125),
            _ => (Vec::new(), 0.0),
        };
        neighbours.iter().fold(at[own], |sum, &other| sum + each * (at[other] - at[own]))
    };
    Refined { vertices: (0..at.len()).map(vertex).collect(), on_edges: sides.iter().map(on_edge).collect() }
}
