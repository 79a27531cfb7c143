//! Weighs meshes, and refuses those with no inside.

use authoring::panel::Widget;
use authoring::{Run, Scene};
use given::scenes::Fall;
use given::*;
use numerics::Mesh;
use testing::{Open, assert_readouts, picture};

use super::{SOLUTION, asset};

/// The 4 × 1 × 3 block, with each vertex moved by `place`.
fn block(place: impl Fn(Vector3<f64>) -> Vector3<f64>) -> Mesh {
    let run = SOLUTION.open::<Fall>(&["tilt=0", "tilt_x=0"]);
    let mut mesh = run.state().mesh(&run.cx).unwrap();
    for vertex in mesh.vertices.iter_mut() {
        *vertex = place(*vertex - 5.5 * Vector3::y());
    }
    mesh
}

fn joined(mut first: Mesh, second: Mesh) -> Mesh {
    first.triangles.extend(second.triangles.iter().map(|corners| corners.map(|corner| corner + first.vertices.len())));
    first.vertices.extend(second.vertices);
    first
}

fn load(mesh: &Mesh) -> authoring::Result<Run<Fall>> {
    SOLUTION.open_text("body.obj", &obj::to_text(mesh), &[])
}

#[test]
fn a_block_weighs_the_same_whatever_its_offset_turn_winding_or_seams() {
    let turn = UnitQuaternion::new(Vector3::new(0.3, -1.1, 0.7));
    let mut mixed = block(|vertex| vertex);
    for triangle in mixed.triangles.iter_mut().step_by(3) {
        triangle.swap(0, 1);
    }
    let soup = Mesh {
        vertices: mixed.corners().flatten().chain([Vector3::repeat(-50.0)]).collect(),
        triangles: (0..12).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect(),
    };
    for mesh in [block(|vertex| turn * vertex + Vector3::repeat(1e6)), block(|vertex| -vertex), mixed, soup] {
        assert_readouts(&load(&mesh).unwrap(), "mass i1 i2 i3 lowest", &[12.0, 10.0, 17.0, 25.0, 5.0], 1e-7);
    }
}

#[test]
fn rounded_seams_and_a_repeated_face_are_repaired_and_the_panel_says_so() {
    let whole = block(|vertex| vertex);
    let rounded = |(index, corner): (usize, Vector3<f64>)| corner.add_scalar(1e-6 * (index % 2) as f64);
    let soup = Mesh {
        vertices: whole.corners().flatten().enumerate().map(rounded).collect(),
        triangles: (0..13).map(|face| [0, 1, 2].map(|corner| 3 * (face % 12) + corner)).collect(),
    };
    let mut run = load(&soup).unwrap();
    assert_readouts(&run, "mass i1 i2 i3", &[12.0, 10.0, 17.0, 25.0], 1e-4);
    assert_eq!(run.state().mesh(&run.cx).unwrap().vertices.len(), 36);
    let notes = ["Joined the seams, by merging 28 repeated vertices.", "Left out 1 repeated triangle."];
    assert_eq!(picture(&mut run, None).widgets, notes.map(|note| Widget::Text(note.into(), None)));
}

#[test]
fn a_shell_inside_another_is_a_hollow_and_one_beside_it_is_not() {
    for sign in [1.0, -1.0] {
        let hollow = joined(block(|vertex| vertex), block(|vertex| sign * vertex / 2.0));
        assert_readouts(&load(&hollow).unwrap(), "mass i1", &[12.0 * 7.0 / 8.0, 10.0 * 31.0 / 32.0], 1e-12);
        let pair = joined(block(|vertex| vertex), block(|vertex| sign * vertex + 6.0 * Vector3::x()));
        assert_readouts(&load(&pair).unwrap(), "mass i1 i3", &[24.0, 20.0, 50.0 + 24.0 * 9.0], 1e-11);
    }
}

#[test]
fn the_corner_of_a_cube_has_its_textbook_tensor() {
    let [o, x, y, z] = [Vector3::zeros(), Vector3::x(), Vector3::y(), Vector3::z()];
    let found = crate::rules::mass::mesh(&[[x, y, z], [o, y, x], [o, z, y], [o, x, z]], 6.0);
    let expected = Matrix3::from_fn(|row, column| if row == column { 3.0 / 40.0 } else { 1.0 / 80.0 });
    assert!((found.mass - 1.0).abs() + (found.centre - Vector3::repeat(0.25)).norm() < 1e-15);
    assert!((found.inertia - expected).norm() < 1e-15);
}

#[test]
fn density_and_scale_multiply_the_mass_and_the_moments() {
    let settings = ["density=3", "scale=2"];
    assert_readouts(&SOLUTION.open::<Fall>(&settings), "mass i1", &[12.0 * 24.0, 10.0 * 96.0], 1e-10);
    assert_readouts(
        &SOLUTION.open_files::<Fall>(&asset("t-handle"), &settings),
        "mass",
        &[0.36 * (3.8 + 1.8) * 24.0],
        1e-10,
    );
}

#[test]
fn a_mesh_with_no_inside_is_refused_with_the_reason() {
    let changed = |change: fn(&mut Vec<[usize; 3]>)| {
        let mut mesh = block(|vertex| vertex);
        change(&mut mesh.triangles);
        mesh
    };
    let projective_plane = |triangles: &mut Vec<_>| {
        *triangles = (0..5).flat_map(|i| [[5, i, (i + 1) % 5], [i, (i + 1) % 5, (i + 3) % 5]]).collect();
    };
    let many = (1..=100).fold(block(|v| v), |all, i| joined(all, block(|v| v + Vector3::repeat(5.0 * f64::from(i)))));
    for (mesh, reason) in [
        (changed(|triangles| triangles.truncate(10)), "4 edges have a face on one side only"),
        (changed(|triangles| triangles.push([0, 1, 7])), "3 faces meet"),
        (changed(Vec::clear), "has no faces"),
        (changed(projective_plane), "one-sided"),
        (block(|vertex| Vector3::new(vertex.x, 0.0, vertex.z)), "is flat"),
        (block(|vertex| vertex * 1e200), "across"),
        (many, "101 separate parts"),
    ] {
        let error = load(&mesh).err().unwrap().to_string();
        assert!(error.contains("body.obj") && error.contains(reason), "{error}");
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_boxes_from_real_exporters_weigh_what_their_bounds_say() {
    let folder = testing::real_data("obj");
    for name in ["assimp_box_UTF16BE", "assimp_box_without_lineending", "tinyobj_cube", "trimesh_box"] {
        let path = folder.join(format!("{name}.obj"));
        let (low, high) = obj::load(&path).unwrap().bounds();
        assert_readouts(&SOLUTION.open_files::<Fall>(&[path], &[]), "mass", &[(high - low).product()], 1e-9);
    }
}
