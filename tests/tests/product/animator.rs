//! An Animator film outside its scene: the parameters that it stores, the model that it watches, and its export.

use authoring::Input;
use authoring::params::Value;
use session::{HistoryBudget, OpenOptions, Session};
use tests::test_dir::TestDir;

const BALL: &str = "noether-model 1\njoint ball\nmove up along y\nball radius 1\n";

fn film() -> TestDir {
    let dir = TestDir::default();
    dir.write("ball.model", BALL);
    dir.write("moon.anim", "noether-animation 2\nlength 1\nmodel ball.model\ngravity 1.6\ncurve up\nkey 0 0\nkey 1 2");
    dir
}

fn open(dir: &TestDir, settings: &[&str]) -> Session {
    let (files, settings) = (vec![dir.path("moon.anim")], settings.iter().map(ToString::to_string).collect());
    let opening = OpenOptions { scene: Some("animator".into()), files, settings, ..OpenOptions::default() };
    Session::open(&dir.kit.homework("hw3").unwrap().solution().unwrap(), &opening, HistoryBudget::default()).unwrap()
}

fn gravity(session: &Session) -> Value {
    session.params()[session.info().params.iter().position(|param| param.name == "gravity").unwrap()].clone()
}

#[test]
fn gravity_is_stored_undone_and_overridden() {
    let dir = film();
    let mut session = open(&dir, &[]);
    assert_eq!((gravity(&session), session.has_unsaved_edits()), (Value::Number(1.6), false));
    session.set("gravity", Value::Number(3.7));
    assert!(session.has_unsaved_edits());
    session.undo().unwrap();
    assert_eq!((gravity(&session), session.has_unsaved_edits()), (Value::Number(1.6), false));

    open(&dir, &["gravity=9.8"]).save_document(&dir.path("earth.anim")).unwrap();
    assert!(dir.read("earth.anim").contains("\ngravity 9.8\n"));
}

#[test]
fn a_saved_model_is_noticed_and_leaves_the_project_saved() {
    let dir = film();
    let mut session = open(&dir, &[]);
    assert!(!session.files_have_changed());
    dir.write("ball.model", format!("{BALL}joint moon on ball\n"));
    assert!(session.files_have_changed());
    session.input(Input::FilesChanged);
    let joints = session.status().columns.iter().position(|name| name == "joints").unwrap();
    assert_eq!(session.status().readouts[joints], 2.0);
    assert!(!session.files_have_changed() && !session.has_unsaved_edits());
}

#[test]
fn export_writes_gltf_alone_or_beside_the_meshes() {
    let dir = film();
    dir.run("export hw3 animator moon.anim --solution --out moon.glb").exits(0);
    dir.run("export hw3 animator moon.anim --solution --out frames").exits(0);
    let [alone, beside] = ["moon.glb", "frames/animator.glb"].map(|name| std::fs::read(dir.path(name)).unwrap());
    assert!(alone.starts_with(b"glTF") && alone == beside && dir.path("frames/animator30.obj").exists());
    dir.run("export hw3 gimbal --solution --out gimbal.glb").exits(2).says("has no glTF");
}
