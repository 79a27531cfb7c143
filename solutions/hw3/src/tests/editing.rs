//! The curve editor, worked with the mouse.

use authoring::params::Value;
use authoring::{Button, Phase, Run};
use given::project::{Kind, native};
use given::scenes::Curves;
use given::{Point, Rules};
use proptest::prelude::*;
use testing::{
    Open, Pixel, WINDOW, assert_near, click_button, double_click, drag, drag_with, picture, press_key, set_control,
};

use super::graph::{jump, keys};
use super::{SOLUTION, project, seeded};

const KEYS: &str = "key 1 0; key 2 2; key 4 -1; key 7 1";

fn editor(options: &str) -> Run<Curves> {
    project(&format!("length 8; curve a; {options}; {KEYS}"), &[])
}

fn points(run: &Run<Curves>) -> Vec<Point> {
    run.cx.document.curves[0].points()
}

fn values(run: &mut Run<Curves>) -> Vec<f64> {
    let value = |frame| {
        jump(run, frame);
        run.readout("c0")
    };
    (1..=240).step_by(7).map(value).collect()
}

#[test]
fn a_key_is_added_dragged_and_deleted_where_the_mouse_is() {
    let run = &mut editor("");
    let drawn = keys(run);
    double_click(run, Pixel::new((drawn[2].x + drawn[3].x) / 2.0, drawn[1].y));
    assert!((points(run)[3] - Point::new(5.5, 2.0)).norm() < 1e-4);

    // Its neighbour stops it.
    drag(run, drawn[1], drawn[3]);
    assert!((points(run)[1] - Point::new(4.0, 1.0)).norm() < 1e-4);
    drag_with(run, Phase::Press, Button::Right, drawn[0], drawn[0]);
    assert_eq!(points(run).iter().map(|key| key.y.round()).collect::<Vec<_>>(), [1.0, -1.0, 2.0, 1.0]);
}

#[test]
fn a_box_selects_keys_that_move_and_go_together() {
    let run = &mut editor("");
    let drawn = keys(run);
    drag(run, drawn[1] - Pixel::repeat(20.0), drawn[2] + Pixel::repeat(20.0));
    drag(run, drawn[1], drawn[1] + Pixel::x() * (drawn[1].x - drawn[0].x));
    for (key, time) in points(run).iter().zip([1.0, 3.0, 5.0, 7.0]) {
        assert_near(key.x, time, 1e-4);
    }
    press_key(run, "delete");
    assert_eq!(points(run), [Point::new(1.0, 0.0), Point::new(7.0, 1.0)]);
}

#[test]
fn the_graph_zooms_about_the_cursor_pans_and_fits() {
    let run = &mut editor("");
    let drawn = keys(run);
    drag_with(run, Phase::Wheel(-2.0), Button::Middle, drawn[1], drawn[1]);
    let zoomed = keys(run);
    assert!((zoomed[1] - drawn[1]).norm() < 1e-3 && zoomed[3].x < drawn[3].x - 50.0);
    drag_with(run, Phase::Press, Button::Middle, Pixel::new(300.0, 300.0), Pixel::new(320.0, 330.0));
    assert!((keys(run)[1] - drawn[1] - Pixel::new(20.0, 30.0)).norm() < 1e-3);
    press_key(run, "a");
    assert_eq!(keys(run), drawn);
}

#[test]
fn a_dummy_key_changes_no_curve_until_it_is_dragged() {
    for kind in ["linear", "b-spline", "catmull-rom", "c2", "four-point", "mask"] {
        let run = &mut editor(&format!("type {kind}"));
        let (before, drawn) = (values(run), keys(run));
        set_control(run, "double-click adds", Value::Text("a dummy key".into()));
        double_click(run, Pixel::new(drawn[2].x + 60.0, drawn[1].y));
        let dummy = keys(run)[3];
        drag(run, dummy, dummy + Pixel::x());
        assert_eq!((values(run), keys(run).len()), (before.clone(), 5), "{kind}");
        drag(run, dummy, dummy - 80.0 * Pixel::y());
        assert!(values(run) != before && points(run).len() == 5, "{kind}");
    }
}

#[test]
fn a_dummy_key_splits_a_bezier_segment_of_any_degree() {
    for (options, added) in [("type bezier", 3), ("type bezier; degree 2", 2), ("type bezier; degree 4; wrap true", 4)]
    {
        let run = &mut editor(options);
        let (before, drawn) = (values(run), keys(run));
        set_control(run, "double-click adds", Value::Text("a dummy key".into()));
        double_click(run, Pixel::new(drawn[1].x + 40.0, drawn[1].y));
        assert_eq!(points(run).len(), 4 + added, "{options}");
        for (after, before) in values(run).into_iter().zip(before) {
            assert_near(after, before, 2e-3);
        }
    }
}

#[test]
fn a_handle_sets_the_slope_at_its_key() {
    let run = &mut editor("type catmull-rom");
    let drawn = keys(run);
    drag(run, drawn[1], drawn[1]);
    let tip = drawn[1] + (drawn[2] - drawn[0]) / 6.0;
    drag(run, tip, drawn[1] + Pixel::x() * (drawn[1].x - drawn[0].x));
    assert!((run.cx.document.curves[0].keys[1].handle.unwrap() - Point::x()).norm() < 1e-4);
    jump(run, 61);
    assert_near(run.readout("c0"), 2.0, 2e-3);
}

#[test]
fn a_pin_bends_the_motion_only_within_its_reach() {
    let (plain, pinned) = (&mut editor("type b-spline"), &mut editor("type b-spline; pin 3 5"));
    for (frame, change) in [(55, 0.0), (125, 0.0)] {
        for run in [&mut *plain, pinned] {
            jump(run, frame);
        }
        assert_near(pinned.readout("c0") - plain.readout("c0"), change, 1e-9);
    }
    jump(pinned, 90);
    assert_near(pinned.readout("c0"), 5.0, 1e-9);
}

#[test]
fn a_bad_mask_is_refused_and_the_old_one_kept() {
    let run = &mut editor("type mask");
    set_control(run, "mask", Value::Text("1 3 3 1".into()));
    set_control(run, "mask", Value::Text("1 -1".into()));
    assert_eq!(run.cx.document.curves[0].mask, [1.0, 3.0, 3.0, 1.0]);
    assert!(format!("{:?}", picture(run, None).widgets).contains("must not be near zero"));
}

#[test]
fn the_editor_works_before_any_rule_is_written() {
    let run = &mut SOLUTION.open::<Curves>(&[]);
    let drawn = keys(run);
    run.cx.rules = Rules::default();
    drag(run, drawn[27], drawn[27] + 30.0 * Pixel::y());
    assert_eq!(run.cx.document.curves[3].kind, Kind::Bezier);
    assert!((keys(run)[27].y - drawn[27].y - 30.0).abs() < 1e-3 && picture(run, None).fault.is_none());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_edited_can_be_saved_and_read_back(
        actions in prop::collection::vec((0..9usize, 0..99usize, -50.0..750.0, 140.0..655.0), 1..25),
    ) {
        let run = &mut SOLUTION.open::<Curves>(&["raw=true"]);
        let choose = |options: &[&str], index: usize| Value::Text(options[index % options.len()].into());
        for (action, index, x, y) in actions {
            let (drawn, to) = (keys(run), Pixel::new(x, y));
            let inside = Pixel::new(x.clamp(1.0, 699.0), y);
            let key = drawn.get(index % drawn.len().max(1)).map_or(inside, |key| key.inf(&WINDOW.add_scalar(-1.0)));
            match action {
                0 => double_click(run, inside),
                1 => drag(run, key, to),
                2 => drag(run, inside, key),
                3 => drag_with(run, Phase::Press, Button::Right, key, to),
                4 => drag_with(run, Phase::Wheel(index as f64 - 50.0), Button::Middle, inside, inside),
                5 => set_control(run, "type", choose(&["bezier", "catmull-rom", "c2", "four-point", "mask"], index)),
                6 => set_control(run, "double-click adds", choose(&["a key", "a dummy key", "a pin"], index)),
                7 => click_button(run, ["wrap", "Delete keys", "New", "Fit", "adaptive samples"][index % 5]),
                _ => set_control(run, "seconds", Value::Number(0.01 + index as f64)),
            }
            prop_assert_eq!(picture(run, None).fault, None);
        }
        let text = native::to_text(&run.cx.document);
        prop_assert_eq!(&native::parse(&text, "saved".as_ref()).unwrap(), &*run.cx.document);
    }
}
