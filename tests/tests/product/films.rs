//! Films of playlists and of saved runs with forks, and what `render` does to earlier files.

use image::RgbImage;
use session::{HistoryBudget, OpenOptions, RecordedForks, Session, Variation};
use tests::test_dir::{Ran, TestDir};

const PLAYLIST: &str = "noether playlist 1\nbookmark Nothing yet\nrule single-pendulum=unwritten\n\
    bookmark Euler gains\nfork 0\n rule single-pendulum=explicit Euler\n";

/// The mean x of the pixels in the main run's colour, and in the first fork's, within the middle of the picture.
fn runs_across(picture: &RgbImage, scene_width: u32) -> [f64; 2] {
    [authoring::Color::SKY, authoring::Color::ORANGE].map(|color| {
        let is_inside = |x: u32, y: u32| x < scene_width && y > picture.height() / 2 && y < picture.height() - 8;
        let is_near = |pixel: [u8; 3]| pixel.iter().zip(color.0).all(|(own, wanted)| own.abs_diff(wanted) < 45);
        let found = picture.enumerate_pixels().filter(|(x, y, pixel)| is_inside(*x, *y) && is_near(pixel.0));
        // The frames around the runs have their colours too.
        let across = found.map(|(x, ..)| x).filter(|x| (8..scene_width / 2 - 8).contains(&(x % (scene_width / 2))));
        let across: Vec<_> = across.map(f64::from).collect();
        assert!(across.len() > 10, "nothing is drawn in {color:?}");
        across.iter().sum::<f64>() / across.len() as f64
    })
}

#[test]
fn a_playlist_is_filmed_whole_or_by_the_bookmark() {
    let dir = TestDir::default();
    dir.write("talk.playlist", PLAYLIST);
    let render = |rest: &str| dir.run(&format!("render hw6 --playlist talk.playlist {rest}"));
    render("--frames 0..8 --size 640x360 --out all").exits(0);
    // Eight steps of 0.01 s are three frames of a film.
    assert_eq!(std::fs::read_dir(dir.path("all")).unwrap().count(), 2 * 3);
    render("--frames 0..8 --size 640x360 --bookmark 2 --out two.png").exits(0);
    let [last, alone] = ["all/hw6000005.png", "two.png"].map(|name| image::open(dir.path(name)).unwrap().into_rgb8());
    assert!(last == alone);

    let has_ink = |left: u32, top: u32, right: u32, bottom: u32| {
        (left..right).any(|x| (top..bottom).any(|y| alone.get_pixel(x, y).0.iter().all(|part| *part > 180)))
    };
    assert!(has_ink(0, 0, 640, 58), "the caption is missing");
    assert!(has_ink(448, 58, 640, 360), "the plots are missing");
    let [main, fork] = runs_across(&alone, 448);
    assert!(main < 224.0 && (fork - main - 224.0).abs() < 4.0, "{main} and {fork}");

    render("--bookmark 3 --out a.gif").exits(2).says("numbered 1 to 2");
    render("--out a.png").exits(2).says("add --bookmark");
}

#[test]
fn a_small_slide_is_a_large_one_scaled_down() {
    let dir = TestDir::default();
    dir.write("talk.playlist", PLAYLIST);
    // A plot is the only white thing in the panel. This gives the shares of the height at which they begin and end.
    let plots_at = |size: &str| {
        dir.run(&format!(
            "render hw6 --playlist talk.playlist --bookmark 2 --frames 0..8 --lecture --size {size} --out a.png"
        ))
        .exits(0);
        let slide = image::open(dir.path("a.png")).unwrap().into_rgb8();
        let rows: Vec<_> =
            (0..slide.height()).filter(|&y| slide.get_pixel(slide.width() * 19 / 20, y).0 == [255; 3]).collect();
        [rows[0], rows[rows.len() - 1]].map(|row| f64::from(row) / f64::from(slide.height()))
    };
    let (small, large) = (plots_at("480x270"), plots_at("900x506"));
    assert!((0..2).all(|end| (small[end] - large[end]).abs() < 0.06), "{small:?} and {large:?}");
}

#[test]
fn a_saved_run_keeps_its_forks() {
    let dir = TestDir::default();
    let program = dir.kit.homework("hw6").unwrap().solution().unwrap();
    let mut session = Session::open(&program, &OpenOptions::default(), HistoryBudget::default()).unwrap();
    session.seek(8).unwrap();
    let variations = vec![Variation { settings: vec!["dt=0.005".into()], swaps: Vec::new() }];
    let recording = session.recording("hw6", true, session.status().camera).unwrap();
    recording.with_forks(RecordedForks { frame: 3, overlaid: false, variations }).save(&dir.path("a.run")).unwrap();
    dir.run("render hw6 --replay a.run --size 480x270 --out a.png").exits(0);
    let [main, fork] = runs_across(&image::open(dir.path("a.png")).unwrap().into_rgb8(), 480);
    assert!((fork - main - 240.0).abs() < 4.0, "{main} and {fork}");

    dir.write("a.run", dir.read("a.run").replace("dt=0.005", "dx=1"));
    dir.run("render hw6 --replay a.run --size 160x90 --out a.png").exits(2).says("no parameter `dx`");
}

#[test]
fn render_keeps_what_it_replaces() {
    let dir = TestDir::default();
    for (out, file, kept) in [
        ("a.png", "a.png", ".replaced/a-1.png"),
        ("a.gif", "a.gif", ".replaced/a-1.gif"),
        ("frames", "frames/single-pendulum0000.png", "frames/.replaced/single-pendulum0000-1.png"),
    ] {
        dir.write(file, "earlier work");
        dir.run(&format!("render hw6 --solution --frames 0..0 --size 64x64 --out {out}")).exits(0);
        assert!(dir.read(kept) == "earlier work" && dir.read(file) != "earlier work");
    }
    let mut again = dir.command("render hw6 --solution --frames 0..0 --size 64x64");
    Ran::of(again.arg("--out").arg(dir.path("a.gif"))).exits(0);
    assert!(!dir.path(".replaced/a-2.gif").exists(), "the same clip needs no copy");
}
