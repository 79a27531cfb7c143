//! Builds toys with the mouse.

use authoring::Document;
use authoring::params::{ParamType, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TOOLS: [&str; 9] = ["move", "particle", "rod", "arm", "wire", "slider", "pin", "rivet", "delete"];

/// Chooses a tool, and drags with it.
fn use_tool(run: &mut Run<Tinkertoy>, tool: &str, from: [f64; 2], to: [f64; 2]) {
    run.cx.params.tool = ParamType::from_value(&Value::Text(tool.into())).unwrap();
    testing::drag_in_plane(run, from, to);
}

fn click(run: &mut Run<Tinkertoy>, tool: &str, at: [f64; 2]) {
    use_tool(run, tool, at, at);
}

fn lines(run: &Run<Tinkertoy>) -> String {
    run.cx.document.to_string().lines().skip(1).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_tool_builds_its_piece() {
    let run = &mut toy("", &["mass=2"]);
    click(run, "pin", [0.0, 0.0]);
    use_tool(run, "rod", [0.05, 0.0], [4.0, 0.0]);
    click(run, "rivet", [1.0, 0.02]);
    use_tool(run, "slider", [4.0, 0.0], [4.01, 1.0]);
    use_tool(run, "wire", [-2.0, 2.0], [-2.0, 1.0]);
    use_tool(run, "arm", [-2.0, 2.0], [1.0, 2.0]);
    assert_eq!(
        lines(run),
        "particle 0 0 0 2; particle 1 4 0 2; particle 2 1 0 2; particle 3 -2 2 2; \
         pin 0 0 0; rod 0 1 4; rivet 2 0 1 0.25; slider 1 4 0 90; wire 3 -2 1 1; arm 3 1 2 3"
    );
}

#[test]
fn moving_refits_and_deleting_renumbers() {
    let run = &mut toy("particle 0 1 0 1; particle 1 3 0 1; particle 2 3 2 1; arm 0 0 0 1; rod 0 1 2; rod 1 2 2", &[]);
    use_tool(run, "move", [3.0, 2.0], [3.0, 3.0]);
    use_tool(run, "move", [0.0, 0.0], [-1.0, 0.0]);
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
            use_tool(run, tool, [a, b], [c, d]);
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("built.toy");
        run.cx.document.save(&path).unwrap();
        let loaded = Run::<Tinkertoy>::open(SOLUTION, &[path], &[]).unwrap();
        prop_assert_eq!(&*loaded.cx.document, &*run.cx.document);
        prop_assert_eq!(run.advance_to(200).map_err(|error| error.to_string()), Ok(()));
    }
}
