//! Runs each scene, with and without the mouse.

use authoring::{Run, Scene};
use given::scenes::{Flock, Fountain, Springs, Volcano};
use given::{Rules, Vector3};
use numerics::Ray;
use testing::{Mouse, Open, assert_near, pixel_of};

use crate::rules;

pub const SOLUTION: Rules = given::rule_table!();

pub fn after<S: Scene<Rules = Rules>>(frames: u64, settings: &[&str]) -> Run<S> {
    let mut run = SOLUTION.open(settings);
    run.advance_to(frames).unwrap();
    run
}

/// Presses on whatever is drawn at `from`, and holds it at `to`. Returns its id.
fn hold<S: Scene>(run: &mut Run<S>, from: Vector3<f64>, to: Vector3<f64>) -> usize {
    let [from, to] = [from, to].map(|point| pixel_of(run, point));
    let mut mouse = Mouse::press(run, from);
    mouse.move_to(run, to);
    mouse.picked.unwrap().id
}

#[test]
fn a_fountain_holds_its_rate_times_its_lifespan_and_no_drop_enters_a_dragged_sphere() {
    let mut run = after::<Fountain>(300, &[]);
    assert_near(run.readout("alive"), 1500.0 * 2.6, 1.0);
    assert!([0, 1].iter().all(|&hit| run.state().drops.elements.iter().any(|drop| drop.state.extra == Some(hit))));
    let from = run.state().centres[0];
    assert_eq!(hold(&mut run, from, Vector3::new(0.6, 3.5, 0.0)), 0);
    for frame in 301..360 {
        run.advance_to(frame).unwrap();
        let [sphere, _] = run.state().shapes();
        assert!(run.state().drops.positions().all(|drop| !sphere.contains(drop) && drop.y >= 0.0));
    }
    assert_near((run.state().centres[0] - Vector3::new(0.6, 3.5, 0.0)).norm(), 0.0, 0.3);
}

#[test]
fn embers_stay_above_the_rock_and_cool_from_white_to_red() {
    let run = after::<Volcano>(700, &["count=1000"]);
    assert_near(run.readout("alive"), 1000.0, 40.0);
    for ember in run.state().embers.elements.iter().map(|ember| &ember.state) {
        let upward = Ray { origin: ember.position, direction: Vector3::y() };
        assert!(run.cx.document.rock.mesh().corners().all(|corners| upward.hit_triangle(corners).is_none()));
        let [red, green, blue, _] = ember.extra.color.0;
        assert!(ember.age > 0.05 || blue > 220);
        assert!(ember.age < 2.0 * ember.lifespan || green < red / 4);
    }
}

#[test]
fn a_mountain_from_a_file_is_fitted_or_refused() {
    let open = |text| SOLUTION.open_text::<Volcano>("hill.obj", text, &[]).map_err(|error| error.to_string());
    let pyramid = open("v 1 7 0\nv 0 7 1\nv -1 7 0\nv 0 7 -1\nv 0 9 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n").unwrap();
    assert_near(pyramid.cx.document.vent.y, 50.5, 1e-4);
    let error = open("v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n").err().unwrap();
    assert!(error.contains("hill.obj") && error.contains("area"), "{error}");
}

#[test]
fn a_flock_aligns_within_five_seconds_and_enters_no_obstacle() {
    for seed in 1..=4 {
        let mut run = after::<Flock>(0, &[&format!("seed={seed}")]);
        assert!(run.readout("alignment") < 0.15);
        for frame in 250..=1000 {
            run.advance_to(frame).unwrap();
            assert!(run.readout("alignment") > 0.8, "seed {seed}, frame {frame}");
        }
        assert_eq!(run.readout("penetrations"), 0.0);
    }
}

#[test]
fn it_is_the_rules_that_align_a_flock_and_keep_it_out_of_obstacles() {
    assert!(after::<Flock>(500, &["matching=0"]).readout("alignment") < 0.4);
    assert!(after::<Flock>(500, &["budget=0"]).readout("penetrations") > 10.0);
}

#[test]
fn clicking_a_boid_picks_it() {
    let mut run = after::<Flock>(0, &["count=3"]);
    let at = run.state().boids.elements[2].state.position;
    let cursor = pixel_of(&mut run, at);
    assert_eq!(Mouse::press(&mut run, cursor).picked.unwrap().id, 2);
}

#[test]
fn euler_blows_up_where_runge_kutta_holds() {
    let mut run = after::<Springs>(0, &[]);
    let start = run.readout("total");
    for frame in 1..=1250 {
        run.advance_to(frame).unwrap();
        assert!(run.readout("total") <= start + 1e-9);
    }
    assert!(after::<Springs>(0, &["method=euler"]).advance_to(500).unwrap_err().to_string().contains("blown up"));

    let mut lossless = after::<Springs>(0, &["damping=0", "drag=0", "dt=0.001"]);
    lossless.advance_to(300).unwrap();
    assert_near(lossless.readout("total"), start, 1e-6);
}

#[test]
fn the_mouse_lifts_the_jelly() {
    let mut run = after::<Springs>(1000, &[]);
    let middle = |run: &Run<Springs>| run.state().bodies.system.positions().take(125).sum::<Vector3<f64>>() / 125.0;
    let from = middle(&run);
    hold(&mut run, from, Vector3::new(0.0, 3.0, 0.0));
    run.advance_to(1600).unwrap();
    assert!(from.y < 0.6 && middle(&run).y > 1.3, "{from} to {}", middle(&run));
}
