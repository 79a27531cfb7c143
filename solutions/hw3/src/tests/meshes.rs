//! Opens the shape scenes and a model on what exporters write.

use authoring::panel::Widget;
use given::scenes::{Animator, FreeForm, Subdivision};
use testing::{assert_near, assert_readouts, picture};

use super::graph::jump;
use super::*;

const QUADS: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

fn corner(bits: usize) -> String {
    format!("v {} {} {}\n", bits & 1, bits >> 1 & 1, bits >> 2)
}

fn cube() -> String {
    let faces = QUADS.map(|[a, b, c, d]| format!("f {} {} {} {}\n", a + 1, b + 1, c + 1, d + 1));
    (0..8).map(corner).chain(faces).collect()
}

/// The cube with four vertices for each face.
fn split_cube() -> String {
    QUADS.map(|quad| format!("g side\n{}f -4 -3 -2 -1\n", quad.map(corner).concat())).concat()
}

fn at_frame<S: Scene<Rules = Rules>>(text: &str, frame: u64) -> Run<S> {
    let mut run = SOLUTION.open_text::<S>("shape.obj", text, &[]).unwrap();
    jump(&mut run, frame);
    run
}

#[test]
fn a_cube_subdivides_as_one_surface_whatever_its_seams_repeats_or_winding() {
    let area = at_frame::<Subdivision>(&cube(), 1).readout("area");
    for (text, note) in [
        (split_cube(), "merging 16 repeated vertices"),
        (cube() + "f 1 5 7 3\n", "Left out 2 repeated triangles"),
        (cube().replace("f 1 5 7 3", "f 3 7 5 1"), "Turned 2 triangles"),
    ] {
        let mut run = at_frame::<Subdivision>(&text, 1);
        assert_readouts(&run, "vertices triangles area", &[26.0, 48.0, area], 1e-12);
        let widgets = picture(&mut run, None).widgets;
        assert!(widgets.iter().any(|widget| matches!(widget, Widget::Text(text, _) if text.contains(note))), "{note}");
    }
}

#[test]
fn free_form_keeps_every_vertex_and_fits_its_lattice_to_the_faces() {
    let plain = at_frame::<FreeForm>(&cube(), 20).readout("furthest_move");
    let run = at_frame::<FreeForm>(&(split_cube() + "v 90 90 90\n"), 20);
    assert_near(run.readout("furthest_move"), plain, 1e-12);
    assert_eq!(run.state().mesh(&run.cx).unwrap().vertices[24..], [given::Vector3::repeat(90.0)]);
}

#[test]
fn a_models_mesh_is_its_faces_and_must_be_within_reach() {
    let folder = tempfile::tempdir().unwrap();
    let open = |text: &str| {
        let model = folder.path().join("a.model");
        std::fs::write(folder.path().join("a.obj"), text).unwrap();
        std::fs::write(&model, "noether-model 1\njoint base\nmesh a.obj\n").unwrap();
        Run::<Animator>::open(SOLUTION, &[model], &[])
    };
    assert_eq!(open(&(cube() + "v 1e300 0 0\n")).unwrap().readout("model_vertices"), 8.0);
    for (text, cause) in [("v 0 0 0\np 1\n".into(), "has no faces"), (cube().replace("v 1 1 1", "v 1 1 1e9"), "beyond")]
    {
        let error = open(&text).err().unwrap().to_string();
        assert!(error.contains("a.model:3") && error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_a_split_cube_has_26_vertices_at_level_1() {
    let text = std::fs::read_to_string(testing::real_data("reported/split-cube.obj")).unwrap();
    assert_eq!(at_frame::<Subdivision>(&text, 1).readout("vertices"), 26.0);
}
