//! Holds the solution to closed forms and outside data, and records its snapshots.

use std::path::{Path, PathBuf};

use given::scenes::{Bunny, DoublePendulum, Elastic, Keyframe, SinglePendulum};
use given::{Hw6, Quaternion, Rules, UnitQuaternion, Vector3};
use scene::{Run, Scene};

use crate::{rules, variants};

fn open<S: Scene<Rules = Rules>>(files: &[PathBuf], settings: &[&str]) -> Run<S> {
    Run::open(given::rule_table!(), files, settings).unwrap()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn real_data(path: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("NOETHER_REAL_DATA");
    if folder.is_none() {
        eprintln!("skipped: NOETHER_REAL_DATA is not set");
    }
    folder.map(|folder| Path::new(&folder).join(path))
}

#[track_caller]
fn assert_readouts<S: Scene>(run: &Run<S>, names: &str, expected: &[f64], tolerance: f64) {
    for (name, expected) in names.split(' ').zip(expected) {
        assert!((run.readout(name) - expected).abs() <= tolerance, "{name} is {}, not {expected}", run.readout(name));
    }
}

/// The least and greatest total energy over 10,000 steps.
fn energy_band<S: Scene>(run: &mut Run<S>) -> (f64, f64) {
    (0..=10_000).fold((f64::MAX, f64::MIN), |(least, greatest), frame| {
        run.advance_to(frame).unwrap();
        (least.min(run.readout("total")), greatest.max(run.readout("total")))
    })
}

#[test]
fn snapshots() {
    check::record::assert_snapshots::<Hw6>(&root(), given::rule_table!(), variants::all());
}

#[test]
fn a_vertical_bounce_follows_the_discrete_oscillators_closed_form() {
    let (mass, dt) = (2.0, 0.01);
    let mut run = open::<SinglePendulum>(&[], &["x=0", "y=-2.3", "mass=2"]);
    let rest = -1.0 - mass * 9.8 / 20.0;
    let phase = 2.0 * ((20.0f64 / mass).sqrt() * dt / 2.0).asin();
    run.advance_to(500).unwrap();
    assert_readouts(&run, "x y", &[0.0, rest + (-2.3 - rest) * (500.5 * phase).cos() / (phase / 2.0).cos()], 1e-11);
}

#[test]
fn the_pendulums_reach_the_figures_in_the_handout() {
    let mut single = open::<SinglePendulum>(&[], &[]);
    assert_readouts(&single, "total", &[100.957281], 1e-6);
    single.advance_to(100).unwrap();
    assert_readouts(&single, "x y", &[-3.296041805, -0.155070384], 1e-9);
    energy_band(&mut single);
    assert_readouts(&single, "least greatest", &[96.6, 103.4], 0.1);

    let mut double = open::<DoublePendulum>(&[], &[]);
    double.advance_to(100).unwrap();
    assert_readouts(&double, "x1 y1 x2 y2", &[-2.878509285, -4.337314263, 0.036948812, -4.120957025], 1e-9);
}

#[test]
fn the_built_in_figure_dances_at_nearly_constant_energy() {
    let mut run = open::<Elastic>(&[], &[]);
    let start = run.readout("total");
    let (least, greatest) = energy_band(&mut run);
    assert!(start > 0.0 && least > 0.9 * start && greatest < 1.1 * start, "{least} {start} {greatest}");
}

#[test]
fn too_long_a_step_inverts_a_triangle_and_says_so() {
    let error = open::<Elastic>(&[], &["dt=1.5"]).advance_to(1000).unwrap_err();
    assert!(error.to_string().contains("turned inside out"), "{error}");
}

#[test]
fn a_poked_outside_mesh_stays_in_its_energy_band() {
    let Some(man) = real_data("meshes/man.obj") else { return };
    for (dt, low, high) in [("dt=0.2", 0.77, 1.46), ("dt=0.05", 0.92, 1.08)] {
        let mut run = open::<Elastic>(std::slice::from_ref(&man), &["poke=0.02", dt]);
        assert_readouts(&run, "total", &[0.00174391], 1e-8);
        let (least, greatest) = energy_band(&mut run);
        assert!(least >= low * 0.00174391 && greatest <= high * 0.00174391, "{dt}: {least} to {greatest}");
    }
}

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
        assert!(largest_turn(&mut open(&script(name), &[]), 240) < 15.0, "{name}");
    }
    assert!(largest_turn(&mut open(&script("whip"), &["signs=as-written"]), 240) > 60.0);
}

#[test]
fn an_outside_script_gives_its_published_pose_and_whip() {
    let Some(script) = real_data("keyframe-scripts/test.script") else { return };
    for (signs, quaternion, whip) in [
        ("signs=shortest", [-0.038191, 0.301433, 0.339623, 0.890132], 14.8),
        ("signs=as-written", [-0.033834, 0.267048, 0.300882, 0.914883], 138.2),
    ] {
        let start = || open::<Keyframe>(std::slice::from_ref(&script), &[signs]);
        let mut run = start();
        run.advance_to(7).unwrap();
        assert_readouts(&run, "tx ty tz sx", &[-3.282667, 12.104296, 0.0, 1.458370], 1e-6);
        assert_readouts(&run, "qx qy qz qw", &quaternion, 1e-6);
        assert!((largest_turn(&mut start(), 75) - whip).abs() < 0.05);
    }
}

#[test]
fn an_outside_bunny_matches_its_own_in_between_frames() {
    let Some(folder) = real_data("bunny") else { return };
    let mut run = open::<Bunny>(&[folder.join("keyframes")], &[]);
    for frame in [1, 7, 13, 19] {
        run.advance_to(frame).unwrap();
        let expected = sim::obj::load(&folder.join(format!("expected/bunny{frame:02}.obj"))).unwrap();
        let mesh = run.state().mesh(&run.cx).unwrap();
        assert_eq!(mesh.vertices.len(), expected.vertices.len());
        assert!(
            mesh.vertices.iter().zip(&expected.vertices).all(|(own, theirs)| (own - theirs).amax() <= 1e-6),
            "frame {frame}"
        );
    }
}
