//! Bodies that spin too fast for one step, and bodies that the mouse throws.

use authoring::{Run, Scene};
use given::Rules;
use given::scenes::{Fall, Spin};
use testing::{Mouse, Open, Pixel, WINDOW, assert_readouts, pixel_of};

use super::{METHODS, SOLUTION};

const ROD: [f64; 3] = [3.0, 0.03, 0.03];
const SMALL_BOX: [f64; 3] = [0.01, 0.02, 0.03];
const CARD: [f64; 3] = [0.09, 0.001, 0.06];

fn open_box<S: Scene<Rules = Rules>>([x, y, z]: [f64; 3], settings: &[&str]) -> Run<S> {
    let corner = |bits: u8| {
        format!("v {} {} {}\n", x * f64::from(bits >> 2), y * f64::from(bits >> 1 & 1), z * f64::from(bits & 1))
    };
    let faces = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n";
    SOLUTION.open_text("box.obj", &((0..8).map(corner).collect::<String>() + faces), settings).unwrap()
}

/// Runs for ten seconds, in which the body must stay on the floor's right side, lose energy, and come to rest.
#[track_caller]
fn assert_settles(mut run: Run<Fall>, size: f64, name: &str) {
    let (start, mut most_parts) = (run.readout("total"), 0.0f64);
    while run.cx.time < 10.0 {
        let before = run.readout("total");
        run.advance_to(run.cx.frame + 1).unwrap_or_else(|error| panic!("{name}: {error}"));
        let (lowest, total, frame) = (run.readout("lowest"), run.readout("total"), run.cx.frame);
        assert!(lowest > -1e-2 * size, "{name}: {lowest} at step {frame}");
        assert!(total < before + 1e-3 * start, "{name}: from {before} to {total} at step {frame}");
        most_parts = most_parts.max(run.readout("parts"));
    }
    assert!(most_parts > 1.0 && run.readout("bounces") > 3.0, "{name}");
    assert!(run.readout("total") < 0.01 * start && run.readout("y") < size, "{name}: {}", run.readout("total") / start);
}

#[test]
fn thin_and_small_bodies_bounce_to_rest_at_the_default_step() {
    for size in [ROD, SMALL_BOX, CARD] {
        for setting in METHODS.into_iter().chain(["friction=0.5", "tilt=80"]) {
            assert_settles(open_box(size, &[setting]), size[1].max(size[2]), &format!("{size:?} {setting}"));
        }
    }
    assert_settles(SOLUTION.open(&["scale=0.001"]), 0.004, "a tiny block");
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_the_reported_rod_and_box_come_to_rest() {
    for name in ["reported/thin-rod.obj", "reported/small-box.obj"] {
        assert_settles(SOLUTION.open_files(&[testing::real_data(name)], &[]), 0.03, name);
    }
}

#[test]
fn a_divided_step_of_a_free_body_keeps_its_energy_and_momentum() {
    let mut run = SOLUTION.open::<Spin>(&["wx=10", "wz=30", "dt=0.2"]);
    run.advance_to(10).unwrap();
    assert_readouts(&run, "e_drift l_drift", &[0.0, 0.0], 0.01);
}

/// Presses on the body at `point`, flings it far to one side, and lets go.
fn throw<S: Scene>(run: &mut Run<S>, point: [f64; 3]) {
    let cursor = pixel_of(run, point);
    let mut mouse = Mouse::press(run, cursor);
    mouse.move_to(run, cursor + Pixel::new(2000.0, -300.0));
    run.advance_to(run.cx.frame + 40).unwrap();
    mouse.release(run);
    run.advance_to(run.cx.frame + 800).unwrap();
}

#[test]
fn a_thrown_body_comes_back_into_view() {
    for mut run in [SOLUTION.open::<Fall>(&[]), open_box(ROD, &[])] {
        let centre = |run: &Run<Fall>| ["x", "y", "z"].map(|axis| run.readout(axis));
        let start = centre(&run);
        throw(&mut run, start);
        let end = centre(&run);
        let seen = pixel_of(&mut run, end);
        assert!(seen > Pixel::zeros() && seen < WINDOW, "{end:?}");
    }
}

#[test]
fn a_flicked_rod_goes_on_spinning() {
    let mut run = open_box::<Spin>(ROD, &["wx=0", "wz=0"]);
    throw(&mut run, [1.0, 0.01, 0.015]);
    assert!(run.readout("kinetic") > 0.0);
}
