//! What the mouse does.

use given::scenes::{DamBreak, Smoke, Tank};
use testing::{Mouse, Open, Pixel, pixel_of};

use super::{SOLUTION, record};

/// Air with no wind or lift, so that only the mouse moves it.
const CALM: [&str; 3] = ["cells=40", "setup=tunnel", "wind=0"];

#[test]
fn the_mouse_stirs_the_air_and_drags_the_obstacle_through_it() {
    for (start, is_obstacle) in [([1.0, 0.2, 0.0], false), ([0.33, 0.375, 0.0], true)] {
        let mut run = SOLUTION.open::<Smoke>(&CALM);
        assert_eq!(record(&mut run, 2, ["kinetic"])[1].1, [0.0]);
        let cursor = pixel_of(&mut run, start);
        let mut mouse = Mouse::press(&mut run, cursor);
        assert_eq!(mouse.picked.is_some(), is_obstacle);
        mouse.move_to(&mut run, cursor + Pixel::new(-300.0, -300.0));
        for (_, [kinetic, after, before]) in record(&mut run, 15, ["kinetic", "divergence", "divergence_before"]) {
            assert!(kinetic > 1e-5 && after < 1e-6 * before, "{kinetic}, and {after} of {before}");
        }
        mouse.release(&mut run);
    }
}

#[test]
fn no_particle_enters_an_obstacle_that_is_rammed_into_the_corners() {
    let mut run = SOLUTION.open::<DamBreak>(&["cells=10", "radius=0.4", "dt=0.02"]);
    let cursor = pixel_of(&mut run, [2.675, 0.25, 0.0]);
    let mut mouse = Mouse::press(&mut run, cursor);
    for corner in [[-900.0, 900.0], [900.0, 900.0], [-900.0, 900.0], [-900.0, -900.0]] {
        mouse.move_to(&mut run, cursor + Pixel::from(corner));
        assert!(record(&mut run, 40, ["outside"]).iter().all(|(_, [outside])| *outside == 0.0));
    }
    testing::assert_near(run.readout("volume"), 0.5, 0.015);
}

#[test]
fn dragging_the_tank_leaves_its_water_behind() {
    let mut run = SOLUTION.open::<Tank>(&["cells=12", "tilt=0"]);
    let cursor = pixel_of(&mut run, [0.0, 0.8, 0.0]);
    let mut mouse = Mouse::press(&mut run, cursor);
    mouse.move_to(&mut run, cursor + Pixel::new(100.0, 0.0));
    assert!(record(&mut run, 15, ["centre_x"])[14].1[0] < -0.1);
    for jerk in [[-5000.0, -5000.0], [5000.0, 5000.0], [0.0, 9000.0]] {
        mouse.move_to(&mut run, cursor + Pixel::from(jerk));
        assert!(record(&mut run, 25, ["outside"]).iter().all(|(_, [outside])| *outside == 0.0));
    }
}
