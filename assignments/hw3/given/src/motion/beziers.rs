//! Bézier curves of any degree, with smooth joints or adaptive samples.

use numerics::nalgebra::Vector2;

use super::{Point, parameters, surrounded, tiled};
use crate::Rules;
use crate::project::Curve;

pub fn evaluate(curve: &Curve, length: f64, rules: &Rules) -> Vec<Point> {
    let (keys, degree) = (curve.points(), curve.degree);
    if curve.wrap && keys.len().is_multiple_of(degree) {
        // The spare segments give the joints in view a neighbour on each side.
        return chain(&surrounded(&keys, length, 2 * degree), curve, rules);
    }
    let cycle = chain(&keys, curve, rules);
    if curve.wrap { tiled(&cycle, length, 1) } else { cycle }
}

fn chain(controls: &[Point], curve: &Curve, rules: &Rules) -> Vec<Point> {
    let degree = curve.degree;
    let (curved, spare) = controls.split_at(controls.len() - (controls.len() - 1) % degree);
    let curved = if curve.smooth { rules.smooth_joints(curved, degree) } else { curved.to_vec() };
    if degree == 3 && curve.flatness.is_none() && !curved.is_empty() {
        return rules.bezier(&[&curved, spare].concat(), controls[controls.len() - 1].x, false);
    }
    // Times and values have different units, so flatness is measured as a share of the extent of each.
    let (low, high) = numerics::mesh::bounds(curve.real_keys().map(|(_, key)| key.point.push(0.0)));
    let extent: Vector2<f64> = (high - low).xy().map(|size| size.max(1e-3));
    let split = |controls: &[Point], u: f64| rules.de_casteljau(controls, u);
    let mut points = vec![controls[0]];
    for segment in curved.windows(degree + 1).step_by(degree) {
        let Some(flatness) = curve.flatness else {
            points.extend(parameters().filter_map(|u| split(segment, u)[0].last().copied()));
            continue;
        };
        let scaled: Vec<_> = segment.iter().map(|point| (point - segment[0]).component_div(&extent)).collect();
        let samples = rules.adaptive(&scaled, flatness, &split);
        points.extend(samples.iter().skip(1).map(|point| segment[0] + point.component_mul(&extent)));
    }
    [&points, spare].concat()
}
