use authoring::draw::picture::View;
use authoring::params::{ParamType, Value};
use authoring::{Camera, Document};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TOOLS: [&str; 9] = ["move", "particle", "rod", "arm", "wire", "slider", "pin", "rivet", "delete"];

/// Picks from what is drawn, as the window does.
fn drag(run: &mut Run<Tinkertoy>, tool: &str, from: [f64; 2], to: [f64; 2]) {
    run.cx.params.tool = ParamType::from_value(&Value::Text(tool.into())).unwrap();
    let (camera, size) = (Camera::flat([0.0, 0.0], 9.1), Vector2::new(1000.0, 1000.0));
    let cursor = camera.project(Vector2::from(from).push(0.0), Vector2::new(1000.0, 910.0));
    let picture = run.draw(&View { camera, size, cursor, interactive: true, ghost: None });
    assert_eq!(picture.fault, None);
    if run.input(&Input::Pointer(Pointer { picked: picture.hovered, ..pointer(Phase::Press, from) })) {
        assert!([Phase::Drag, Phase::Release].iter().all(|&phase| run.input(&Input::Pointer(pointer(phase, to)))));
    }
}

fn click(run: &mut Run<Tinkertoy>, tool: &str, at: [f64; 2]) {
    drag(run, tool, at, at);
}

fn lines(run: &Run<Tinkertoy>) -> String {
    run.cx.document.to_string().lines().skip(1).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_tool_builds_its_piece() {
    let run = &mut toy("", &["mass=2"]);
    click(run, "pin", [0.0, 0.0]);
    drag(run, "rod", [0.05, 0.0], [4.0, 0.0]);
    click(run, "rivet", [1.0, 0.02]);
    drag(run, "slider", [4.0, 0.0], [4.01, 1.0]);
    drag(run, "wire", [-2.0, 2.0], [-2.0, 1.0]);
    drag(run, "arm", [-2.0, 2.0], [1.0, 2.0]);
    assert_eq!(
        lines(run),
        "particle 0 0 0 2; particle 1 4 0 2; particle 2 1 0 2; particle 3 -2 2 2; \
         pin 0 0 0; rod 0 1 4; rivet 2 0 1 0.25; slider 1 4 0 90; wire 3 -2 1 1; arm 3 1 2 3"
    );
}

#[test]
fn moving_refits_and_deleting_renumbers() {
    let run = &mut toy("particle 0 1 0 1; particle 1 3 0 1; particle 2 3 2 1; arm 0 0 0 1; rod 0 1 2; rod 1 2 2", &[]);
    drag(run, "move", [3.0, 2.0], [3.0, 3.0]);
    drag(run, "move", [0.0, 0.0], [-1.0, 0.0]);
    assert!(lines(run).ends_with("arm 0 -1 0 2; rod 0 1 2; rod 1 2 3"), "{}", lines(run));
    click(run, "delete", [1.0, 0.0]);
    assert_eq!(lines(run), "particle 0 3 0 1; particle 1 3 3 1; rod 0 1 3");
    click(run, "delete", [3.0, 1.5]);
    assert_eq!(lines(run), "particle 0 3 0 1; particle 1 3 3 1");
}

#[test]
fn an_edit_keeps_the_pose_that_the_toy_had_reached() {
    let run = &mut toy("particle 0 1 0 1; arm 0 0 0 1", &[]);
    run.advance_to(80).unwrap();
    let reached = place(run);
    click(run, "particle", [3.0, 3.0]);
    assert_eq!(run.cx.document.positions(), [reached, Vector2::new(3.0, 3.0)]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_built_runs_and_survives_saving(
        gestures in prop::collection::vec((prop::sample::select(&TOOLS), prop::array::uniform4(-2..=2i8)), 1..30),
    ) {
        let run = &mut toy("", &[]);
        for (tool, ends) in gestures {
            let [a, b, c, d] = ends.map(|coordinate| f64::from(coordinate) / 2.0);
            drag(run, tool, [a, b], [c, d]);
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("built.toy");
        run.cx.document.save(&path).unwrap();
        let loaded = Run::<Tinkertoy>::open(solution(), &[path], &[]).unwrap();
        prop_assert_eq!(&*loaded.cx.document, &*run.cx.document);
        prop_assert_eq!(run.advance_to(200).map_err(|error| error.to_string()), Ok(()));
    }
}
