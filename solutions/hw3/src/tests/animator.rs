//! Particles, baking, posing and the camera.

use authoring::params::Value;
use authoring::{Camera, Input, Run, Scene};
use given::scenes::Animator;
use given::{Ground, Particle, Rules, Vector3};
use testing::{Open, Pixel, assert_near, click_button, drag, picture, pixel_of, press_key, set_control};

use super::graph::{jump, keys};
use super::{SOLUTION, project};
use crate::rules::particles::{drag as air_drag, gravity, step};

fn vector(run: &Run<Animator>, name: &str) -> Vector3<f64> {
    ["x", "y", "z"].map(|axis| run.readout(&format!("{name}_{axis}"))).into()
}

fn falling(height: f64, velocity: Vector3<f64>) -> Particle {
    Particle { position: height * Vector3::y(), velocity, mass: 2.0, age: 0.0 }
}

#[test]
fn a_fall_through_air_follows_the_hyperbolic_tangent() {
    let (ground, terminal) = (Ground { height: -1e9, restitution: 0.0, friction: 0.0 }, (2.0 * 9.8 / 0.5f64).sqrt());
    let advance =
        |particle, _| step(particle, &[&|p| gravity(p, 9.8), &|p| air_drag(p, Vector3::zeros(), 0.5)], ground, 1e-4);
    let end = (0..10_000).fold(falling(0.0, Vector3::zeros()), advance);
    assert_near(-end.velocity.y, terminal * (9.8 / terminal).tanh(), 1e-3);
}

#[test]
fn a_bounce_and_a_slide_have_their_closed_forms() {
    let ground = Ground { height: 0.0, restitution: 0.5, friction: 0.25 };
    let path =
        |start| std::iter::successors(Some(start), move |&p| Some(step(p, &[&|p| gravity(p, 10.0)], ground, 1e-4)));
    let rebound = path(falling(5.0, Vector3::zeros())).skip(10_100).take(10_000).map(|particle| particle.position.y);
    assert_near(rebound.fold(0.0, f64::max), 0.25 * 5.0, 2e-3);
    // It slides v² / 2μg.
    assert_near(path(falling(0.0, 3.0 * Vector3::x())).nth(20_000).unwrap().position.x, 1.8, 2e-3);
}

#[test]
fn particles_inherit_the_velocity_of_the_emitter() {
    let trail = |speed: f64| {
        let settings = "length 2; drag 0; friction 0; lifespan 1";
        let run = &mut project(&format!("{settings}; curve x; key 0 0; key 2 {}", 2.0 * speed), &[]);
        jump(run, 45);
        assert_near(run.readout("alive"), 200.0, 15.0);
        (vector(run, "centre") - vector(run, "emitter")).x
    };
    // Without it they would trail by 2 m on average.
    assert_near(trail(4.0), trail(0.0), 0.02);
}

#[test]
fn a_frame_is_the_same_however_it_is_reached() {
    let (played, fast) = (&mut SOLUTION.open::<Animator>(&[]), &mut SOLUTION.open::<Animator>(&["fps=120"]));
    played.advance_to(120).unwrap();
    let expected = (played.readout("alive"), vector(played, "centre"));
    jump(fast, 480);
    jump(played, 200);
    jump(played, 120);
    for run in [played, fast] {
        assert!(run.readout("alive") == expected.0 && (vector(run, "centre") - expected.1).norm() < 1e-12);
    }
}

#[test]
fn the_bake_plays_at_any_rate_goes_stale_and_clears() {
    let run = &mut SOLUTION.open::<Animator>(&[]);
    jump(run, 41);
    let at_41 = vector(run, "centre");
    jump(run, 60);
    assert_eq!([run.readout("baked"), run.readout("stale")], [61.0, 0.0]);
    assert_eq!(picture(run, None).marks.iter().map(|mark| (mark.first, mark.last)).collect::<Vec<_>>(), [(0, 60)]);

    // 33 / 24 s lies inside frame 41 of the bake. With no particle rules, it can only come from there.
    (run.cx.params.simulate, run.cx.params.fps) = (false, 24.0);
    run.cx.rules = Rules { particle_step: None, ..run.cx.rules };
    jump(run, 33);
    assert_eq!(vector(run, "centre"), at_41);
    jump(run, 60);
    assert_eq!([run.readout("alive"), run.readout("stale")], [0.0, 0.0]);

    let key = keys(run)[2];
    drag(run, key, key + 10.0 * Pixel::y());
    jump(run, 33);
    assert_eq!((run.readout("stale"), vector(run, "centre")), (61.0, at_41));
    click_button(run, "Clear bake");
    assert_eq!([run.readout("baked"), run.readout("alive")], [0.0, 0.0]);
}

#[test]
fn collisions_change_where_the_particles_go() {
    let centre = |collide: bool| {
        let run = &mut project(&format!("length 2; collide {collide}; curve x"), &[]);
        jump(run, 30);
        vector(run, "centre")
    };
    assert!((centre(true) - centre(false)).norm() > 0.02);
}

#[test]
fn a_click_selects_a_part_and_its_slider_poses_and_keys_it() {
    let run = &mut project::<Animator>("length 4", &[]);
    assert!(run.cx.document.0.notices[0].contains("0 curves and the model 20 controls"));
    jump(run, 30);
    let head = pixel_of(run, Vector3::new(0.0, 2.05, 0.0));
    drag(run, head, head);
    set_control(run, "head nod", Value::Number(20.0));
    assert_eq!(run.cx.document.0.key_count(), 0);
    press_key(run, "k");
    assert_eq!(run.cx.document.0.curves[6].points(), [given::Point::new(1.0, 20.0)]);
}

/// Drags the right hand towards a point, and keys the arm. Also returns where the mouse ended.
fn reach_for(settings: &str, target: Vector3<f64>) -> (Run<Animator>, Pixel) {
    let mut run = project::<Animator>(settings, &[]);
    let (hand, target) = (pixel_of(&mut run, Vector3::new(-0.52, 0.83, 0.1)), pixel_of(&mut run, target));
    drag(&mut run, hand, target);
    press_key(&mut run, "k");
    (run, target)
}

#[test]
fn a_dragged_hand_follows_the_mouse_within_the_joint_limits() {
    let (mut run, mouse) = reach_for("length 4", Vector3::new(-0.9, 1.9, 0.3));
    assert_eq!(run.cx.document.0.key_count(), 4);
    press_key(&mut run, "escape");
    let under = picture(&mut run, Some(mouse)).hovered.unwrap().point;
    assert_near((under - vector(&run, "emitter")).norm(), 0.25, 0.1);
    let (run, _) = reach_for("length 4", Vector3::new(-2.5, 2.5, 0.0));
    assert_near(run.cx.document.0.curves[10].keys[0].point.y, 0.0, 3.0);
}

#[test]
fn a_solid_body_stops_the_arm() {
    let lift_once_keyed = |settings: &str| {
        let run = &mut project::<Animator>(settings, &[]);
        set_control(run, "right elbow", Value::Number(0.0));
        set_control(run, "right lift", Value::Number(-60.0));
        press_key(run, "k");
        run.cx.document.0.curves[8].keys[0].point.y
    };
    assert_eq!(lift_once_keyed("length 4"), -60.0);
    // The arm is the tangent from the shoulder to the torso's lower ball, grown by the arm's radius.
    let (across, down) = (0.41f64, 0.34f64);
    let tangent = across.atan2(down) - (0.39 / across.hypot(down)).asin();
    assert_near(lift_once_keyed("length 4; solid true"), -tangent.to_degrees(), 1e-3);
}

#[test]
fn a_keyed_view_is_the_one_that_the_film_shows() {
    let run = &mut project::<Animator>("length 4", &["keyed_camera=false"]);
    let view = |azimuth| Camera::orbit([1.0, 2.0, 3.0], 6.0).seen_from(azimuth, 20.0);
    for (frame, azimuth) in [(30, 350.0), (90, 10.0)] {
        jump(run, frame);
        run.input(&Input::Control { label: "Key this view".into(), value: Value::Flag(true), camera: view(azimuth) });
    }
    run.cx.params.keyed_camera = true;
    jump(run, 60);
    assert!((run.state().directed_camera(&run.cx).unwrap().eye() - view(0.0).eye()).norm() < 1e-9);
    assert_eq!(run.readout("stale"), 0.0);
}
