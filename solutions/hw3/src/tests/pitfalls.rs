//! What a first film runs into: a lone key, a key past a limit, a ring over the hand, and long names.

use authoring::Run;
use authoring::params::Value;
use given::scenes::Animator;
use testing::{Open, drag, picture, pixel_of, press_key, set_control};

use super::SOLUTION;
use super::graph::jump;
use super::models::{ARM, files, open};

fn labels(run: &mut Run<Animator>) -> Vec<String> {
    picture(run, None).layers.into_iter().flat_map(|layer| layer.labels).map(|label| label.text).collect()
}

fn says(run: &mut Run<Animator>, words: &str) -> bool {
    labels(run).concat().contains(words)
}

#[test]
fn a_lone_key_and_a_key_past_a_limit_are_explained() {
    let (run, _folder) = &mut open(SOLUTION, "");
    set_control(run, "joint", Value::Text("lower".into()));
    for (frame, angle, is_alone) in [(15, 40.0, true), (30, 80.0, false)] {
        jump(run, frame);
        set_control(run, "bend##pose", Value::Number(angle));
        press_key(run, "k");
        assert_eq!(says(run, "`bend` has one key"), is_alone);
    }
    for (value, is_past) in [("170", true), ("150", false)] {
        set_control(run, "key value", Value::Text(value.into()));
        assert_eq!(says(run, "past its limits, -150 to 150"), is_past);
    }
}

#[test]
fn a_drag_from_the_last_click_takes_the_part_even_under_a_ring() {
    let (run, _folder) = &mut open(SOLUTION, "");
    let layer = &picture(run, None).layers[0];
    let radius = 62.0 * layer.camera.pixel_at([1.5, 1.0, 0.0].into(), layer.size);
    let (from, to) = (pixel_of(run, [1.5 + radius, 1.0, 0.0]), pixel_of(run, [1.4, 1.8, -0.3]));
    drag(run, from, from);
    drag(run, from, to);
    press_key(run, "k");
    assert_eq!(run.cx.document.0.key_count(), 4, "the ring would move only its own control");
}

#[test]
fn the_legend_names_every_axis_of_a_joint_with_a_long_name() {
    let name = "long_".repeat(8);
    let turns = ["x", "z", "y"].map(|axis| format!("turn {name} {axis} about {axis}\n")).concat();
    let (_folder, paths) = files(&format!("{ARM}joint hand on lower\n{turns}"), "");
    let run = &mut SOLUTION.open_files::<Animator>(&paths, &[]);
    set_control(run, "joint", Value::Text("hand".into()));
    let labels = labels(run);
    assert!(
        [&format!("{name} x (linear)"), "z", "y"].iter().all(|text| labels.iter().any(|label| label == text)),
        "{labels:?}"
    );
}
