//! Unsaved edits outlive their window, and a saved run never repeats one.

use authoring::params::Value;
use authoring::{Camera, Input};
use session::{HistoryBudget, OpenOptions, Session};
use tests::test_dir::TestDir;

const AUTOSAVE: &str = "autosave/hw2-tinkertoy.toy";

fn tinkertoy(dir: &TestDir) -> Session {
    let opening = OpenOptions { scene: Some("tinkertoy".into()), ..OpenOptions::default() };
    Session::open(&dir.kit.homework("hw2").unwrap().solution().unwrap(), &opening, HistoryBudget::default()).unwrap()
}

/// A window on the scene, and whether it has restored edits.
fn window(dir: &TestDir) -> (Session, bool) {
    let mut session = tinkertoy(dir);
    let restored = session.autosave_at(dir.path(AUTOSAVE)).unwrap();
    (session, restored)
}

/// Replaces the toy, and returns the new one's readouts, which tell it from any other.
fn edit(session: &mut Session, preset: &str) -> Vec<f64> {
    let (value, camera) = (Value::Text(preset.into()), session.status().camera);
    session.input(Input::Control { label: "preset".into(), value, camera });
    assert!(session.has_unsaved_edits(), "there is no preset `{preset}`");
    let _ = session.settle();
    session.status().readouts.clone()
}

#[test]
fn each_window_keeps_its_own_edits() {
    let dir = TestDir::default();
    let ((mut first, _), (mut second, _)) = (window(&dir), window(&dir));
    let edits = [edit(&mut first, "bridge"), edit(&mut second, "engine")];
    assert!(!window(&dir).1, "it took the edits of a window that is still open");
    drop((first, second));

    let ((first, _), (second, _)) = (window(&dir), window(&dir));
    assert_eq!((first.other_autosaves().len(), second.other_autosaves().len()), (1, 0));
    let restored = [&first.status().readouts, &second.status().readouts];
    assert!(edits[0] != edits[1] && edits.iter().all(|edit| restored.contains(&edit)));
}

#[test]
fn restored_edits_survive_an_undo_and_whatever_follows_it() {
    let dir = TestDir::default();
    let bridge = edit(&mut window(&dir).0, "bridge");
    let (mut session, restored) = window(&dir);
    session.undo().unwrap();
    assert!(restored && !session.has_unsaved_edits());
    drop(session);

    let (mut session, restored) = window(&dir);
    session.redo().unwrap();
    assert!(!restored && session.status().readouts == bridge);
    session.undo().unwrap();
    edit(&mut session, "engine");
    session.open_document(&dir.path("autosave/hw2-tinkertoy.undone.toy")).unwrap();
    assert_eq!(session.status().readouts, bridge);
}

#[test]
fn a_demonstration_neither_shows_nor_overwrites_old_edits() {
    let dir = TestDir::default();
    edit(&mut window(&dir).0, "bridge");
    let (before, mut demonstration) = (dir.read(AUTOSAVE), tinkertoy(&dir));
    demonstration.autosave_apart_at(dir.path(AUTOSAVE));
    assert!(!demonstration.has_unsaved_edits());
    edit(&mut demonstration, "engine");
    assert!(dir.read(AUTOSAVE) == before && dir.read("autosave/hw2-tinkertoy.2.toy") != before);
}

#[test]
fn a_failed_autosave_is_known_until_one_succeeds() {
    let dir = TestDir::default();
    dir.write("autosave", "a file where the folder should be");
    let (mut session, _) = window(&dir);
    edit(&mut session, "bridge");
    assert!(session.autosave_failure().is_some() && session.secure_edits().is_err());
    std::fs::remove_file(dir.path("autosave")).unwrap();
    assert!(session.secure_edits().is_ok() && session.autosave_failure().is_none() && dir.path(AUTOSAVE).exists());
}

#[test]
fn an_edit_among_a_runs_events_is_refused_with_its_frame() {
    let dir = TestDir::default();
    for frame in [0, 7] {
        let mut session = tinkertoy(&dir);
        session.seek(frame).unwrap();
        edit(&mut session, "bridge");
        let recording = session.recording("hw2", true, Camera::flat([0.0, 0.0], 5.0)).unwrap();
        let mut run = serde_json::to_value(recording).unwrap();
        assert_eq!(run["version"], 1, "a run without forks opens in the first release");
        run["events"] = std::mem::replace(&mut run["prelude"], serde_json::json!([]));
        dir.write("a.run", run.to_string());
        dir.run("trace hw2 --replay a.run --steps 20").exits(2).says(&format!("frame {frame} edits the document"));
    }
}
