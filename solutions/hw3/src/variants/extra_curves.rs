use given::*;

use super::{Variants, blend, correct, mistake};
use crate::rules::extra_curves as solved;

pub fn all() -> Variants {
    [splines(), beziers(), subdivision()].into_iter().flatten().collect()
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

fn splines() -> Variants {
    vec![
        mistake("tension", "the ½ kept as well", "The tension takes the place of the ½.", |r| {
            r.tension = Some(|window, tension, u| solved::cardinal(window, tension / 2.0, u));
        }),
        correct("tension", "as a Bézier cubic", |r| {
            r.tension = Some(|window, tension, u| as_bezier(window, tension, [None; 2], u))
        }),
        mistake("handles", "a handle taken as the derivative", "A handle is only a third of the derivative.", |r| {
            r.handles =
                Some(|window, tension, handles, u| as_bezier(window, tension, handles.map(|h| h.map(|h| h / 3.0)), u));
        }),
        correct("handles", "as a Bézier cubic", |r| r.handles = Some(as_bezier)),
        mistake("raw-shape", "every dropped point its own run", "Neighbouring dropped points make one run.", |r| {
            r.raw_shape = Some(|points| {
                solved::dropped_runs(points).into_iter().flat_map(|[a, b]| a..=b).map(|i| [i, i]).collect()
            });
        }),
        correct("raw-shape", "by grouping the dropped indices", |r| {
            r.raw_shape = Some(|points| {
                let dropped: Vec<_> =
                    (0..points.len()).filter(|&i| points[..i].iter().any(|p| p.x >= points[i].x)).collect();
                dropped.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]).collect()
            });
        }),
        mistake(
            "c2-spline",
            "the handles ignored",
            "An end with a handle has its derivative given, not solved for.",
            |r| {
                r.c2_spline = Some(|keys, length, wrap, _| solved::c2_spline(keys, length, wrap, [None; 2]));
            },
        ),
        correct("c2-spline", "by a matrix", |r| r.c2_spline = Some(c2_by_matrix)),
    ]
}

fn beziers() -> Variants {
    vec![
        mistake("de-casteljau", "the second part backwards", "Both parts run in the curve's own direction.", |r| {
            r.de_casteljau = Some(|controls, u| {
                let [before, after] = solved::split(controls, u);
                [before, after.into_iter().rev().collect()]
            });
        }),
        correct("de-casteljau", "from the curves of each prefix and suffix", |r| {
            r.de_casteljau = Some(|p, u| {
                [(1..=p.len()).map(|n| blend(&p[..n], u)).collect(), (0..p.len()).map(|n| blend(&p[n..], u)).collect()]
            });
        }),
        mistake("smooth-joints", "cubics assumed", "The joints are `degree` control points apart.", |r| {
            r.smooth_joints = Some(|controls, _| solved::smooth_joints(controls, 3));
        }),
        correct("smooth-joints", "point by point", |r| {
            r.smooth_joints = Some(|p, degree| {
                let is_joint = |i: usize| i.is_multiple_of(degree) && i > 0 && i + 1 < p.len();
                (0..p.len()).map(|i| if is_joint(i) { p[i - 1].lerp(&p[i + 1], 0.5) } else { p[i] }).collect()
            });
        }),
        mistake("adaptive", "a fixed number of samples", "Stop splitting as soon as a piece is flat enough.", |r| {
            r.adaptive =
                Some(|controls, _, _| (0..=SAMPLES).map(|i| blend(controls, i as f64 / SAMPLES as f64)).collect());
        }),
        correct("adaptive", "with a stack, measuring from the endless line", |r| {
            r.adaptive = Some(|controls, flatness, split| {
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
            });
        }),
        mistake("dummy-key", "u taken to be proportional to time", "The curve's time is a polynomial in u.", |r| {
            r.dummy_key = Some(|p, time, split| joined(split(p, (time - p[0].x) / (p[p.len() - 1].x - p[0].x))));
        }),
        correct("dummy-key", "by binary digits, to a millionth", |r| {
            r.dummy_key = Some(|controls, time, split| {
                let further =
                    |u: f64, digit: i32| Some(u + 0.5f64.powi(digit)).filter(|&u| blend(controls, u).x <= time);
                joined(split(controls, (1..=23).fold(0.0, |u, digit| further(u, digit).unwrap_or(u))))
            });
        }),
    ]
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

fn subdivision() -> Variants {
    vec![
        mistake("four-point", "the end points repeated", "Beyond an end, mirror its neighbour through it.", |r| {
            r.four_point = Some(|points| four_point(points, |end, _| end));
        }),
        correct("four-point", "as a nudge to each midpoint", |r| {
            r.four_point = Some(|points| four_point(points, |end, neighbour| end + (end - neighbour)));
        }),
        mistake("averaging-mask", "the mask reversed", "`mask[0]` weighs the earliest point.", |r| {
            r.averaging_mask =
                Some(|points, mask| solved::split_and_average(points, &mask.iter().rev().copied().collect::<Vec<_>>()));
        }),
        correct("averaging-mask", "without the list of midpoints", |r| {
            r.averaging_mask = Some(|p, mask| {
                let weighted =
                    |place: usize, j: usize| mask[j] / 2.0 * (p[(place + j) / 2] + p[(place + j).div_ceil(2)]);
                let places = 0..(2 * p.len()).saturating_sub(mask.len());
                let inner: Vec<Point> = places.map(|place| (0..mask.len()).map(|j| weighted(place, j)).sum()).collect();
                [&p[..1], &inner, &p[p.len() - 1..]].concat()
            });
        }),
    ]
}
