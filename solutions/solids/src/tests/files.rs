//! The files that the jelly opens, and those that it refuses.

use authoring::panel::Widget;
use given::scenes::Jelly;

use super::*;

/// A cube of side 2.
pub const CUBE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 2 0 2\nv 2 2 2\nv 0 2 2\n\
    f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 1 5 8 4\n";

/// Two tetrahedra of opposite orientation, with volumes of 1 and 2, and a vertex that neither uses.
const MEDIT: &str = "MeshVersionFormatted 1\nDimension\n3\nVertices\n6\n0 0 0 0\n2 0 0 0\n0 3 0 0\n0 0 1 0\n9 9 9 0\n\
    0 0 -2 0\nTriangles 1\n1 2 3 7\nTetrahedra\n2\n1 2 3 4 0\n1 2 3 6 0\nEnd\n";
const NODE: &str = "6 3 0 1\n0 0 0 0 1\n1 2 0 0 1\n2 0 3 0 1\n3 0 0 1 1\n4 9 9 9 0\n5 0 0 -2 1\n# Made by hand\n";
const ELE: &str = "2 4 0\n0 0 1 2 3\n1 0 1 2 5\n";

fn open_pair(node: &str, ele: &str, named: &[&str]) -> authoring::Result<Run<Jelly>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("a.1.node"), node)?;
    std::fs::write(folder.path().join("a.1.ele"), ele)?;
    Run::open(SOLUTION, &Vec::from_iter(named.iter().map(|name| folder.path().join(name))), &[])
}

#[track_caller]
fn assert_refused(opened: authoring::Result<Run<Jelly>>, phrase: &str) {
    let message = opened.err().expect("it is refused").to_string();
    assert!(message.contains(phrase), "{message}");
}

#[test]
fn tetrahedra_read_alike_in_either_format_from_0_or_1_and_however_saved() {
    let from_one = "6 3 0 0\n1 0 0 0\n2 2 0 0\n3 0 3 0\n4 0 0 1\n5 9 9 9\n6 0 0 -2\n";
    let medit = |text: &str| SOLUTION.open_text::<Jelly>("a.MESH", text, &[]);
    let runs = [
        medit(MEDIT),
        medit(&MEDIT.replace("1 2 3 4 0\n1 2 3 6 0", "0 1 2 3\n0 1 2 5")),
        medit(&format!("\u{feff}{}", MEDIT.to_uppercase().replace(' ', "\t").replace('\n', " # note\r\n\r\n"))),
        open_pair(NODE, ELE, &["a.1.node"]),
        open_pair(NODE, ELE, &["a.1.ele"]),
        open_pair(from_one, "2 10 0\n1 1 2 3 4 5 5 5 5 5 5\n2 1 2 3 6 5 5 5 5 5 5\n", &["a.1.ele", "a.1.node"]),
    ];
    let totals = runs.map(|run| {
        let mut run = run.unwrap();
        run.advance_to(40).unwrap();
        assert_readouts(&run, "vertices tetrahedra rest_volume inverted", &[6.0, 2.0, 3.0, 0.0], 1e-12);
        run.readout("total")
    });
    assert_eq!(totals, [totals[0]; 6]);
}

#[test]
fn the_scale_of_a_file_changes_only_its_volume() {
    let after = |scale: f64| {
        let text = format!("Vertices 4\n0 0 0\n{scale} 0 0\n0 {scale} 0\n0 0 {scale}\nTetrahedra 1\n1 2 3 4\n");
        let mut run = SOLUTION.open_text::<Jelly>("a.mesh", &text, &[]).unwrap();
        run.advance_to(40).unwrap();
        assert_near(run.readout("rest_volume") / scale.powi(3), 1.0 / 6.0, 1e-12);
        run.readout("total")
    };
    assert_near(after(1e-6), after(1.0), 1e-6);
    assert_near(after(1e5), after(1.0), 1e-6);
}

#[test]
fn a_damaged_file_of_tetrahedra_is_refused_with_its_line() {
    for (from, to, phrase) in [
        ("1 2 3 6 0", "1 2 3 7 0", "a.mesh:17: there is no vertex 7: they are numbered from 1 to 6"),
        ("1 2 3 4 0", "0 2 3 4 0", "a.mesh:16: there is no vertex 0"),
        ("1 2 3 6 0", "1 2 3 -6 0", "a.mesh:17: a vertex's number must be a whole number"),
        ("1 2 3 6 0", "1 2 3 3 0", "a.mesh:17: this tetrahedron is flat"),
        ("0 0 1 0", "1 1 0 0", "a.mesh:16: this tetrahedron is flat"),
        ("0 0 1 0", "nan 0 1 0", "a.mesh:9: `nan` is not a finite number"),
        ("0 0 1 0", "0 0 1e308 0", "a.mesh:9: `1e308` is beyond the limit"),
        ("0 0 1 0", "0,0,1,0", "a.mesh:9: `0,0,1,0` is not a number"),
        ("Vertices\n6", "Vertices\n7", "a.mesh:5: this announces 7 vertices, but there are only 6"),
        ("Tetrahedra\n2", "Tetrahedra\n1", "a.mesh:15: this announces 1 tetrahedra, but there are more"),
        ("Tetrahedra\n2", "Tetrahedra\n100001", "the limit is 100000"),
        ("Dimension\n3", "Dimension 2", "a.mesh:2: the dimension is 2"),
        ("Triangles 1", "Hexahedra 1", "only tetrahedra can be used"),
        ("Tetrahedra", "Edges", "has no `Tetrahedra` section"),
    ] {
        assert_refused(SOLUTION.open_text("a.mesh", &MEDIT.replace(from, to), &[]), phrase);
    }
    let pair = |node: &str, ele: &str| open_pair(node, ele, &["a.1.node"]);
    assert_refused(pair(NODE, &ELE.replace("2 5", "2 6")), "a.1.ele:3: there is no vertex 6");
    assert_refused(pair(&NODE.replace("0 0 -2", "1 1 0"), ELE), "a.1.ele:3: this tetrahedron is flat");
    assert_refused(pair(&NODE.replace("4 9", "7 9"), ELE), "a.1.node:6: this vertex is number 7");
    assert_refused(pair(NODE, &ELE.replace("2 4 0", "2 3 0")), "a.1.ele:1: a tetrahedron has 4 vertices");
    assert_refused(pair(NODE, ""), "a.1.ele: is empty");
    assert_refused(SOLUTION.open_text("alone.node", NODE, &[]), "alone.ele: no such file");
    assert_refused(SOLUTION.open_text("a.stl", "", &[]), "this scene opens a closed .obj");
}

#[test]
fn one_wrong_word_is_refused_with_the_files_name_or_gives_a_body_that_steps() {
    let damaged = |text: &'static str| {
        let words: Vec<_> = text.split_inclusive([' ', '\n']).collect();
        let places = (0..words.len())
            .flat_map(|place| ["", "0 ", "-1 ", "1e29 ", "18446744073709551615 ", "x\n"].map(|word| (place, word)));
        places.map(move |(place, word)| [&words[..place], &[word], &words[place + 1..]].concat().concat())
    };
    let medit = damaged(MEDIT).map(|text| SOLUTION.open_text::<Jelly>("a.1.mesh", &text, &[]));
    let nodes = damaged(NODE).map(|text| open_pair(&text, ELE, &["a.1.node"]));
    let elements = damaged(ELE).map(|text| open_pair(NODE, &text, &["a.1.node"]));
    for opened in medit.chain(nodes).chain(elements) {
        match opened {
            Ok(mut run) => run.advance_to(2).unwrap(),
            Err(error) => assert!(error.to_string().contains("a.1."), "{error}"),
        }
    }
}

#[test]
fn a_surface_is_welded_and_wound_and_must_be_closed() {
    let corners: Vec<_> = CUBE.lines().take(8).collect();
    let own_vertices = |face: &str| {
        let lines = face.split(' ').skip(1).map(|corner| corners[corner.parse::<usize>().unwrap() - 1]);
        format!("{}\nf -1 -2 -3 -4\n", Vec::from_iter(lines).join("\n"))
    };
    let seamed: String = CUBE.lines().skip(8).map(own_vertices).collect();
    let hollow = format!("{CUBE}{}", seamed.replace(" 0", " 0.5").replace(" 2", " 1.5"));
    let littered =
        format!("{seamed}v 1.999999 0 0.000001\nv 2 2 0\nv 2 2 2\nv 2 0 2\nf -4 -3 -2 -1\nv 50 50 50\nf 1 1 2\n");
    let widgets = testing::picture(&mut SOLUTION.open_text::<Jelly>("a.obj", &seamed, &[]).unwrap(), None).widgets;
    assert!(matches!(&widgets[0], Widget::Text(note, _) if note.contains("merging 16 repeated vertices")));
    for (text, volume) in [(CUBE, 8.0), (&seamed, 8.0), (&hollow, 7.0), (&littered, 8.0)] {
        let mut run = SOLUTION.open_text::<Jelly>("a.obj", text, &["elements=300"]).unwrap();
        run.advance_to(2).unwrap();
        assert_readouts(&run, "rest_volume volume_ratio", &[volume, 1.0], 1e-9);
    }
    assert_refused(SOLUTION.open_text("a.obj", &CUBE.replace("f 1 5 8 4\n", ""), &[]), "a.obj: is not closed");
    assert_refused(SOLUTION.open_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 3 2 1\n", &[]), "is flat");
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_the_armadillo_and_two_tetrahedra_land_whole() {
    for (name, expected) in
        [("armadillo_4k.node", [1180.0, 3717.0, 1.8596]), ("two_tets.mesh", [5.0, 2.0, 0.001 / 2f64.sqrt()])]
    {
        let mut run = SOLUTION.open_files::<Jelly>(&[testing::real_data(&format!("tetrahedra/{name}"))], &[]);
        let start = run.readout("total");
        assert_readouts(&run, "vertices tetrahedra rest_volume", &expected, 1e-6);
        assert!(greatest(&mut run, 120, ["total"])[0] < start);
        assert_readouts(&run, "inverted volume_ratio", &[0.0, 1.0], 0.03);
    }
}
