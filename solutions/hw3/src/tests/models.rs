//! Models of one's own: the `.model` format, and posing them.

use std::path::PathBuf;

use authoring::params::Value;
use authoring::{Document, Input, Run, Scene};
use given::scenes::Animator;
use given::{Rules, Vector3};
use tempfile::TempDir;
use testing::{Mouse, Open, assert_near, assert_readouts, click_button, drag, pixel_of, press_key, set_control};

use super::graph::jump;
use super::{SOLUTION, root};

/// An arm of two bones, a metre each, along x. A post stands over its base.
pub const ARM: &str = "noether-model 1
joint base at 0 1 0
  move x along x
  tube from 0 0.6 0 to 0 3 0 radius 0.1
joint upper on base at 0.5 0 0
  turn raise about z
  turn sweep about y
  turn twist about x
  tube to 1 0 0 radius 0.1
joint lower on upper at 1 0 0
  turn bend about z from -150 to 150
  tube to 1 0 0 radius 0.1
  emitter tip at 1 0 0 toward x
";

/// Saves a model and a project whose statements are separated by semicolons.
pub fn files(model: &str, statements: &str) -> (TempDir, [PathBuf; 2]) {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["arm #1.model", "film.anim"].map(|name| folder.path().join(name));
    std::fs::write(&paths[0], model).unwrap();
    std::fs::write(&paths[1], format!("noether-animation 2\nlength 2\n{}", statements.replace(';', "\n"))).unwrap();
    (folder, paths)
}

pub fn open(rules: Rules, statements: &str) -> (Run<Animator>, TempDir) {
    let (folder, paths) = files(ARM, statements);
    (rules.open_files(&paths, &[]), folder)
}

pub fn emitter(run: &Run<Animator>) -> Vector3<f64> {
    ["x", "y", "z"].map(|axis| run.readout(&format!("emitter_{axis}"))).into()
}

pub fn vertices(run: &Run<Animator>) -> Vec<Vector3<f64>> {
    run.state().mesh(&run.cx).unwrap().vertices
}

/// The middle of the last part's far end.
fn tip(run: &Run<Animator>) -> Vector3<f64> {
    *vertices(run).last().unwrap()
}

pub fn key_of(run: &Run<Animator>, name: &str) -> f64 {
    run.cx.document.0.curves.iter().find(|curve| curve.name == name).unwrap().keys[0].point.y
}

#[test]
fn a_two_link_arm_has_its_closed_form_with_the_rule_or_without() {
    let (a, b) = (30f64.to_radians(), 75f64.to_radians());
    let expected = Vector3::new(2.5 + a.cos() + b.cos(), 1.0 + a.sin() + b.sin(), 0.0);
    for rules in [SOLUTION, Rules { forward_kinematics: None, ..SOLUTION }] {
        let (run, _folder) = open(rules, "curve BEND; key 0 45; curve raise; key 0 30; curve x; key 0 2");
        assert!((tip(&run) - expected).norm() < 1e-12 && (emitter(&run) - expected).norm() < 1e-12);
        assert_readouts(&run, "joints", &[3.0], 0.0);
    }
    let (run, _folder) =
        open(Rules { forward_kinematics: Some(|bones| vec![given::Matrix4::identity(); bones.len()]), ..SOLUTION }, "");
    assert!((tip(&run) - Vector3::x()).norm() < 1e-12, "the scene runs on the rule");
}

#[test]
fn a_model_reads_alike_however_it_was_saved() {
    let read = |text: &str| vertices(&SOLUTION.open_text::<Animator>("a.model", text, &[]).unwrap());
    let resaved = format!("\u{feff}{}", ARM.to_uppercase().replace(' ', " \t").replace('\n', " # note\r\n\r\n"));
    assert_eq!(read(&resaved), read(ARM));
}

#[test]
fn a_bad_model_names_its_line_and_cause() {
    for (line, cause) in [
        ("joint hand on elbow", "no joint called `elbow`"),
        ("joint upper", "already a joint"),
        ("joint hand on lower a 1 0 0", "missing or misspelt"),
        ("turn bend about x", "use `follow`"),
        ("turn spin about w", "takes x, y, z"),
        ("turn spin about x from 5 to 1", "less than `to`"),
        ("color #ff0000", "begins a comment"),
        ("ball radius 0,5", "with a point"),
        ("ball 0.5", "goes on with a word such as `radius`"),
        ("box 1 2 1", "such as `size`"),
        ("box size 1 2", "3 numbers"),
        ("tube to 0 0 0 radius 1", "the same point"),
        ("mesh gone.obj", "gone.obj: no such file"),
        ("sphere radius 1", "not a statement"),
    ] {
        let error = SOLUTION.open_text::<Animator>("a.model", &format!("{ARM}{line}"), &[]).err().unwrap().to_string();
        assert!(error.contains("a.model:14: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_saved_model_is_read_again_and_its_keys_follow_their_names() {
    let (mut run, folder) = open(SOLUTION, "curve bend; key 0 90");
    let save = |run: &mut Run<Animator>, text: &str| {
        std::fs::write(folder.path().join("arm #1.model"), text).unwrap();
        assert!(Animator::watched(&run.cx)[0].has_changed());
        run.input(&Input::FilesChanged);
        assert!(!Animator::watched(&run.cx)[0].has_changed());
        emitter(run)
    };
    let longer = ARM.replace("tip at 1", "tip at 2").replace("move x", "move z along z\nmove x");
    for (text, height) in
        [(longer.clone(), 3.0), (format!("{ARM} oops"), 3.0), (ARM.replace("bend", "elbow"), 1.0), (longer, 3.0)]
    {
        assert_near(save(&mut run, &text).y, height, 1e-12);
        assert_eq!(run.cx.document.notices().iter().any(|notice| notice.contains("oops")), text.contains("oops"));
    }
}

#[test]
fn any_limb_is_dragged_by_inverse_kinematics_and_a_body_by_its_moves() {
    let (mut run, _folder) = open(SOLUTION, "");
    let (from, to) = (pixel_of(&mut run, [2.45, 1.0, 0.0]), pixel_of(&mut run, [1.6, 2.0, -0.3]));
    drag(&mut run, from, to);
    let end = tip(&run);
    assert!((pixel_of(&mut run, end) - to).norm() < 15.0);
    press_key(&mut run, "k");
    assert_eq!(run.cx.document.0.key_count(), 4);

    press_key(&mut run, "escape");
    let (from, to) = (pixel_of(&mut run, [0.0, 2.7, 0.0]), pixel_of(&mut run, [-0.5, 2.7, 0.0]));
    drag(&mut run, from, to);
    click_button(&mut run, "Key pose");
    assert!(key_of(&run, "x") < -0.3 && run.cx.document.0.key_count() == 5);
}

#[test]
fn a_ring_turns_its_joint_with_the_mouse() {
    let (mut run, _folder) = open(SOLUTION, "");
    set_control(&mut run, "joint", Value::Text("lower".into()));
    let (centre, layer) = (Vector3::new(1.5, 1.0, 0.0), &testing::picture(&mut run, None).layers[0]);
    let radius = 62.0 * layer.camera.pixel_at(centre, layer.size);
    let [from, to] = [90f64, 130.0]
        .map(|angle| angle.to_radians().sin_cos())
        .map(|(sin, cos)| pixel_of(&mut run, centre + radius * Vector3::new(cos, sin, 0.0)));
    let mut mouse = Mouse::press(&mut run, from);
    mouse.move_to(&mut run, to);
    mouse.release(&mut run);
    press_key(&mut run, "k");
    assert_near(key_of(&run, "bend"), 40.0, 0.01);
}

#[test]
fn fitted_capsules_stop_a_limb_at_another_part() {
    // The upper arm stands upright, half a metre from the post's axis. Both are 0.1 m thick, and fitted a little thinner.
    let (run, _folder) = open(SOLUTION, "solid true; curve raise; key 0 90; curve bend; key 0 90");
    assert!((0.1..0.22).contains(&tip(&run).x), "{}", tip(&run));
    assert_near(tip(&open(SOLUTION, "curve raise; key 0 90; curve bend; key 0 90").0).x, -0.5, 1e-12);
}

#[test]
fn a_slerped_joint_takes_the_great_circle() {
    // These three turns take x to y, y to z and z to x: a third of a turn about the diagonal.
    let (mut run, _folder) =
        open(SOLUTION, "slerp upper; curve raise; key 0 0; key 2 90; curve twist; key 0 0; key 2 90");
    for frame in [10, 30, 50] {
        jump(&mut run, frame);
        let turn =
            given::nalgebra::Rotation3::new(Vector3::repeat(1.0).normalize() * (2.0 * frame as f64).to_radians());
        assert!((tip(&run) - Vector3::new(0.5, 1.0, 0.0) - turn * Vector3::x() * 2.0).norm() < 1e-9);
    }
}

#[test]
fn a_saved_film_keeps_its_model_its_emitters_and_its_world() {
    let (mut run, folder) = open(SOLUTION, "curve raise; key 0 0; key 2 60; pin 1 80");
    let post = pixel_of(&mut run, [0.0, 2.7, 0.0]);
    drag(&mut run, post, post);
    ["Add at the last click", "Dusk"].into_iter().for_each(|label| click_button(&mut run, label));
    set_control(&mut run, "speed##tip", Value::Number(2.0));
    (run.cx.params.gravity, run.cx.params.seed) = (1.6, 7);
    run.input(&Input::StoreParams);
    jump(&mut run, 30);
    assert_near(emitter(&run).y, 1.0 + 2.0 * 80f64.to_radians().sin(), 1e-9);
    assert_near(run.readout("alive"), 400.0, 20.0);

    let saved = [folder.path().join("saved.anim")];
    run.cx.document.save(&saved[0]).unwrap();
    assert!(std::fs::read_to_string(&saved[0]).unwrap().contains("\nmodel arm %231.model\n"));
    let mut again = SOLUTION.open_files::<Animator>(&saved, &[]);
    jump(&mut again, 30);
    let names = "alive centre_x centre_y centre_z";
    assert_readouts(&again, names, &Vec::from_iter(names.split(' ').map(|name| run.readout(name))), 1e-9);
    let scenery = |run: &mut Run<Animator>| testing::picture(run, None).layers[0].scenery.unwrap();
    assert_eq!((again.cx.params.gravity, scenery(&mut again)), (1.6, scenery(&mut run)));
    assert_eq!(SOLUTION.open_files::<Animator>(&saved, &["gravity=9.8"]).cx.params.gravity, 9.8);
}

#[test]
fn a_model_alone_is_an_empty_project() {
    let run = SOLUTION.open_files::<Animator>(&[root().join("assets/models/dragon.model")], &[]);
    assert_eq!((run.cx.document.0.key_count(), run.cx.document.0.length, run.cx.document.notices().len()), (0, 5.0, 0));
    let mut run = SOLUTION.open::<Animator>(&[]);
    click_button(&mut run, "New project");
    assert_eq!((run.cx.document.0.key_count(), run.cx.document.0.curves.len()), (0, 20));
}
