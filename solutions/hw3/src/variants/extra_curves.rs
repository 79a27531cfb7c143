use authoring::{Variant, variants};
use given::*;

use super::shared::blend;
use crate::rules::extra_curves as solved;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "tension", tension:
        ("the ½ kept as well", "The tension takes the place of the ½.") =>
            |window, tension, u| solved::cardinal(window, tension / 2.0, u);
        ("as a Bézier cubic") => |window, tension, u| as_bezier(window, tension, [None; 2], u);
        ("the tangent at the end reversed", "Which way does the curve run as it arrives at `window[2]`?") =>
            |p, tension, u| as_bezier(p, tension, [None, Some((p[1] - p[3]) * tension / 3.0)], u);
    };
    all.extend(variants! { "handles", handles:
        ("a handle taken as the derivative", "A handle is only a third of the derivative.") =>
            |window, tension, handles, u| as_bezier(window, tension, handles.map(|h| h.map(|h| h / 3.0)), u);
        ("as a Bézier cubic") => as_bezier;
        ("the handle at the end reversed", "A handle points along the derivative, at both ends of a segment.") =>
            |window, tension, [first, second], u| as_bezier(window, tension, [first, second.map(|handle| -handle)], u);
    });
    all.extend(variants! { "raw-shape", raw_shape:
        ("every dropped point its own run", "Neighbouring dropped points make one run.") => |points| {
            solved::dropped_runs(points).into_iter().flat_map(|[a, b]| a..=b).map(|i| [i, i]).collect()
        };
        ("by grouping the dropped indices") => |points| {
            let dropped: Vec<_> =
                (0..points.len()).filter(|&i| points[..i].iter().any(|p| p.x >= points[i].x)).collect();
            dropped.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]).collect()
        };
        ("comparing with the point before", "That point may be dropped too. Compare with the last one that is kept.") =>
            |points| {
                let dropped: Vec<_> = (1..points.len()).filter(|&i| points[i].x <= points[i - 1].x).collect();
                dropped.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]).collect()
            };
    });
    all.extend(variants! { "c2-spline", c2_spline:
        ("the handles ignored", "An end with a handle has its derivative given, not solved for.") =>
            |keys, length, wrap, _| solved::c2_spline(keys, length, wrap, [None; 2]);
        ("by a matrix") => c2_by_matrix;
        ("`wrap` ignored", "Wrapped, one more segment leads back to the first key.") =>
            |keys, length, _, handles| solved::c2_spline(keys, length, false, handles);
        ("a derivative of zero at a free end", "It is the second derivative that is zero there.") =>
            |keys, length, wrap, handles| solved::c2_spline(keys, length, wrap, handles.map(|h| Some(h.unwrap_or_default())));
        ("derivatives taken for handles", "A cubic's derivative at an end is three times the way to the next point.") =>
            |keys, length, wrap, handles| {
                with_handles_scaled(solved::c2_spline(keys, length, wrap, handles), [3.0, 3.0])
            };
        ("the arriving handle on the wrong side of its key", "The third point of a segment comes before its end.") =>
            |keys, length, wrap, handles| {
                with_handles_scaled(solved::c2_spline(keys, length, wrap, handles), [1.0, -1.0])
            };
    });
    all.extend(variants! { "de-casteljau", de_casteljau:
        ("the second part backwards", "Both parts run in the curve's own direction.") => |controls, u| {
            let [before, after] = solved::split(controls, u);
            [before, after.into_iter().rev().collect()]
        };
        ("from the curves of each prefix and suffix") => |p, u| {
            [(1..=p.len()).map(|n| blend(&p[..n], u)).collect(), (0..p.len()).map(|n| blend(&p[n..], u)).collect()]
        };
        ("u measured from the other end", "At u = 0 each blend is the earlier of its two points.") =>
            |controls, u| solved::split(controls, 1.0 - u);
        ("the first part made of each round's last point",
            "Each part takes one point from every round. Which end is whose?") =>
            |controls, u| {
                let [_, after] = solved::split(controls, u);
                [after.iter().rev().copied().collect(), after]
            };
    });
    all.extend(variants! { "smooth-joints", smooth_joints:
        ("cubics assumed", "The joints are `degree` control points apart.") =>
            |controls, _| solved::smooth_joints(controls, 3);
        ("point by point") => |p, degree| {
            let is_joint = |i: usize| i.is_multiple_of(degree) && i > 0 && i + 1 < p.len();
            (0..p.len()).map(|i| if is_joint(i) { p[i - 1].lerp(&p[i + 1], 0.5) } else { p[i] }).collect()
        };
    });
    all.extend(variants! { "adaptive", adaptive:
        ("a fixed number of samples", "Stop splitting as soon as a piece is flat enough.") =>
            |controls, _, _| (0..=SAMPLES).map(|i| blend(controls, i as f64 / SAMPLES as f64)).collect();
        ("with a stack, measuring from the endless line") => |controls, flatness, split| {
            let (mut points, mut waiting) = (vec![controls[0]], vec![controls.to_vec()]);
            while let Some(piece) = waiting.pop() {
                let chord = piece[piece.len() - 1] - piece[0];
                if piece.iter().any(|point| (point - piece[0]).perp(&chord).abs() > flatness * chord.norm()) {
                    waiting.extend(split(&piece, 0.5).into_iter().rev());
                } else {
                    points.extend(piece.last());
                }
            }
            points
        };
        ("a test that is far too strict", "Compare a distance with `flatness` itself.") =>
            |controls, flatness, split| solved::adaptive(controls, flatness / 100.0, split);
        ("never splitting", "A piece that is not flat must be cut in two.") =>
            |controls, _, _| vec![controls[0], controls[controls.len() - 1]];
    });
    all.extend(variants! { "dummy-key", dummy_key:
        ("u taken to be proportional to time", "The curve's time is a polynomial in u.") =>
            |p, time, split| joined(split(p, (time - p[0].x) / (p[p.len() - 1].x - p[0].x)));
        ("by binary digits, to a millionth") => |controls, time, split| {
            let further =
                |u: f64, digit: i32| Some(u + 0.5f64.powi(digit)).filter(|&u| blend(controls, u).x <= time);
            joined(split(controls, (1..=23).fold(0.0, |u, digit| further(u, digit).unwrap_or(u))))
        };
        ("the wrong half kept in the search",
            "If the middle's time is too early, on which side of it is the answer?") =>
            |controls, time, split| joined(split(controls, f64::from(blend(controls, 0.5).x >= time)));
    });
    all.extend(variants! { "four-point", four_point:
        ("the end points repeated", "Beyond an end, mirror its neighbour through it.") =>
            |points| four_point(points, |end, _| end);
        ("as a nudge to each midpoint") => |points| four_point(points, |end, neighbour| end + (end - neighbour));
    });
    all.extend(variants! { "averaging-mask", averaging_mask:
        ("the mask reversed", "`mask[0]` weighs the earliest point.") =>
            |points, mask| solved::split_and_average(points, &mask.iter().rev().copied().collect::<Vec<_>>());
        ("without the list of midpoints") => |p, mask| {
            let weighted =
                |place: usize, j: usize| mask[j] / 2.0 * (p[(place + j) / 2] + p[(place + j).div_ceil(2)]);
            let places = 0..(2 * p.len()).saturating_sub(mask.len());
            let inner: Vec<Point> = places.map(|place| (0..mask.len()).map(|j| weighted(place, j)).sum()).collect();
            [&p[..1], &inner, &p[p.len() - 1..]].concat()
        };
    });
    all
}

fn as_bezier(p: [Point; 4], tension: f64, [first, second]: [Option<Vector2<f64>>; 2], u: f64) -> Point {
    let (first, second) =
        (first.unwrap_or((p[2] - p[0]) * tension / 3.0), second.unwrap_or((p[3] - p[1]) * tension / 3.0));
    blend(&[p[1], p[1] + first, p[2] - second, p[2]], u)
}

/// Solves for the derivatives by LU decomposition.
fn c2_by_matrix(keys: &[Point], length: f64, wrap: bool, handles: [Option<Vector2<f64>>; 2]) -> Vec<Point> {
    let n = keys.len();
    let key = |i: usize| keys[i % n] + Point::x() * (length * (i / n) as f64);
    let (mut matrix, mut sides) = (DMatrix::<f64>::zeros(n, n), DMatrix::<f64>::zeros(n, 2));
    let segments = 0..if wrap { n } else { n - 1 };
    for i in segments.clone() {
        for (own, other) in [(i, (i + 1) % n), ((i + 1) % n, i)] {
            matrix[(own, own)] += 2.0;
            matrix[(own, other)] += 1.0;
            (0..2).for_each(|axis| sides[(own, axis)] += (key(i + 1) - key(i))[axis]);
        }
    }
    for (row, handle) in
        [0, n - 1].into_iter().zip(handles).filter_map(|(row, handle)| Some((row, handle.filter(|_| !wrap)?)))
    {
        matrix.row_mut(row).fill(0.0);
        matrix[(row, row)] = 1.0;
        (0..2).for_each(|axis| sides[(row, axis)] = handle[axis]);
    }
    let solution = matrix.lu().solve(&sides).expect("the diagonal dominates");
    let handle = |i: usize| Point::new(solution[(i % n, 0)], solution[(i % n, 1)]);
    let mut controls = vec![keys[0]];
    segments.for_each(|i| controls.extend([key(i) + handle(i), key(i + 1) - handle(i + 1), key(i + 1)]));
    controls
}

fn joined([mut before, after]: [Vec<Point>; 2]) -> Vec<Point> {
    before.pop();
    [before, after].concat()
}

/// `beyond(end, neighbour)` gives the point that is imagined past an end.
fn four_point(p: &[Point], beyond: fn(Point, Point) -> Point) -> Vec<Point> {
    let mut fine = vec![p[0]];
    for i in 1..p.len() {
        let before = if i > 1 { p[i - 2] } else { beyond(p[0], p[1]) };
        let after = p.get(i + 1).copied().unwrap_or(beyond(p[i], p[i - 1]));
        let middle = p[i - 1].lerp(&p[i], 0.5);
        fine.extend([middle + (middle - before.lerp(&after, 0.5)) / 8.0, p[i]]);
    }
    fine
}

/// A chain of cubics, with each one's two inner points moved along the lines from their keys.
fn with_handles_scaled(mut controls: Vec<Point>, [leaving, arriving]: [f64; 2]) -> Vec<Point> {
    for start in (0..controls.len() - 1).step_by(3) {
        controls[start + 1] = controls[start].lerp(&controls[start + 1], leaving);
        controls[start + 2] = controls[start + 3].lerp(&controls[start + 2], arriving);
    }
    controls
}
