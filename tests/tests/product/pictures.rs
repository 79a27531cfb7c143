//! Drawing with no display.

use image::RgbImage;
use tests::test_dir::{Ran, TestDir};

fn picture(dir: &TestDir, name: &str) -> RgbImage {
    image::open(dir.path(name)).unwrap().into_rgb8()
}

/// The mean position of the pixels that are close to `color`.
fn centre_of(picture: &RgbImage, color: impl Fn([u8; 3]) -> bool) -> [f64; 2] {
    let found: Vec<_> =
        picture.enumerate_pixels().filter(|(.., pixel)| color(pixel.0)).map(|(x, y, _)| [x, y]).collect();
    assert!(found.len() > 5);
    [0, 1].map(|axis| found.iter().map(|at| f64::from(at[axis]) + 0.5).sum::<f64>() / found.len() as f64)
}

#[test]
fn every_scene_draws_something() {
    let dir = TestDir::default();
    for homework in dir.kit.homeworks().unwrap() {
        for scene in xtask::judge::Judge::of(&homework).unwrap().outline().unwrap().scenes {
            let name = format!("{}-{}.png", homework.id, scene.id);
            dir.run(&format!(
                "render {} {} --solution --frames 20..20 --size 320x180 --out {name}",
                homework.id, scene.id
            ))
            .exits(0);
            let picture = picture(&dir, &name);
            let shades: std::collections::BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
            assert!(picture.dimensions() == (320, 180) && shades.len() > 50, "{name} has {} shades", shades.len());
        }
    }
}

#[test]
fn the_i_bar_stands_where_the_stated_camera_puts_it() {
    let dir = TestDir::default();
    dir.write("still.script", "10\nFrame 0\ntranslation 10 -5 0\nscale 8 8 8\nrotation 0 1 0 0\n");
    let mut render =
        dir.command("render hw6 keyframe still.script --solution --frames 0..0 --size 400x400 --out a.png");
    Ran::of(render.env("MESA_GL_VERSION_OVERRIDE", "3.3")).exits(0);
    let picture = picture(&dir, "a.png");
    let high = |part: u8, low: u8| u16::from(part) > 2 * u16::from(low) + 40;
    let cyan = centre_of(&picture, |[r, g, b]| high(g, r) && high(b, r) && g.abs_diff(b) < 25);
    let magenta = centre_of(&picture, |[r, g, b]| high(r, g) && high(b, g));
    // From 40 away with a frustum of ±1 at 1, a unit is 5 pixels. The arms' middles are at (10 ± 4, 3).
    for (found, expected) in [(cyan, [270.0, 185.0]), (magenta, [230.0, 185.0])] {
        assert!((found[0] - expected[0]).hypot(found[1] - expected[1]) < 6.0, "{found:?}");
    }
}

#[test]
fn a_frame_is_the_same_in_every_format() {
    let dir = TestDir::default();
    for out in ["a.png", "a.tga", "a.gif", "frames"] {
        dir.run(&format!("render hw6 bunny --solution --frames 3..5 --size 160x90 --out {out}")).exits(0);
    }
    let mut frames: Vec<_> =
        std::fs::read_dir(dir.path("frames")).unwrap().map(|entry| entry.unwrap().path()).collect();
    frames.sort();
    let frames: Vec<_> = frames.iter().map(|path| image::open(path).unwrap().into_rgb8()).collect();
    assert!(frames.len() == 3 && frames[0] != frames[2]);
    assert!(picture(&dir, "a.png") == frames[2] && picture(&dir, "a.tga") == frames[2]);
    assert!(std::fs::read(dir.path("a.gif")).unwrap().starts_with(b"GIF89a\xa0\x00\x5a\x00"));
}

#[test]
fn sprites_keep_their_size_where_the_driver_caps_points() {
    let dir = TestDir::default();
    let render = |name: &str, cap: &str| {
        let mut render =
            dir.command(&format!("render hw1 snow-cube --solution --frames 0..0 --size 800x600 --out {name}"));
        Ran::of(render.env("NOETHER_MAX_POINT_SIZE", cap)).exits(0);
        picture(&dir, name).into_raw()
    };
    // Points and quads may lie half a pixel apart, so this compares how much the flakes cover.
    let [points, quads] = [render("points.png", "255"), render("quads.png", "2")]
        .map(|parts| parts.iter().filter(|part| **part > 150).count());
    assert!(points > 20_000 && points.abs_diff(quads) < points / 20, "{points} and {quads}");
}

#[cfg(target_os = "linux")]
#[test]
fn run_without_a_display_says_where_its_clip_is() {
    let dir = TestDir::default();
    dir.run("run hw6 bunny --solution --size 160x90").exits(0).says("captures/hw6-bunny-1.gif");
    assert!(dir.path("captures/hw6-bunny-1.gif").exists());
}
