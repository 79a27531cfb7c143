//! Reads good, odd and bad OBJ files.

use std::path::Path;

use noether_obj as obj;
use numerics::Mesh;
use numerics::nalgebra::Vector3;
use proptest::prelude::*;

fn parse(source: &str) -> Result<Mesh, String> {
    obj::parse(source, Path::new("m.obj")).map_err(|error| error.to_string())
}

#[test]
fn vertices_keep_their_order_even_when_unused() {
    let mesh = parse("v 0 0 0\nv 9 9 9\no part\nv 1 0 0\nv 0 1 0\nf 4/1/1 -4 3//2").unwrap();
    assert_eq!(mesh.vertices[1], Vector3::repeat(9.0));
    assert_eq!(mesh.triangles, [[3, 0, 2]]);
}

#[test]
fn a_face_may_come_before_its_vertices_and_weights_and_colours_are_passed_over() {
    let mesh = parse("f 3/0/-7 1 2\nV 1 0 0 0\ng part\nv 0 1 0 .5 .5 .5 1\nv 0 \\\n 0 1 2").unwrap();
    assert_eq!(mesh, Mesh { vertices: vec![Vector3::x(), Vector3::y(), Vector3::z()], triangles: vec![[2, 0, 1]] });
}

#[test]
fn what_is_not_used_never_stops_a_file() {
    let odd = "Exporter 2\nv 1 0 0 nan -1.#IND\nvc 1\nv 0 1 0 red\nv 0 0 1\nvn nan\nf 1/x 2/9/9/ 3//\nf 1 2\nsharp 1 2\n\u{1a}";
    assert_eq!(parse(odd), parse("v 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3"));
    assert!(parse(odd).is_ok());
}

#[test]
fn a_concave_polygon_keeps_its_area_and_winding() {
    let mesh = parse("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6").unwrap();
    assert_eq!((mesh.triangles.len(), mesh.area()), (4, 3.0));
    assert!(mesh.corners().all(|[a, b, c]| (b - a).cross(&(c - a)).z >= 0.0));
}

#[test]
fn a_face_that_goes_round_many_times_becomes_a_fan_and_a_large_star_does_not() {
    let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf";
    let tangled = parse(&(square.to_owned() + &" 1 2 3 4".repeat(2500))).unwrap();
    assert!(tangled.triangles.len() == 9998 && tangled.triangles.iter().all(|triangle| triangle[0] == 0));

    let step = std::f64::consts::TAU / 200.0;
    let corner = |index: u32| (f64::from(1 + index % 2), (step * f64::from(index)).sin_cos());
    let vertices: String =
        (0..200).map(corner).map(|(reach, (y, x))| format!("v {} {} 0\n", reach * x, reach * y)).collect();
    let star =
        parse(&format!("{vertices}f{}", (1..=200).map(|number| format!(" {number}")).collect::<String>())).unwrap();
    assert!((star.area() - 200.0 * step.sin()).abs() < 1e-12);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (source, expected) in [
        ("v 0 0 0\n\nv 1 2", "m.obj:3: `v` takes 3 coordinates, found 2"),
        ("v 0 inf 0", "m.obj:1: `inf` is not a finite number"),
        ("v 0 0 0\nf 1 1 5", "m.obj:2: this face uses vertex 5, but the file has 1"),
        ("v 0 0 0\nf 1 1 -2", "m.obj:2: this face uses vertex -2, but only 1 come before it"),
        ("v 0 0 0\nf 0 1 1", "m.obj:2: vertices are numbered from 1, but this face uses vertex 0"),
        (
            "v 0 0 0\nf 1 1 9223372036854775807",
            "m.obj:2: this face uses vertex 9223372036854775807, but the file has 1",
        ),
        ("v 0 0 0\nf 1 1 /2", "m.obj:2: `/2` is not a vertex number"),
        ("v 0 0 0\nv1 1 1", "m.obj:2: `v1` is not an OBJ statement"),
        ("v 0 0 0\n1 1 1", "m.obj:2: `1` is not an OBJ statement"),
        ("ply\nend_header\n0 0 0", "m.obj:1: `ply` is not an OBJ statement"),
        ("v 0 0 0\nf 1", "m.obj:2: `f` takes 3 to 10000 corners, found 1"),
        ("solid cube", "m.obj:1: `solid` is not an OBJ statement"),
        ("# nothing", "m.obj: has no vertices (`v` lines)"),
    ] {
        assert_eq!(parse(source).unwrap_err(), expected);
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_files_from_real_exporters_give_their_published_counts() {
    let folder = testing::real_data("obj");
    for row in std::fs::read_to_string(folder.join("expected.csv")).unwrap().lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        match obj::load(&folder.join(cells[0])) {
            Ok(mesh) => assert_eq!(
                [mesh.vertices.len(), mesh.triangles.len()].map(|count| count.to_string()),
                cells[1..3],
                "{row}"
            ),
            Err(error) => assert!(row.contains("MALFORMED") && error.cause.contains("3.1+e2"), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_then_reading_changes_nothing(points in prop::collection::vec(prop::array::uniform3(-1e9..1e9f64), 3..20)) {
        let triangles = (2..points.len()).map(|last| [last, 0, last - 1]).collect();
        let mesh = Mesh { vertices: points.into_iter().map(Vector3::from).collect(), triangles };
        prop_assert_eq!(parse(&obj::to_text(&mesh)), Ok(mesh));
    }

    #[test]
    fn any_polygon_gives_two_triangles_fewer_than_its_corners(corners in prop::collection::vec(1..7usize, 3..12)) {
        let face: String = corners.iter().map(|corner| format!(" {corner}")).collect();
        let mesh = parse(&format!("v 0 0 0\nv 1 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 1\nv 1 1 0\nf{face}")).unwrap();
        prop_assert_eq!(mesh.triangles.len(), corners.len() - 2);
    }
}
