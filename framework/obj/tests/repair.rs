//! Repairs what exporters write, and leaves sound meshes as they are.

use std::f64::consts::{PI, TAU};

use noether_obj::repair::{Closed, Repaired, used_vertices};
use noether_obj::{Diagonals, Extent, Polygons};
use numerics::nalgebra::Vector3;
use proptest::prelude::*;

type Point = Vector3<f64>;

/// A unit cube of quads, with its least corner at `low`.
fn cube(low: [f64; 3]) -> Polygons {
    let corner = |bits: usize| Point::from_fn(|axis, _| low[axis] + (bits >> axis & 1) as f64);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    Polygons { vertices: (0..8).map(corner).collect(), faces: faces.map(Vec::from).into() }
}

/// Quads on a grid of `columns` by `rows`, where `place` takes shares of the way across and up.
fn grid(columns: usize, rows: usize, place: impl Fn(f64, f64) -> Point) -> Polygons {
    let width = columns + 1;
    let vertex = |at: usize| place((at % width) as f64 / columns as f64, (at / width) as f64 / rows as f64);
    let firsts = (0..width * rows).filter(|at| at % width < columns);
    Polygons {
        vertices: (0..width * (rows + 1)).map(vertex).collect(),
        faces: firsts.map(|at| vec![at, at + 1, at + width + 1, at + width]).collect(),
    }
}

/// A sphere as its texture lays it out: cut along a meridian, and with a row of copies at each pole.
fn globe() -> Polygons {
    grid(12, 6, |u, v| Point::new((TAU * u).cos(), 0.0, (TAU * u).sin()) * (PI * v).sin() + Point::y() * (PI * v).cos())
}

fn soup(polygons: &Polygons) -> Polygons {
    let mut corners = 0..;
    Polygons {
        vertices: polygons.faces.iter().flatten().map(|&corner| polygons.vertices[corner]).collect(),
        faces: polygons.faces.iter().map(|face| corners.by_ref().take(face.len()).collect()).collect(),
    }
}

fn together(mut first: Polygons, second: Polygons) -> Polygons {
    let count = first.vertices.len();
    first.faces.extend(second.faces.iter().map(|face| face.iter().map(|corner| corner + count).collect()));
    first.vertices.extend(second.vertices);
    first
}

fn with_faces(mut polygons: Polygons, faces: &[&[usize]]) -> Polygons {
    polygons.faces.extend(faces.iter().map(|face| face.to_vec()));
    polygons
}

fn repaired(polygons: &Polygons) -> Repaired {
    Repaired::new(polygons, Diagonals::default())
}

/// The number of used vertices, of triangles, and of open edges.
fn counts(Repaired { mesh, .. }: &Repaired) -> [usize; 3] {
    [used_vertices(mesh).len(), mesh.triangles.len(), mesh.boundary_edges().len()]
}

#[test]
fn seams_are_joined_when_copies_differ_in_the_last_printed_digit() {
    for (scale, offset, decimals) in [(1.0, 0.0, 6), (1.0, 0.0, 4), (1e-3, 0.0, 9), (500.0, 0.0, 3), (3.0, 5e6, 4)] {
        for mut polygons in [globe(), soup(&globe()), soup(&globe().split(Diagonals::default()).into())] {
            let coordinates = polygons.vertices.iter_mut().flat_map(|vertex| vertex.iter_mut());
            for (coordinate, error) in coordinates.zip([0.0, 1.0, -1.0, 0.0, 1.0].into_iter().cycle()) {
                let moved = *coordinate * scale + offset + error * 0.1f64.powi(decimals as i32);
                *coordinate = format!("{moved:.decimals$}").parse().unwrap();
            }
            let joined = repaired(&polygons);
            assert_eq!(counts(&joined), [62, 120, 0], "{scale} {offset} {decimals}");
            assert_eq!((joined.without_copies().vertices.len(), &joined.mesh.vertices), (62, &polygons.vertices));
        }
    }
    assert_eq!(repaired(&soup(&cube([0.0; 3]))).notes(), ["Joined the seams, by merging 16 repeated vertices."]);
}

#[test]
fn a_seam_whose_sides_have_different_vertices_is_joined() {
    let strip = |columns, y: f64| grid(columns, 1, |u, v| Point::new(3.0 * u, y + v, 0.0));
    let brick = |x: f64, y: f64| grid(1, 1, |u, v| Point::new(x + 2.0 * u, y + v, 0.0));
    let mut rounded = together(strip(1, 0.0), strip(7, 1.0));
    for vertex in &mut rounded.vertices {
        *vertex = Point::new(0.8 * vertex.x - 0.6 * vertex.y, 0.6 * vertex.x + 0.8 * vertex.y, 0.0);
        vertex.apply(|along| *along = (*along * 1e5).round() / 1e5);
    }
    for (name, polygons, area, outline) in [
        ("one against two", together(strip(1, 0.0), strip(2, 1.0)), 6.0, 10.0),
        ("two against three, as soup", soup(&together(strip(2, 0.0), strip(3, 1.0))), 6.0, 10.0),
        ("both sides of one strip", together(together(strip(4, 0.0), strip(1, 1.0)), strip(5, 2.0)), 9.0, 12.0),
        ("bricks with no corner in common", together(brick(0.0, 0.0), brick(1.0, 1.0)), 4.0, 10.0),
        ("askew, and rounded", rounded, 6.0, 10.0),
    ] {
        let joined = repaired(&polygons);
        let length = |[a, b]: [usize; 2]| (polygons.vertices[a] - polygons.vertices[b]).norm();
        let open: f64 = joined.mesh.boundary_edges().into_iter().map(length).sum();
        assert!((open - outline).abs() < 1e-4 && (joined.mesh.area() - area).abs() < 1e-4, "{name}: {open}");
        assert!(
            joined.pieces() == 1 && joined.mesh.corners().all(|[a, b, c]| (b - a).cross(&(c - a)).z > 0.0),
            "{name}"
        );
    }
}

#[test]
fn a_solid_with_one_finer_face_is_closed() {
    let mut open = cube([0.0; 3]);
    open.faces.pop();
    let closed = Closed::new(&together(open, grid(3, 2, |u, v| Point::new(u, v, 1.0)))).unwrap();
    assert!((closed.volume() - 1.0).abs() < 1e-14);
    assert_eq!(closed.notes[1], "Closed 6 T-junctions, by cutting edges.");
}

#[test]
fn a_narrow_gap_a_shared_corner_and_closed_parts_that_touch_are_not_seams() {
    let square = |x: f64, y: f64| grid(1, 1, |u, v| Point::new(x + u, y + v, 0.0));
    for polygons in [
        together(square(0.0, 0.0), square(1.001, 0.0)),
        together(square(0.0, 0.0), square(1.0, 1.0)),
        together(square(0.0, 0.0), square(1.001, 0.5)),
        together(square(0.0, 0.0), grid(1, 1, |u, v| Point::new(1.0 + u + v, 0.5 + v - u, 0.0))),
        together(cube([0.0; 3]), cube([1.0, 0.0, 0.0])),
        together(together(cube([0.0; 3]), cube([1.0, 1.0, 0.0])), square(9.0, 9.0)),
    ] {
        let same = repaired(&polygons);
        assert_eq!((same.notes(), same.mesh), (Vec::new(), polygons.split(Diagonals::default())));
    }
}

#[test]
fn a_solid_keeps_its_volume_whatever_litter_comes_with_it() {
    let unit = || cube([0.0; 3]);
    let mut with_middle = unit();
    with_middle.vertices.push(Point::new(0.5, 0.0, 0.0));
    let mut sharing_an_edge = together(unit(), cube([1.0, 1.0, 0.0]));
    for corner in sharing_an_edge.faces.iter_mut().flatten() {
        *corner = [(8, 3), (12, 7)].iter().find(|(copy, _)| copy == corner).map_or(*corner, |&(_, shared)| shared);
    }
    let mut inside_out = cube([1.0, 0.0, 0.0]);
    inside_out.faces.iter_mut().for_each(|face| face.reverse());
    for (name, polygons, volume) in [
        ("a face twice", with_faces(unit(), &[&[0, 4, 6, 2]]), 1.0),
        ("a face and its back", with_faces(unit(), &[&[0, 2, 6, 4]]), 1.0),
        ("a face that names a vertex twice", with_faces(unit(), &[&[0, 0, 1], &[3, 3, 3]]), 1.0),
        ("a stray sliver", with_faces(with_middle, &[&[0, 8, 1]]), 1.0),
        ("a copy of the whole", together(unit(), unit()), 1.0),
        ("a copy as soup", together(soup(&unit()), unit()), 1.0),
        ("seamed parts on one edge", soup(&together(unit(), cube([1.0, 1.0, 0.0]))), 2.0),
        ("parts that share an edge", sharing_an_edge, 2.0),
        ("parts face to face, one inside out", together(unit(), inside_out), 2.0),
    ] {
        let closed = Closed::new(&polygons).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!((closed.volume() - volume).abs() < 1e-14, "{name}: {}", closed.volume());
    }
}

#[test]
fn a_surface_with_no_inside_is_refused_with_its_own_cause() {
    let (mut holed, mut finned, mut huge) = (soup(&cube([0.0; 3])), cube([0.0; 3]), cube([0.0; 3]));
    holed.faces.pop();
    finned.vertices.push(Point::new(0.5, -1.0, -1.0));
    huge.vertices.iter_mut().for_each(|vertex| *vertex *= 1e200);
    for (polygons, cause) in [
        (holed, "4 edges have a face on one side only"),
        (with_faces(finned, &[&[0, 1, 8]]), "3 faces meet at the edge between vertices 1 and 2"),
        (grid(2, 2, |u, v| Point::new(u, v, u + v)), "is flat"),
        (huge, "is 1.00e200 across"),
        (Polygons { faces: vec![vec![0, 0, 1]], ..cube([0.0; 3]) }, "has no faces with any area"),
        (Polygons { faces: vec![vec![0, 1, 2]; 200_001], ..cube([0.0; 3]) }, "the limit is 200000"),
    ] {
        let error = Closed::new(&polygons).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_polygon_with_corners_in_line_keeps_its_outline_and_loses_its_slivers() {
    let outline = [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [3.0, 0.0], [4.0, 0.0], [2.0, 3.0]];
    for start in 0..outline.len() {
        let vertices = outline.map(|[x, y]| Point::new(x, y, 0.0)).into();
        let polygons = Polygons { vertices, faces: vec![(0..6).map(|corner| (start + corner) % 6).collect()] };
        let mut sides = polygons.split(Diagonals::default()).boundary_edges();
        sides.sort_unstable();
        assert_eq!(sides, Vec::from_iter((0..6).map(|corner| [corner, (corner + 1) % 6])), "from {start}");

        let mut clean = repaired(&polygons);
        clean.remove_slivers();
        assert_eq!(counts(&clean), [6, 4, 6], "from {start}");
        assert!(clean.mesh.corners().all(|[a, b, c]| (b - a).cross(&(c - a)).z == 3.0), "from {start}");
    }
}

#[test]
fn the_few_triangles_that_wind_against_the_rest_are_turned() {
    let sound = cube([0.0; 3]).split(Diagonals::default());
    let mut mixed = sound.clone();
    mixed.triangles.iter_mut().step_by(4).for_each(|triangle| triangle.swap(1, 2));
    let mut wound = repaired(&mixed.into());
    wound.wind_alike();
    assert_eq!((wound.notes(), wound.mesh), (vec!["Turned 3 triangles to wind as the rest do.".to_owned()], sound));
}

#[test]
fn only_a_far_huge_or_tiny_mesh_is_drawn_in_other_coordinates() {
    let drawn = |low: f64, high: f64| Extent::from((Point::repeat(low), Point::repeat(high))).drawn();
    assert_eq!(drawn(10.0, 12.0), (Point::repeat(10.0), Point::repeat(12.0)));
    assert_eq!(drawn(5e6, 5e6 + 2.0), (Point::repeat(-1.0), Point::repeat(1.0)));
    for size in [0.5f64.powi(40), 2f64.powi(40)] {
        assert_eq!(drawn(0.0, size), (Point::zeros(), Point::repeat(1.0)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tangle_ends_with_every_copy_beside_its_original(
        places in prop::collection::vec(prop::array::uniform3(0..3u8), 12),
        faces in prop::collection::vec(prop::collection::vec(0..12usize, 3..6), 1..12),
    ) {
        let vertices = Vec::from_iter(places.into_iter().map(|place| Point::from(place.map(f64::from))));
        let mut tangle = repaired(&Polygons { vertices: vertices.clone(), faces });
        tangle.remove_slivers();
        for (vertex, &original) in tangle.originals.iter().enumerate() {
            prop_assert_eq!((vertices[vertex], tangle.originals[original]), (vertices[original], original));
        }
        prop_assert!(used_vertices(&tangle.mesh).iter().all(|&vertex| tangle.originals[vertex] == vertex));
    }
}
