//! Curves that need extra-credit rules. The wrapping is done here, so that those rules need not repeat it.

use super::{Point, Polyline, beziers, parameters, surrounded, tiled};
use crate::Rules;
use crate::project::{Curve, Kind, Project};

/// Keys from the neighbouring cycles that keep a subdivision curve's loose ends out of sight, for the longest mask.
const SUBDIVISION_MARGIN: usize = 12;

/// A curve of two or more keys that is not [plain](Curve::is_plain).
pub fn evaluate(curve: &Curve, length: f64, rules: &Rules) -> Vec<Point> {
    let sum: f64 = curve.mask.iter().sum();
    let mask: Vec<_> = curve.mask.iter().map(|weight| weight / sum).collect();
    match curve.kind {
        Kind::Bezier => beziers::evaluate(curve, length, rules),
        Kind::C2 => c2(curve, length, rules),
        Kind::FourPoint => subdivided(curve, length, |points| rules.four_point(points)),
        Kind::Mask => subdivided(curve, length, |points| rules.averaging_mask(points, &mask)),
        _ => cardinal(curve, length, rules),
    }
}

fn cardinal(curve: &Curve, length: f64, rules: &Rules) -> Vec<Point> {
    let handles: Vec<_> = curve.real_keys().map(|(_, key)| key.handle).collect();
    let margin = if curve.wrap { 3 } else { 0 };
    let keys = surrounded(&curve.points(), length, margin);
    let handle = |index: usize| handles[(index + margin * handles.len() - margin) % handles.len()];
    let mut points = keys[..2].to_vec();
    for (index, window) in keys.windows(4).enumerate() {
        let (window, ends) = ([0, 1, 2, 3].map(|key| window[key]), [handle(index + 1), handle(index + 2)]);
        points.extend(parameters().map(|u| match ends {
            [None, None] => rules.tension(window, curve.tension, u),
            _ => rules.handles(window, curve.tension, ends, u),
        }));
    }
    points.extend(keys[2..].last());
    points
}

fn c2(curve: &Curve, length: f64, rules: &Rules) -> Vec<Point> {
    let ends = [curve.real_keys().next(), curve.real_keys().last()].map(|end| end.and_then(|(_, key)| key.handle));
    let controls = rules.c2_spline(&curve.points(), length, curve.wrap, ends);
    let mut points: Vec<_> = controls.first().copied().into_iter().collect();
    // A segment's times may turn back, which the required rule `bezier` need not allow for.
    for segment in controls.windows(4).step_by(3) {
        let along = |axis: usize| {
            let keys: Vec<_> = (0..4).map(|index| Point::new(index as f64 / 3.0, segment[index][axis])).collect();
            Polyline::new(rules.bezier(&keys, 1.0, false))
        };
        let (times, values) = (along(0), along(1));
        points.extend(parameters().map(|u| Point::new(times.value(u), values.value(u))));
    }
    if curve.wrap && !points.is_empty() { tiled(&points[1..], length, 1) } else { points }
}

fn subdivided(curve: &Curve, length: f64, refine: impl Fn(&[Point]) -> Vec<Point>) -> Vec<Point> {
    let keys = surrounded(&curve.points(), length, if curve.wrap { SUBDIVISION_MARGIN } else { 0 });
    (0..curve.level).fold(keys, |points, _| refine(&points))
}

/// Bends `line` through the curve's pins, at its own times and at more around each pin.
pub fn warped(line: &Polyline, curve: &Curve, project: &Project, rules: &Rules) -> Vec<Point> {
    let (length, reach) = (project.length, project.settings.reach);
    let mut pins = tiled(&curve.pins, length, curve.wrap.into());
    pins.dedup_by(|later, earlier| later.x <= earlier.x);
    let offsets = || parameters().flat_map(|u| [-u * reach, u * reach]).chain([0.0]);
    let around = pins.iter().flat_map(|pin| offsets().map(|offset| pin.x + offset));
    let own = line.between(0.0, length).map(|point| point.x);
    let mut times: Vec<_> = around.filter(|time| (0.0..=length).contains(time)).chain(own).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    let motion = |time: f64| line.value(if (0.0..=length).contains(&time) { time } else { time.rem_euclid(length) });
    times.into_iter().map(|time| Point::new(time, rules.warp(&motion, &pins, reach, time))).collect()
}
