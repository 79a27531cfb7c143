//! `.ani`, `.ani.cam` and `.anim` files.

use std::path::Path;

use authoring::Document;
use given::project::{Kind, Project, ani, native};
use given::scenes::{Animator, Curves};
use proptest::prelude::*;
use testing::{Open, picture};

use super::{SOLUTION, root, seeded};

/// A wrapped B-spline with its keys out of order, and a line.
const ANI: &str = "20\n2\n1\n2\n5 1e-1\n0 3\n20\n1\n0\n2\n0 0 20 4\n20\n0\n";

fn film() -> Project {
    Project::open(&[root().join("assets/animations/fireworks.anim")]).unwrap()
}

#[test]
fn an_ani_file_reads_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: Vec<u8>| {
        std::fs::write(folder.path().join("A.ANI"), bytes).unwrap();
        Project::open(&[folder.path().join("A.ANI")]).unwrap()
    };
    let plain = read(ANI.into());
    let first = &plain.curves[0];
    assert_eq!((first.kind, first.wrap, first.keys[1].point), (Kind::BSpline, true, given::Point::new(5.0, 0.1)));
    let windows = format!("\u{feff}# a comment\r\n{}", ANI.replace('\n', " \t\r\n\r\n").replace('e', "E"));
    assert_eq!(read(windows.trim_end().into()), plain);
    assert_eq!(read(windows.encode_utf16().flat_map(u16::to_le_bytes).collect()), plain);
}

#[test]
fn bad_files_name_the_line_and_the_cause() {
    let ani = |text: &str| ani::parse(text, Path::new("a.ani")).unwrap_err().to_string();
    assert_eq!(
        ani("20 1\n0 1000000000"),
        "a.ani:2: the number of keys of c0 must be from 0 to 10000, not `1000000000`"
    );
    assert_eq!(ani("20 1\n0 1\n5"), "a.ani:3: the file ends before the value of a key of c0");
    assert_eq!(ani("20 1\n7"), "a.ani:2: the type of c0 must be from 0 to 4, not `7`");
    assert!(ani("20 1 0 1\n0,5 1 20 0").starts_with("a.ani:2: the time of a key of c0: `0,5` is not a number"));
    assert!(ani("20 0\n3").contains("comes after the last curve"));

    let anim = |text: &str| native::parse(&text.replace(';', "\n"), Path::new("a.anim")).unwrap_err().to_string();
    assert!(anim("noether-animation 3").starts_with("a.anim:1: this is version `3`"));
    assert_eq!(anim("noether-animation 1;length 2;curve a;key 3 0"), "a.anim:4: a time must be from 0 to 2, not `3`");
    assert_eq!(
        anim("noether-animation 1;length 2;key 1 0"),
        "a.anim:3: `key` must come after a `curve` or `camera` line"
    );
}

#[test]
fn saving_as_ani_keeps_the_curves_and_the_camera_keys() {
    let (folder, mut project) = (tempfile::tempdir().unwrap(), film());
    let path = folder.path().join("film.ani");
    project.save(&path).unwrap();
    assert_eq!(ani::left_out(&project), ["the camera's curve types"]);
    for curve in project.camera.iter_mut() {
        curve.kind = Kind::Linear;
    }
    for (index, curve) in project.curves.iter_mut().enumerate() {
        curve.name = format!("c{index}");
    }
    assert_eq!(Project::open(std::slice::from_ref(&path)).unwrap(), project);

    Project::new(3.0).save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("film.ani.cam")).unwrap(), "0\n6\n");
}

#[test]
fn our_animations_play_and_save_whole() {
    for entry in walkdir::WalkDir::new(root().join("assets/animations")).min_depth(1) {
        let mut run = SOLUTION.open_files::<Curves>(&[entry.unwrap().into_path()], &[]);
        run.advance_to(20).unwrap();
        run.cx.document.notices.retain(|notice| !notice.contains("only if `animator` saves it"));
        assert_eq!(native::parse(&native::to_text(&run.cx.document), Path::new("saved")).unwrap(), *run.cx.document);
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_outside_animations_open_in_both_scenes() {
    let folder = testing::real_data("animator");
    let files =
        [("hkust_ani_script.ani", 26), ("hkust_jump.ani.cam", 46), ("hkust_particles.ani", 6), ("ut_scene1.ani", 13)];
    for (name, count) in files {
        let path = [folder.join(name)];
        let (mut curves, mut animator) =
            (SOLUTION.open_files::<Curves>(&path, &[]), SOLUTION.open_files::<Animator>(&path, &[]));
        assert_eq!(curves.cx.document.curves.len(), count);
        assert!(animator.cx.document.0.notices[0].contains(&format!("has {count} curves")));
        curves.advance_to(curves.cx.document.last_frame(30.0)).unwrap();
        animator.advance_to(90).unwrap();
        assert_eq!([picture(&mut curves, None).fault, picture(&mut animator, None).fault], [None, None]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_with_a_line_or_else_reads_back(
        is_ani: bool,
        changes in prop::collection::vec((any::<prop::sample::Index>(), "|-1|0|4|0.5|1e308|nan|curve|pin|dummy|x"), 1..4),
    ) {
        let parse = if is_ani { ani::parse } else { native::parse };
        let write = if is_ani { ani::to_text } else { native::to_text };
        let text = write(&film());
        let mut words: Vec<_> = text.split_inclusive([' ', '\n']).map(String::from).collect();
        for (place, word) in changes {
            let old = place.get_mut(&mut words);
            *old = word + &old[old.len() - 1..];
        }
        match parse(&words.concat(), Path::new("damaged")) {
            Err(error) => prop_assert!(error.line.is_some()),
            Ok(project) => prop_assert_eq!(write(&parse(&write(&project), Path::new("saved")).unwrap()), write(&project)),
        }
    }
}
