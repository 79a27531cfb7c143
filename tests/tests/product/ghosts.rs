//! How a ghost is drawn over the body that it matches.

use tests::test_dir::TestDir;

#[test]
fn a_ghost_that_lies_on_the_body_leaves_its_faces_plain() {
    let dir = TestDir::default();
    // With `rate` unwritten the block stays where it starts, and its ghost is drawn there too.
    let render = "render hw5 drop --solution --frames 1..1 --size 640x640";
    dir.run(&format!("{render} --out plain.png")).exits(0);
    dir.run(&format!("{render} --rule rate=unwritten --out ghost.png")).exits(1);
    let [plain, ghost] = ["plain.png", "ghost.png"].map(|name| image::open(dir.path(name)).unwrap().into_rgb8());
    let (mut inside, mut patchy) = (0, 0);
    // The notice about the rule has the top of the picture.
    for (x, y) in (2..638).flat_map(|x| (110..638).map(move |y| (x, y))) {
        let around = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)];
        let is_even = |picture: &image::RgbImage| around.iter().all(|&near| picture[near] == picture[(x, y)]);
        if plain[(x, y)].0.iter().any(|&part| part > 120) && is_even(&plain) {
            inside += 1;
            patchy += u32::from(!is_even(&ghost));
        }
    }
    assert!(inside > 5000 && patchy < inside / 100, "{patchy} of {inside} pixels");
}
