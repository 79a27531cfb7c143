//! Copying, typing and snapping keys, the dope sheet, and a panel that keeps still.

use authoring::draw::picture::Batch;
use authoring::panel::Widget;
use authoring::params::Value;
use authoring::{Input, Key, Modifiers, Run};
use given::scenes::Animator;
use testing::{Pixel, WINDOW, click_button, double_click, drag, picture, press_key, set_control};

use super::SOLUTION;
use super::graph::{jump, keys};
use super::models::open;

const TWO_CURVES: &str = "curve raise; key 0 0; key 0.5 40; curve bend; key 0.5 -20; key 1 10";

fn points(run: &Run<Animator>, channel: usize) -> Vec<[f64; 2]> {
    run.cx.document.0.curves[channel].points().iter().map(|key| [(key.x * 1e9).round() / 1e9, key.y]).collect()
}

fn press_with_ctrl(run: &mut Run<Animator>, name: &str) {
    assert!(
        run.input(&Input::Key(Key { name: name.into(), modifiers: Modifiers { ctrl: true, ..Modifiers::default() } }))
    );
}

#[test]
fn copied_keys_land_at_the_time_cursor_and_replace_those_there() {
    let (run, _folder) = &mut open(SOLUTION, TWO_CURVES);
    ["a", "c"].into_iter().for_each(|name| press_with_ctrl(run, name));
    jump(run, 15);
    press_with_ctrl(run, "v");
    assert_eq!(points(run, 1), [[0.0, 0.0], [0.5, 0.0], [1.0, 40.0]]);
    assert_eq!(points(run, 4), [[0.5, -20.0], [1.0, -20.0], [1.5, 10.0]]);
    jump(run, 54);
    click_button(run, "Paste");
    assert_eq!(run.cx.document.0.key_count(), 7, "only the first fits before the end");
}

#[test]
fn a_typed_time_may_pass_a_neighbour() {
    let (run, _folder) = &mut open(SOLUTION, "curve raise; key 0 0; key 0.5 40");
    let first = keys(run)[0];
    drag(run, first, first);
    for (label, text) in
        [("key time", "1"), ("key time", "1."), ("key time", "1.25"), ("key value", "-"), ("key value", "-7.5")]
    {
        set_control(run, label, Value::Text(text.into()));
    }
    assert_eq!(points(run, 1), [[0.5, 40.0], [1.25, -7.5]]);
}

#[test]
fn keys_snap_to_frames_unless_told_not_to() {
    for snaps in [true, false] {
        let (run, _folder) = &mut open(SOLUTION, "curve raise; key 0 0; key 0.5 40");
        set_control(run, "snap to frames", Value::Flag(snaps));
        let last = keys(run)[1];
        drag(run, last, last + Pixel::new(57.0, 0.0));
        double_click(run, last + Pixel::new(203.0, 30.0));
        let frames = points(run, 1).into_iter().skip(1).map(|[time, _]| 30.0 * time);
        assert_eq!(Vec::from_iter(frames.map(|frame| (frame - frame.round()).abs() < 1e-6)), [snaps; 2]);
    }
}

#[test]
fn a_mark_of_the_dope_sheet_retimes_every_key_under_it() {
    let (run, _folder) = &mut open(SOLUTION, TWO_CURVES);
    press_key(run, "d");
    let (top, second) = (picture(run, None).layers[1].top + 8.0, (WINDOW.x - 182.0) / 2.0);
    drag(run, Pixel::new(164.0 + 0.5 * second, top), Pixel::new(164.0 + 0.8 * second, top + 40.0));
    assert_eq!([points(run, 1), points(run, 4)], [[[0.0, 0.0], [0.8, 40.0]], [[0.8, -20.0], [1.0, 10.0]]]);
}

#[test]
fn the_graph_frames_a_new_pose_and_draws_the_limits() {
    let (run, _folder) = &mut open(SOLUTION, "curve raise; key 0 0; key 0.5 16");
    let first = keys(run)[0];
    drag(run, first, first);
    jump(run, 30);
    set_control(run, "bend##pose", Value::Number(-150.0));
    set_control(run, "sweep##pose", Value::Number(120.0));
    press_key(run, "k");
    assert_eq!(keys(run).len(), 4, "a key that is out of view is not drawn");
    let lowest = WINDOW.y - keys(run).iter().map(|key| key.y).fold(0.0, f64::max);
    let batches = picture(run, None).layers.pop().unwrap().batches.into_iter();
    let segments = batches.flat_map(|batch| if let Batch::Segments(segments) = batch { segments } else { Vec::new() });
    let is_dash = |[from, to]: [[f32; 3]; 2]| to[0] - from[0] == 6.0 && (f64::from(from[1]) - lowest).abs() < 0.01;
    assert!(segments.filter(|segment| is_dash(segment.ends)).count() > 20);
}

/// A word for each line of the panel: a control's label, or nothing for text.
fn outline(widgets: &[Widget]) -> Vec<String> {
    let lines = |widget: &Widget| match widget {
        Widget::Section { widgets, .. } => outline(widgets),
        Widget::Button(label) | Widget::Edit { label, .. } => vec![label.clone()],
        _ => vec![String::new()],
    };
    widgets.iter().flat_map(lines).collect()
}

#[test]
fn a_click_changes_nothing_above_its_button() {
    let (run, _folder) = &mut open(SOLUTION, TWO_CURVES);
    set_control(run, "joint", Value::Text("upper".into()));
    set_control(run, "raise##pose", Value::Number(5.0));
    for button in
        ["Paste", "Key pose", "Copy", "Key this view", "Show its curves", "All", "Add at the last click", "Clear bake"]
    {
        let before = outline(&picture(run, None).widgets);
        click_button(run, button);
        let place = before.iter().position(|label| label == button).unwrap();
        assert_eq!(outline(&picture(run, None).widgets)[..=place], before[..=place], "{button}");
    }
}
