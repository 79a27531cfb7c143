//! Opens the elastic scenes and the bunny on what exporters write.

use authoring::panel::Widget;
use given::Vector3;
use given::nalgebra::Rotation3;
use given::scenes::{Bunny, Elastic, ElasticFloor, ElasticImplicit};
use testing::{assert_near, picture};

use super::*;

type Point = Vector3<f64>;

const CORNERS: [[f64; 2]; 6] = [[0.0, 0.0], [1.0, 0.1], [2.1, 0.0], [0.1, 0.9], [1.2, 1.0], [2.0, 1.3]];
const QUADS: &str = "f 1 2 5 4\nf 2 3 6 5\n";
const TRIANGLES: &str = "f 1 2 5\nf 1 5 4\nf 2 3 6\nf 2 6 5\n";
const CLOCKWISE: &str = "f 1 5 2\nf 1 4 5\nf 2 6 3\nf 2 5 6\n";

/// An uneven strip, with each vertex moved from the xy plane by `place`.
fn strip(place: impl Fn(Point) -> Point, faces: &str) -> String {
    let vertices = CORNERS.map(|[x, y]| place(Point::new(x, y, 0.0)));
    vertices.map(|vertex| format!("v {} {} {}\n", vertex.x, vertex.y, vertex.z)).concat() + faces
}

fn after<S: Scene<Rules = Rules>>(text: &str, setting: &str) -> Run<S> {
    let mut run = SOLUTION.open_text::<S>("sheet.obj", text, &[setting]).unwrap();
    run.advance_to(30).unwrap();
    run
}

fn energies(text: &str) -> [f64; 2] {
    [
        after::<Elastic>(text, "poke=0.1").readout("kinetic"),
        after::<ElasticImplicit>(text, "poke=0.1").readout("kinetic"),
    ]
}

#[track_caller]
fn assert_same_energies(text: &str, plain: &str) {
    for (found, expected) in energies(text).into_iter().zip(energies(plain)) {
        assert!(expected > 1e-5);
        assert_near(found / expected, 1.0, 1e-6);
    }
}

fn notes<S: Scene>(run: &mut Run<S>) -> String {
    let text = |widget| if let Widget::Text(text, _) = widget { text } else { String::new() };
    picture(run, None).widgets.into_iter().map(text).collect()
}

#[test]
fn a_flat_mesh_moves_alike_in_any_plane_and_is_exported_in_its_own() {
    let places: [fn(Point) -> Point; 6] = [
        |point| Point::new(point.x, 3.0, -point.y),
        |point| point.xzy(),
        |point| point.zyx(),
        |point| Rotation3::new(Point::new(0.7, -0.4, 0.0)) * point + Point::new(3.0, -2.0, 8.0),
        |point| Rotation3::new(Point::x() * 0.01) * point,
        |point| point + Point::new(5e5, 4e6, 0.0),
    ];
    for place in places {
        for (faces, plain) in [(TRIANGLES, TRIANGLES), (CLOCKWISE, TRIANGLES), (QUADS, QUADS)] {
            assert_same_energies(&strip(place, faces), &strip(|point| point, plain));
        }
        let [placed, plain] =
            [place, |point| point].map(|place| after::<Elastic>(&strip(place, TRIANGLES), "poke=0.1"));
        let [placed, plain] = [placed, plain].map(|run| run.state().mesh(&run.cx).unwrap().vertices);
        assert!(placed.iter().zip(plain).all(|(found, plain)| (found - place(plain)).norm() < 1e-8));
    }
}

#[test]
fn seams_and_litter_change_no_energy_and_no_vertex_loses_its_place_in_an_export() {
    let plain = strip(|point| point, TRIANGLES);
    let seamed = strip(|point| point, "v 1.000000001 0.1 0\nv 1.2 0.999999999 0\nf 1 2 5\nf 1 5 4\nf 7 3 6\nf 7 6 8\n");
    let littered = format!("v 900 900 900\n{}", strip(|point| point, "f 2 3 6\nf 2 6 5\nf 3 4 7\nf 3 7 6\n"))
        + "f 6 3 2\nf 2 2 3\nv 5 5 0\nv 6 5 0\nv 7 5 0\nf -1 -2 -3\nl 1 2\n";
    let fallen = |text: &str| after::<ElasticFloor>(text, "height=0").readout("total");
    for text in [&seamed, &littered] {
        assert_same_energies(text, &plain);
        assert_near(fallen(text), fallen(&plain), 1e-9);
    }

    let mut run = after::<Elastic>(&seamed, "poke=0.1");
    let exported = run.state().mesh(&run.cx).unwrap().vertices;
    assert_eq!(exported[6..], [exported[1], exported[4]]);
    let floor = notes(&mut after::<ElasticFloor>(&seamed, "height=0"));
    for shown in [notes(&mut run), notes(&mut after::<ElasticImplicit>(&seamed, "poke=0")), floor] {
        assert!(shown.contains("merging 2 repeated vertices"), "{shown}");
    }
    let run = SOLUTION.open_text::<Elastic>("sheet.obj", &littered, &["poke=0.1"]).unwrap();
    assert_eq!(run.state().mesh(&run.cx).unwrap().vertices[..2], [Point::repeat(900.0), Point::x() * 0.1]);
}

#[test]
fn a_mesh_that_is_no_flat_sheet_is_refused_as_such() {
    let pillow = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0.3 0.3 0.001\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";
    for (text, cause) in [
        (strip(|point| point + Point::z() * point.x * point.x, QUADS), "is not flat: it is"),
        (pillow.into(), "is not flat: it is a closed surface"),
        (strip(|point| point, QUADS) + "v 0 0 0.01\nf 1 2 7\n", "is not flat: the triangle on vertices 1, 2 and 7"),
        (strip(|point| Point::x() * point.x, QUADS), "has no faces with any area"),
        (strip(|point| point, "l 1 2\n"), "has no faces"),
        (strip(|point| point * 1e200, TRIANGLES), "across"),
    ] {
        let error = SOLUTION.open_text::<Elastic>("sheet.obj", &text, &[]).err().unwrap().to_string();
        assert!(error.contains("sheet.obj") && error.contains(cause), "{error}");
    }
}

#[test]
fn keyframes_keep_their_copies_and_one_with_other_faces_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let open = |later_faces: &str| {
        for (name, faces) in [("0.obj", "f 1 2 5\nf 7 5 4\n"), ("4.obj", later_faces)] {
            std::fs::write(folder.path().join(name), strip(|point| point, "v 0 0 0\n") + faces).unwrap();
        }
        SOLUTION.open_files::<Bunny>(&[folder.path().to_owned()], &[])
    };
    let mut run = open("f 5 4 7\nf 1 2 5\n");
    assert_eq!((run.state().mesh(&run.cx).unwrap().vertices.len(), notes(&mut run)), (7, String::new()));
    assert!(notes(&mut open(QUADS)).contains("Keyframe 4 has other faces"));
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_a_square_in_xz_runs_and_a_tetrahedron_is_not_flat() {
    let read = |name: &str| std::fs::read_to_string(testing::real_data(&format!("reported/{name}.obj"))).unwrap();
    assert_same_energies(&read("flat-in-xz"), "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n");
    let error = SOLUTION.open_text::<Elastic>("a.obj", &read("not-flat"), &[]).err().unwrap();
    assert!(error.to_string().contains("is not flat"), "{error}");
}
