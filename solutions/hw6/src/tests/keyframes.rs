//! Holds keyframed motion to closed forms and outside data.

use authoring::draw::picture::View;
use given::nalgebra::Vector2;
use given::scenes::{Bunny, Keyframe};
use given::{Quaternion, UnitQuaternion, Vector3};

use super::*;

#[test]
fn catmull_rom_reproduces_a_parabola() {
    let parabola = |x: f64| 2.0 - x + 3.0 * x * x;
    assert!((rules::keyframe::catmull_rom([-1.0, 0.0, 1.0, 2.0].map(parabola), 0.3) - parabola(0.3)).abs() < 1e-14);
}

#[test]
fn a_third_of_a_turn_about_the_diagonal_cycles_the_axes() {
    let turn = rules::keyframe::quaternion(Vector3::repeat(2.0), 120.0);
    let model = rules::keyframe::model_matrix(Vector3::z(), turn, Vector3::new(3.0, 1.0, 1.0));
    assert!((model.transform_point(&Vector3::x().into()).coords - Vector3::new(0.0, 3.0, 1.0)).norm() < 1e-14);
}

/// The largest turn from one frame to the next, in degrees, over `total` frames and back to the first.
fn largest_turn(run: &mut Run<Keyframe>, total: u64) -> f64 {
    let mut turn_at = |frame| {
        run.advance_to(frame).unwrap();
        UnitQuaternion::new_normalize(Quaternion::from(["qx", "qy", "qz", "qw"].map(|name| run.readout(name))))
    };
    let turns: Vec<_> = (0..=total).map(&mut turn_at).collect();
    turns.windows(2).map(|pair| pair[0].angle_to(&pair[1]).to_degrees()).fold(0.0, f64::max)
}

#[test]
fn our_scripts_turn_gently_and_one_whips_as_written() {
    let script = |name: &str| [root().join(format!("assets/scripts/{name}.script"))];
    for name in ["tumble", "bounce", "whip"] {
        assert!(largest_turn(&mut SOLUTION.open_files(&script(name), &[]), 240) < 15.0, "{name}");
    }
    assert!(largest_turn(&mut SOLUTION.open_files(&script("whip"), &["signs=as-written"]), 240) > 60.0);
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_an_outside_script_gives_its_published_pose_and_whip() {
    let script = testing::real_data("keyframe-scripts/test.script");
    for (signs, quaternion, whip) in [
        ("signs=shortest", [-0.038191, 0.301433, 0.339623, 0.890132], 14.8),
        ("signs=as-written", [-0.033834, 0.267048, 0.300882, 0.914883], 138.2),
    ] {
        let start = || SOLUTION.open_files::<Keyframe>(std::slice::from_ref(&script), &[signs]);
        let mut run = start();
        run.advance_to(7).unwrap();
        assert_readouts(&run, "tx ty tz sx", &[-3.282667, 12.104296, 0.0, 1.458370], 1e-6);
        assert_readouts(&run, "qx qy qz qw", &quaternion, 1e-6);
        assert!((largest_turn(&mut start(), 75) - whip).abs() < 0.05);
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_an_outside_bunny_matches_its_own_in_between_frames() {
    let folder = testing::real_data("bunny");
    let mut run = SOLUTION.open_files::<Bunny>(&[folder.join("keyframes")], &[]);
    for frame in [1, 7, 13, 19] {
        run.advance_to(frame).unwrap();
        let expected = obj::load(&folder.join(format!("expected/bunny{frame:02}.obj"))).unwrap();
        let mesh = run.state().mesh(&run.cx).unwrap();
        assert_eq!(mesh.vertices.len(), expected.vertices.len());
        assert!(
            mesh.vertices.iter().zip(&expected.vertices).all(|(own, theirs)| (own - theirs).amax() <= 1e-6),
            "frame {frame}"
        );
    }
}

#[test]
fn keys_in_one_place_are_labelled_on_different_sides() {
    let key =
        |frame| format!("Frame {frame}\ntranslation 0 {} 0\nscale 1 1 1\nrotation 0 1 0 0\n", 0.01 * f64::from(frame));
    let script = format!("9\n{}", (0..6).map(key).collect::<String>());
    let mut run = SOLUTION.open_text::<Keyframe>("close.script", &script, &[]).unwrap();
    let picture = run.draw(&View::new(Keyframe::camera(&run.cx), Vector2::new(700.0, 660.0)));
    let sides: Vec<_> = picture.layers[0].labels.iter().map(|label| label.align).collect();
    assert!(sides.len() >= 2 && (1..sides.len()).all(|index| !sides[..index].contains(&sides[index])), "{sides:?}");
}
