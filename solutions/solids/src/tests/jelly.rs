//! Drops, squashes, slides and throws the jelly.

use given::scenes::Jelly;
use testing::{Mouse, Pixel, click_button, pixel_of};

use super::files::CUBE;
use super::*;

#[test]
fn the_bunny_falls_freely_loses_energy_and_rests_on_the_floor() {
    let mut run = SOLUTION.open::<Jelly>(&[]);
    assert_near(run.readout("tetrahedra"), 2000.0, 200.0);
    let (start, height) = (run.readout("total"), run.readout("lowest"));
    run.advance_to(15).unwrap();
    assert_readouts(&run, "lowest", &[height - 9.8 * 0.02 * 0.02 * 15.0 * 16.0 / 2.0], 1e-9);
    let [total, inverted] = greatest(&mut run, 200, ["total", "inverted"]);
    assert!(total < start && inverted == 0.0 && run.readout("kinetic") < 1e-3 * start);
    assert_readouts(&run, "lowest volume_ratio", &[0.0, 1.0], 0.015);
}

#[test]
fn squashed_flat_or_inside_out_it_recovers() {
    for settings in ["squash_to=0", "squash_to=-0.5 elements=500", "squash_to=0.01 elements=500 elasticity=corotated"] {
        let mut run = SOLUTION.open::<Jelly>(&Vec::from_iter(settings.split(' ').chain(["gravity=0", "height=0"])));
        let before = vertices(&run);
        click_button(&mut run, "Squash it flat");
        run.advance_to(10).unwrap();
        assert!(run.readout("volume_ratio") < 0.011, "{settings}");
        run.advance_to(130).unwrap();
        assert_readouts(&run, "inverted volume_ratio", &[0.0, 1.0], 0.005);
        // It may have turned, but each vertex is as far from the first as it was.
        let (after, size) = (vertices(&run), run.cx.document.size);
        for (old, new) in before.iter().zip(&after) {
            assert_near((new - after[0]).norm() / size, (old - before[0]).norm() / size, 0.03);
        }
    }
}

#[test]
fn a_sliding_cube_stops_where_coulomb_says() {
    for friction in [0.15, 0.3] {
        let settings = format!("elements=200 height=0 tilt=0 throw=2 young=1e6 dt=0.005 friction={friction}");
        let mut run = SOLUTION.open_text::<Jelly>("cube.obj", CUBE, &Vec::from_iter(settings.split(' '))).unwrap();
        let start = centre(&run).x;
        run.advance_to(320).unwrap();
        assert_near((centre(&run).x - start) / run.cx.document.size / (4.0 / (2.0 * friction * 9.8)), 1.0, 0.05);
    }
}

#[test]
fn the_mouse_picks_it_up_and_throws_it() {
    let mut run = SOLUTION.open::<Jelly>(&["height=0", "tilt=0", "elements=500"]);
    let cursor = pixel_of(&mut run, [0.1, 0.5, 0.0]);
    let mut mouse = Mouse::press(&mut run, cursor);
    mouse.move_to(&mut run, cursor + Pixel::new(0.0, -300.0));
    run.advance_to(80).unwrap();
    assert!(run.readout("lowest") > 0.1 && run.readout("inverted") == 0.0);
    mouse.move_to(&mut run, cursor + Pixel::new(330.0, -300.0));
    run.advance_to(90).unwrap();
    mouse.release(&mut run);
    let let_go = centre(&run).x;
    run.advance_to(100).unwrap();
    assert!((centre(&run).x - let_go) / run.cx.document.size > 0.2);
}
