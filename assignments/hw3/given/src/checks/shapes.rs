use grading::prelude::*;
use numerics::Mesh;

use super::shared::{exact, special};
use crate::{HalfEdgeMesh, Lattice, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![subdivision(), patch(), free_form()]
}

fn subdivision() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "For a half-edge h, `next` of `next` leaves the corner opposite it. Its twin gives the other such corner.",
        "One pass over the half-edges can add up every vertex's neighbours. A half-edge with no twin is on the boundary, \
         and there only neighbours along the boundary count.",
    ];
    // A double pyramid has vertices of three and four edges. The fan has a boundary, and a vertex on no face.
    const PYRAMIDS: &[[usize; 3]] = &[[0, 1, 3], [1, 2, 3], [2, 0, 3], [1, 0, 4], [2, 1, 4], [0, 2, 4]];
    const FAN: &[[usize; 3]] = &[[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 5], [0, 5, 1]];
    let meshes = |count: usize, triangles: &'static [[usize; 3]]| {
        several(2, move |random| Mesh {
            vertices: (0..count).map(|_| random.vector(-2.0..2.0)).collect(),
            triangles: triangles.into(),
        })
    };
    let corners = [Vector3::zeros(), 8.0 * Vector3::x(), 8.0 * Vector3::y(), 8.0 * Vector3::z()];
    let tetrahedron = Mesh { vertices: corners.into(), triangles: vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]] };
    let triangle = Mesh { vertices: corners[..3].into(), triangles: vec![[0, 1, 2]] };
    let probe = |rules: &Rules, mesh: &Mesh| rules.subdivision(&HalfEdgeMesh::new(mesh));
    Task::extra_credit("subdivision", HINTS).check(exact(2, meshes(5, PYRAMIDS), probe).example(tetrahedron)).check(
        special("boundary", "on a boundary, or at a vertex that is on no face", meshes(7, FAN), probe)
            .example(triangle),
    )
}

#[derive(Serialize, Deserialize)]
struct OnPatch {
    u: f64,
    v: f64,
    net: [[Vector3<f64>; 4]; 4],
}

fn patch() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Each row of the net is a Bézier cubic. Evaluating all four at one parameter gives four new control points.",
        "Along a row it is j that changes. Which parameter goes with j?",
    ];
    let inputs = several(3, |random| OnPatch {
        u: random.range(0.1..0.4),
        v: random.range(0.55..0.8),
        net: [[(); 4]; 4].map(|row| row.map(|()| random.vector(-2.0..2.0))),
    });
    Task::extra_credit("patch", HINTS).check(
        exact(1, inputs, |rules, case| rules.patch(&case.net, case.u, case.v)).example(OnPatch {
            u: 0.5,
            v: 0.0,
            net: [0.0, 1.0, 2.0, 3.0].map(|i| [0.0, 1.0, 2.0, 3.0].map(|j| Vector3::new(i, i * i, j))),
        }),
    )
}

#[derive(Serialize, Deserialize)]
struct InLattice {
    place: Vector3<f64>,
    lattice: Lattice,
}

fn free_form() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "It is a Bézier patch with one more dimension. Along an axis with n points the degree is n − 1.",
        "Loop over `lattice.indices()`. A point's weight is the product of a Bernstein polynomial for each axis, \
         binomial coefficient included.",
    ];
    let inputs = |random: &mut Random| {
        let case = |counts| InLattice {
            place: random.vector(0.1..0.9),
            lattice: Lattice::new(counts, |place| 3.0 * place + random.vector(-0.5..0.5)),
        };
        [[2, 3, 4], [3, 2, 2]].map(case).into()
    };
    Task::extra_credit("free-form", HINTS).check(
        exact(2, inputs, |rules, case| rules.free_form(&case.lattice, case.place)).example(InLattice {
            place: Vector3::new(0.5, 0.25, 0.0),
            lattice: Lattice::new([2; 3], |place| 4.0 * place),
        }),
    )
}
