//! No drag sends a figure out of view for good.

use given::scenes::{Elastic, ElasticFloor};
use testing::{Mouse, Pixel, WINDOW, pixel_of};

use super::*;

/// Takes the figure by its middle, pulls it by `offset` pixels for `held` steps, and leaves it for `free` steps.
fn throw<S: Scene>(run: &mut Run<S>, offset: [f64; 2], held: u64, free: u64) {
    let vertices = run.state().mesh(&run.cx).unwrap().vertices;
    let cursor = pixel_of(run, vertices.iter().sum::<given::Vector3<f64>>() / vertices.len() as f64);
    let mut mouse = Mouse::press(run, cursor);
    mouse.move_to(run, cursor + Pixel::from(offset));
    run.advance_to(run.cx.frame + held).unwrap();
    mouse.release(run);
    run.advance_to(run.cx.frame + free).unwrap();
}

fn share_in_view<S: Scene>(run: &Run<S>) -> f64 {
    let (camera, vertices) = (S::camera(&run.cx), run.state().mesh(&run.cx).unwrap().vertices);
    let seen = vertices.iter().filter_map(|&vertex| camera.project(vertex, WINDOW));
    seen.filter(|&pixel| pixel > Pixel::zeros() && pixel < WINDOW).count() as f64 / vertices.len() as f64
}

#[test]
fn a_dragged_figure_comes_home_and_goes_on_jiggling() {
    for (guard, offset, held) in
        [("guard=true", [150.0, 0.0], 60), ("guard=true", [-3000.0, 900.0], 900), ("guard=false", [20.0, 0.0], 60)]
    {
        let mut run = SOLUTION.open::<Elastic>(&[guard]);
        // That is five seconds of play.
        throw(&mut run, offset, held, 900);
        assert_eq!(share_in_view(&run), 1.0, "{guard} {offset:?}");
        let (least, greatest) = energy_band(&mut run, 3000);
        assert!(least > 0.6 * greatest && share_in_view(&run) == 1.0, "{guard} {offset:?}: {least} to {greatest}");
    }
}

#[test]
fn a_figure_that_is_thrown_along_the_floor_comes_back() {
    for friction in ["friction=0", "friction=0.6"] {
        let mut run = SOLUTION.open::<ElasticFloor>(&["height=0", "tilt=0", friction]);
        throw(&mut run, [3000.0, -300.0], 3000, 12_000);
        assert!(share_in_view(&run) > 0.8, "{friction}: at {}", run.readout("x"));
    }
}
