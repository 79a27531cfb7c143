//! How a ghost is drawn over the body that it matches.

use tests::test_dir::TestDir;

#[test]
fn a_ghost_that_lies_on_the_body_leaves_its_faces_plain() {
    let dir = TestDir::default();
    // With `rate` unwritten the block stays where it starts, and its ghost is drawn there too.
    let render = |height: u32, more: &str, status| {
        dir.run(&format!("render hw5 drop --solution --frames 1..1 --size 640x{height} --out a.png {more}"))
            .exits(status);
        image::open(dir.path("a.png")).unwrap().into_rgb8()
    };
    // The banner about the rule has the top of the picture, and the scene is drawn in what is left.
    let whole = render(640, "--rule rate=unwritten", 1);
    let banner = (0..640).find(|&y| whole[(2, y)] != whole[(2, 2)]).unwrap();
    let ghost = image::imageops::crop_imm(&whole, 0, banner, 640, 640 - banner).to_image();
    let plain = render(640 - banner, "", 0);
    let (mut inside, mut patchy) = (0, 0);
    for (x, y) in (2..638).flat_map(|x| (2..638 - banner).map(move |y| (x, y))) {
        let around = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)];
        let is_even = |picture: &image::RgbImage| around.iter().all(|&near| picture[near] == picture[(x, y)]);
        if plain[(x, y)].0.iter().any(|&part| part > 120) && is_even(&plain) {
            inside += 1;
            patchy += u32::from(!is_even(&ghost));
        }
    }
    assert!(inside > 5000 && patchy < inside / 100, "{patchy} of {inside} pixels");
}
