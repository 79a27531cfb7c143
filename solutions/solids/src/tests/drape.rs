//! Holds the cloth to its limit of stretch, clear of obstacles and of itself.

use given::scenes::Drape;
use testing::{Mouse, Pixel, double_click, pixel_of};

use super::*;

fn assert_holds(settings: &str, frames: u64) {
    let mut run = SOLUTION.open::<Drape>(&Vec::from_iter(settings.split(' ')));
    let rest = run.state().mesh(&run.cx).unwrap();
    let [stretch, penetrations] = greatest(&mut run, frames, ["stretch", "penetrations"]);
    assert!(stretch < 0.05 && penetrations == 0.0, "{settings}: {stretch}, {penetrations}");
    // The readout covers every edge of the exported mesh.
    let now = vertices(&run);
    let ratio = |[a, b]: [usize; 2]| (now[a] - now[b]).norm() / (rest.vertices[a] - rest.vertices[b]).norm();
    assert_near(rest.edges().into_iter().map(ratio).fold(0.0, f64::max) - 1.0, run.readout("stretch"), 1e-5);
}

#[test]
fn at_64_by_64_no_edge_stretches_by_a_twentieth_and_nothing_shows_through() {
    assert_holds("side=64", 120);
}

#[test]
fn that_holds_at_the_default_size() {
    assert_holds("layout=sphere", 150);
}

#[test]
fn that_holds_for_coarse_cloths_of_every_layout() {
    for layout in ["sphere", "table", "flag", "curtain", "fold"] {
        assert_holds(&format!("side=20 layout={layout}"), 150);
    }
}

#[test]
fn a_stiff_cloth_comes_to_rest() {
    for stiff in ["bending=0.1", "shear=0"] {
        let mut run = SOLUTION.open::<Drape>(&["side=24", "layout=table", stiff]);
        let [stretch] = greatest(&mut run, 240, ["stretch"]);
        assert!(stretch < 0.05 && run.readout("speed") < 0.1, "{stiff}: {stretch}, {}", run.readout("speed"));
    }
}

#[test]
#[ignore = "slow"]
fn slow_that_holds_at_64_by_64_for_the_other_layouts() {
    for layout in ["table", "flag", "curtain", "fold"] {
        assert_holds(&format!("side=64 layout={layout}"), 150);
    }
}

#[test]
fn penetrations_are_counted_when_contact_does_nothing() {
    let mut run = Rules { contact: Some(|_, position, _, _| position), ..SOLUTION }.open::<Drape>(&["side=16"]);
    assert!(greatest(&mut run, 60, ["penetrations"])[0] > 20.0);
}

#[test]
fn friction_keeps_it_on_the_table() {
    let height = |friction| {
        let mut run = SOLUTION.open::<Drape>(&["side=16", "layout=table", friction]);
        run.advance_to(480).unwrap();
        centre(&run).y
    };
    assert!(height("friction=0.5") > 0.5 && height("friction=0") < 0.3);
}

#[test]
fn a_pin_holds_the_cloth_where_the_mouse_left_it() {
    let mut run = SOLUTION.open::<Drape>(&["side=21", "layout=table"]);
    run.advance_to(60).unwrap();
    let middle = vertices(&run)[220];
    let cursor = pixel_of(&mut run, middle);
    let mut mouse = Mouse::press(&mut run, cursor);
    mouse.move_to(&mut run, cursor - Pixel::new(0.0, 200.0));
    assert_eq!(greatest(&mut run, 180, ["penetrations"]), [0.0]);
    mouse.release(&mut run);
    let lifted = vertices(&run)[220];
    assert!(lifted.y > middle.y + 0.5, "{lifted}");

    let cursor = pixel_of(&mut run, lifted - 0.01 * Vector3::y());
    double_click(&mut run, cursor);
    let [stretch, speed] = greatest(&mut run, 240, ["stretch", "speed"]);
    assert_eq!(vertices(&run)[220], lifted);
    assert!(stretch < 0.05 && speed < 0.5, "pinning jolts the cloth: {stretch}, {speed}");
    testing::click_button(&mut run, "Take out every pin");
    run.advance_to(330).unwrap();
    assert!(vertices(&run)[220].y < lifted.y - 0.3);
}

/// How many times an edge passes through a triangle with which it shares no vertex.
fn crossings(run: &Run<Drape>) -> usize {
    let mesh = run.state().mesh(&run.cx).unwrap();
    let side = |[a, b, c, d]: [usize; 4]| {
        let [a, b, c, d] = [a, b, c, d].map(|vertex| mesh.vertices[vertex]);
        let volume = (b - a).cross(&(c - a)).dot(&(d - a));
        if volume.abs() < 1e-12 { 0.0 } else { volume.signum() }
    };
    let crosses = |[p, q]: [usize; 2], [a, b, c]: [usize; 3]| {
        side([a, b, c, p]) * side([a, b, c, q]) < 0.0
            && (side([p, q, a, b]) + side([p, q, b, c]) + side([p, q, c, a])).abs() == 3.0
    };
    mesh.edges()
        .into_iter()
        .map(|edge| mesh.triangles.iter().filter(|&&triangle| crosses(edge, triangle)).count())
        .sum()
}

#[test]
fn with_self_collision_it_folds_on_itself_and_without_it_passes_through() {
    let worst = |collide| {
        let mut run = SOLUTION.open::<Drape>(&["side=24", "layout=fold", collide]);
        let at = |frame| run.advance_to(frame).map(|()| crossings(&run)).unwrap();
        [40, 60, 80, 150].map(at).into_iter().max()
    };
    assert_eq!(worst("collide=true"), Some(0));
    assert!(worst("collide=false") > Some(20));
}
