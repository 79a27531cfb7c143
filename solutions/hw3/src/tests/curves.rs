//! The curves, against values worked by hand and the laws that they must obey.

use given::motion::{OnFault, Polyline, Track};
use given::project::{Curve, Key, Kind, Project};
use given::{Point, Rules, SAMPLES};
use proptest::prelude::*;
use testing::assert_near;

use super::{SOLUTION, seeded};
use crate::rules::{curves, extra_curves};

const LENGTH: f64 = 12.0;
const KINDS: [Kind; 7] =
    [Kind::Linear, Kind::Bezier, Kind::BSpline, Kind::CatmullRom, Kind::C2, Kind::FourPoint, Kind::Mask];

fn curve(kind: Kind, wrap: bool, keys: impl IntoIterator<Item = (f64, f64)>) -> Curve {
    let mut curve = Curve { kind, wrap, ..Curve::new("test", 0.0) };
    curve.keys.extend(keys.into_iter().map(|(time, value)| Key::at(time, value)));
    curve.sort();
    curve
}

fn evaluated(curve: &Curve) -> Polyline {
    Track::new(curve, &Project::new(LENGTH), &SOLUTION, OnFault::Stop).line
}

/// Keys a second apart from 1 s.
fn evenly(kind: Kind, wrap: bool, values: &[f64]) -> Polyline {
    evaluated(&curve(kind, wrap, (1..).map(f64::from).zip(values.iter().copied())))
}

#[test]
fn midpoints_have_the_textbook_weights() {
    let values = [1.0, 10.0, 100.0, 1000.0];
    assert_near(evenly(Kind::Bezier, false, &values).value(2.5), 1331.0 / 8.0, 1e-9);
    assert_near(evenly(Kind::BSpline, false, &values).value(2.5), (1001.0 + 23.0 * 110.0) / 48.0, 1e-9);
    assert_near(evenly(Kind::BSpline, false, &values).value(2.0), 141.0 / 6.0, 1e-9);
    assert_near(evenly(Kind::CatmullRom, false, &values).value(2.5), (9.0 * 110.0 - 1001.0) / 16.0, 1e-9);
}

#[test]
fn a_bezier_curve_has_the_stated_cubics_and_lines() {
    for (count, cubics, lines) in [(3, 0, 2), (7, 2, 0), (8, 2, 1), (9, 2, 2), (10, 3, 0)] {
        let keys: Vec<_> = (0..count).map(|key| Point::new(f64::from(key), 0.0)).collect();
        assert_eq!(curves::bezier(&keys, LENGTH, false).len(), 1 + cubics * SAMPLES + lines);
    }
}

#[test]
fn wrapping_closes_by_a_cubic_or_a_line() {
    let closed = evaluated(&curve(Kind::Bezier, true, [(2.0, 0.0), (6.0, 8.0), (10.0, 16.0)]));
    assert_near(closed.value(8.0), 9.0, 1e-9);
    // At 0 s the cubic of the cycle before has u = 5/6.
    assert_near(closed.value(0.0), (3.0 * 5.0 * 8.0 + 3.0 * 25.0 * 16.0) / 216.0, 0.01);
    assert_near(evenly(Kind::Bezier, true, &[0.0, 5.0, 5.0, 9.0]).value(10.0), 3.0, 1e-9);
    let two_keys = evaluated(&curve(Kind::BSpline, true, [(0.0, 0.0), (6.0, 6.0)]));
    assert_near(two_keys.value(0.0), 2.0, 1e-9);
    assert_near(two_keys.value(6.0), 4.0, 1e-9);
}

#[test]
fn at_equal_times_the_later_key_wins() {
    for kind in [Kind::Linear, Kind::Bezier, Kind::BSpline, Kind::CatmullRom] {
        let step = evaluated(&curve(kind, false, [(1.0, 0.0), (1.0, 5.0), (2.0, 7.0)]));
        assert_eq!([0.5, 1.0, 1.5].map(|time| step.value(time)), [0.0, 5.0, 6.0], "{kind:?}");
        let at_end = evaluated(&curve(kind, false, [(1.0, 0.0), (2.0, 1.0), (3.0, 2.0), (3.0, 9.0)]));
        assert_eq!(at_end.value(3.0), 9.0, "{kind:?}");
        let close = evaluated(&curve(kind, false, [(1.0, 0.0), (1.0001, 4.0)]));
        assert_near(close.value(1.00005), 2.0, 1e-9);
    }
}

#[test]
fn a_tension_of_two_makes_a_loop_that_is_removed() {
    let keys = [(0.0, 0.0), (3.0, 0.0), (4.0, 2.0), (8.0, 2.0)];
    let track = |tension| {
        let tense = Curve { tension, ..curve(Kind::CatmullRom, false, keys) };
        Track::new(&tense, &Project::new(LENGTH), &SOLUTION, OnFault::Stop)
    };
    assert_eq!(extra_curves::dropped_runs(&track(0.5).raw), [[0; 2]; 0]);
    let [[first, last]] = extra_curves::dropped_runs(&track(2.0).raw)[..] else { panic!("expected one loop") };
    assert!(track(2.0).raw[first..=last].iter().all(|point| !track(2.0).line.points().contains(point)));
}

#[test]
fn the_natural_spline_matches_its_closed_form() {
    // Through 0, 1, 0 it is (3t − t³) / 2 on the first segment.
    assert_near(evenly(Kind::C2, false, &[0.0, 1.0, 0.0]).value(1.5), 0.6875, 1e-9);
}

#[test]
fn subdivision_curves_tend_to_their_known_limits() {
    let cubic = |time: f64| time.powi(3) / 100.0;
    let on_cubic =
        evaluated(&curve(Kind::FourPoint, false, (0..=12).map(|time| (f64::from(time), cubic(time.into())))));
    assert_near(on_cubic.value(5.3125), cubic(5.3125), 1e-9);
    let keys = [(1.0, 0.0), (3.0, 2.0), (6.0, -1.0), (7.0, 1.0), (10.0, 0.5)];
    let averaged = evaluated(&Curve { level: 6, ..curve(Kind::Mask, true, keys) });
    let spline = evaluated(&curve(Kind::BSpline, true, keys));
    (0..=24)
        .map(|half| f64::from(half) / 2.0)
        .for_each(|time| assert_near(averaged.value(time), spline.value(time), 2e-3));
}

#[test]
fn an_unwritten_extra_leaves_the_required_curve() {
    let tense =
        Curve { tension: 2.0, ..curve(Kind::CatmullRom, false, [(0.0, 0.0), (1.0, 1.0), (2.0, 0.0), (3.0, 2.0)]) };
    let track = Track::new(&tense, &Project::new(LENGTH), &Rules { tension: None, ..SOLUTION }, OnFault::Stop);
    assert!(track.is_stand_in);
    assert_eq!(track.line, evaluated(&Curve { tension: 0.5, ..tense }));
}

fn points(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(f64, f64)>> {
    let time = prop_oneof![0.0..=LENGTH, (0..=4).prop_map(|step| 3.0 * f64::from(step)), Just(3.0001)];
    prop::collection::vec((time, -5.0..5.0), count)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn time_only_increases_and_the_ends_are_flat(
        keys in points(1..12), kind in prop::sample::select(&KINDS), wrap: bool, smooth: bool,
        degree in Curve::DEGREES, tension in Curve::TENSIONS, level in Curve::LEVELS,
        flatness in prop::option::of(Curve::FLATNESSES),
    ) {
        let curve = Curve { smooth, degree, tension, level, flatness, ..curve(kind, wrap, keys) };
        let (line, first, last) = (evaluated(&curve), curve.keys[0].point, curve.keys[curve.keys.len() - 1].point);
        prop_assert!(line.points().windows(2).all(|pair| pair[0].x < pair[1].x));
        if !wrap {
            assert_near(line.value(first.x - 1e-6), first.y, 1e-9);
            assert_near(line.value(last.x + 1e-6), last.y, 1e-9);
        }
    }

    #[test]
    fn a_wrapped_curve_is_continuous_from_its_end_to_its_start(
        jitters in prop::collection::vec((0.3..0.7, -5.0..5.0), 1..11), kind in prop::sample::select(&KINDS), smooth: bool,
    ) {
        let gap = LENGTH / jitters.len() as f64;
        let keys = (0..).zip(jitters).map(|(key, (jitter, value))| ((f64::from(key) + jitter) * gap, value));
        let line = evaluated(&Curve { smooth, ..curve(kind, true, keys) });
        assert_near(line.value(LENGTH), line.value(0.0), 1e-9);
    }

    #[test]
    fn the_c2_spline_has_no_jump_in_its_second_derivative(keys in points(2..9)) {
        let keys = curve(Kind::C2, true, keys).points();
        let p = extra_curves::c2_spline(&keys, LENGTH, true, [None; 2]);
        let bend = |at: usize| p[at] - 2.0 * p[at + 1] + p[at + 2];
        for (index, key) in keys.iter().enumerate() {
            prop_assert_eq!(p[3 * index], *key);
            prop_assert!((bend(3 * index + 1) - bend(3 * ((index + 1) % keys.len()))).norm() < 1e-9);
        }
    }
}
