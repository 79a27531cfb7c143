use authoring::{Variant, variants};
use given::*;

use super::shared::{blend, shifted};
use crate::rules::curves::{b_spline, bezier, catmull_rom};

/// The fewest pieces to a cubic that the handout allows.
const COARSE: u32 = 24;

/// Rows are the coefficients of u³, u², u and 1.
type Basis = [[f64; 4]; 4];
const B_SPLINE: (Basis, f64) = ([[-1., 3., -3., 1.], [3., -6., 3., 0.], [-3., 0., 3., 0.], [1., 4., 1., 0.]], 6.0);
const CATMULL_ROM: (Basis, f64) = ([[-1., 3., -3., 1.], [2., -5., 4., -1.], [-1., 0., 1., 0.], [0., 2., 0., 0.]], 2.0);
const TAUT: (Basis, f64) = ([[-1., 1., -1., 1.], [2., -2., 1., -1.], [-1., 0., 1., 0.], [0., 1., 0., 0.]], 1.0);
const END_REVERSED: (Basis, f64) = ([[-1., 5., -3., -1.], [2., -7., 4., 1.], [-1., 0., 1., 0.], [0., 2., 0., 0.]], 2.0);
const HANDLES_TOO_LONG: (Basis, f64) =
    ([[-3., 1., -1., 3.], [6., -3., 0., -3.], [-3., 0., 3., 0.], [0., 2., 0., 0.]], 2.0);

const NO_WRAP: (&str, &str) =
    ("`wrap` ignored", "Wrapped, the curve must come back to its starting value at `length`.");
const NO_LINES: (&str, &str) =
    ("no lines to the end keys", "The cubics stop short of the first and last key. What joins them on?");
const FEW_KEYS: (&str, &str) =
    ("a constant when keys are few", "Two or three keys are too few for a cubic, but lines still join them.");
const MERGED: (&str, &str) =
    ("keys at one time merged", "Two keys at the same time are still two control points, and both shape the curve.");

const DOUBLED: (&str, &str) =
    ("the end keys repeated", "Other editors do that. Here a straight line joins each end key to the nearest cubic.");

const PHANTOM: (&str, &str) = (
    "made-up keys at the two ends of the animation",
    "Other editors do that. Here a straight line joins each end key to the nearest cubic.",
);

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "forward-only", forward_only:
        (
            "comparing with the point before",
            "The point before may itself have been dropped. Compare with the last one that you kept."
        ) => |p| (0..p.len()).filter(|&i| i == 0 || p[i].x > p[i - 1].x).map(|i| p[i]).collect();
        ("equal times kept", "A function has one value at each time.") =>
            |points| keep_if(points, |time, earlier| time >= earlier);
        ("against every earlier point") => |points| keep_if(points, |time, earlier| time > earlier);
        ("the latest time starting at 0", "The first point is always kept, even at a negative time.") => |points| {
            keep_if(points, |time, earlier| time > earlier).into_iter().filter(|point| point.x > 0.0).collect()
        };
        ("stopping at the first turn back", "The curve comes forward again. Skip the point, and go on.") =>
            |points| points.chunk_by(|a, b| a.x < b.x).next().unwrap_or_default().to_vec();
    };
    all.extend(variants! { "bezier", bezier:
        ("time running evenly along each cubic", "The time is a cubic in u too, with the same weights as the value.") =>
            |keys, length, wrap| {
                chain(keys, length, wrap, |p, u| Point::new(p[0].lerp(&p[3], u).x, blend(p, u).y))
            };
        ("left-over keys dropped", "One or two keys after the last cubic are joined by lines.") =>
            |keys, length, wrap| {
                bezier(if wrap { keys } else { &keys[..=(keys.len() - 1) / 3 * 3] }, length, wrap)
            };
        (
            "always wrapping by a line",
            "When the count is a multiple of 3, the first key of the next cycle completes one more cubic."
        ) => |keys, length, wrap| linear(&bezier(keys, length, false), length, wrap);
        ("no line across the wrap", "When no cubic closes the curve, a line must, at both ends of the animation.") =>
            |keys, length, wrap| bezier(keys, length, wrap && keys.len().is_multiple_of(3));
        (MERGED.0, MERGED.1) => |keys, length, wrap| bezier(&merged(keys), length, wrap);
        ("coarsely, by de Casteljau, with whole cycles repeated") =>
            |keys, length, wrap| chain(keys, length, wrap, blend);
        ("the two inner weights swapped", "Near u = 0, which of the inner keys should count for more?") =>
            |keys, length, wrap| chain(keys, length, wrap, |p, u| blend(&[p[0], p[2], p[1], p[3]], u));
        ("segments that share no key", "The last key of one cubic is the first of the next, so they are three apart.") =>
            |keys, length, wrap| {
                let points: Vec<_> = keys.chunks(4).flat_map(|four| bezier(four, length, false)).collect();
                if wrap { bezier(keys, length, true) } else { points }
            };
    });
    all.extend(variants! { "b-spline", b_spline:
        ("Catmull-Rom weights", "A B-spline does not pass through its keys. Check the basis.") => catmull_rom;
        (NO_LINES.0, NO_LINES.1) => |keys, length, wrap| without_lines(b_spline(keys, length, wrap));
        (FEW_KEYS.0, FEW_KEYS.1) => |keys, length, wrap| b_spline(first_if_few(keys, wrap), length, wrap);
        (NO_WRAP.0, NO_WRAP.1) => |keys, length, _| b_spline(keys, length, false);
        (MERGED.0, MERGED.1) => |keys, length, wrap| b_spline(&merged(keys), length, wrap);
        ("coarsely, by its matrix") => |keys, length, wrap| by_matrix(keys, length, wrap, B_SPLINE);
        (DOUBLED.0, DOUBLED.1) => |keys, length, wrap| b_spline(&padded(keys, wrap), length, wrap);
        (PHANTOM.0, PHANTOM.1) => |keys, length, wrap| b_spline(&with_phantoms(keys, length, wrap), length, wrap);
        ("the last window left out", "K keys make K − 3 segments. Look at where your loop ends.") =>
            |keys, length, wrap| without_last_window(b_spline, keys, length, wrap);
    });
    all.extend(variants! { "catmull-rom", catmull_rom:
        ("tangents twice too long", "A key's two neighbours are two units of u apart.") =>
            |keys, length, wrap| by_matrix(keys, length, wrap, TAUT);
        (NO_LINES.0, NO_LINES.1) => |keys, length, wrap| without_lines(catmull_rom(keys, length, wrap));
        (FEW_KEYS.0, FEW_KEYS.1) => |keys, length, wrap| catmull_rom(first_if_few(keys, wrap), length, wrap);
        (NO_WRAP.0, NO_WRAP.1) => |keys, length, _| catmull_rom(keys, length, false);
        ("coarsely, by its matrix, dropping points itself") => |keys, length, wrap| {
            let mut points = by_matrix(keys, length, wrap, CATMULL_ROM);
            points.dedup_by(|next, kept| next.x <= kept.x);
            points
        };
        (DOUBLED.0, DOUBLED.1) => |keys, length, wrap| catmull_rom(&padded(keys, wrap), length, wrap);
        (PHANTOM.0, PHANTOM.1) => |keys, length, wrap| catmull_rom(&with_phantoms(keys, length, wrap), length, wrap);
        ("tangents three times too long", "A Bézier control point is only a third of the derivative from its key.") =>
            |keys, length, wrap| by_matrix(keys, length, wrap, HANDLES_TOO_LONG);
        ("B-spline weights", "A Catmull-Rom curve passes through its keys. Check the basis.") => b_spline;
        ("the last window left out", "K keys make K − 3 segments. Look at where your loop ends.") =>
            |keys, length, wrap| without_last_window(catmull_rom, keys, length, wrap);
        ("the tangent at a segment's end reversed",
            "A Bézier cubic's third point lies before its end, not after it.") =>
            |keys, length, wrap| by_matrix(keys, length, wrap, END_REVERSED);
    });
    all
}

fn keep_if(points: &[Point], follows: fn(f64, f64) -> bool) -> Vec<Point> {
    let is_kept = |&index: &usize| points[..index].iter().all(|earlier| follows(points[index].x, earlier.x));
    (0..points.len()).filter(is_kept).map(|index| points[index]).collect()
}

fn merged(keys: &[Point]) -> Vec<Point> {
    keys.chunk_by(|a, b| a.x == b.x).map(|same| same[same.len() - 1]).collect()
}

fn parameters() -> impl Iterator<Item = f64> {
    (0..=COARSE).map(|piece| f64::from(piece) / f64::from(COARSE))
}

/// One cycle of a Bézier curve whose cubics come from `cubic`, repeated if it wraps.
fn chain(keys: &[Point], length: f64, wrap: bool, cubic: fn(&[Point], f64) -> Point) -> Vec<Point> {
    let closed = [keys, &shifted(&keys[..usize::from(wrap && keys.len().is_multiple_of(3))], length)].concat();
    let (mut rest, mut points) = (&closed[..], Vec::new());
    while rest.len() >= 4 {
        points.extend(parameters().map(|u| cubic(&rest[..4], u)));
        rest = &rest[3..];
    }
    points.extend(rest);
    if wrap { [-length, 0.0, length].map(|by| shifted(&points, by)).concat() } else { points }
}

fn by_matrix(keys: &[Point], length: f64, wrap: bool, (basis, divisor): (Basis, f64)) -> Vec<Point> {
    let cycles = if wrap { -3..=3 } else { 0..=0 };
    let keys: Vec<_> = cycles.flat_map(|cycle| shifted(keys, f64::from(cycle) * length)).collect();
    let cubic = |window: &[Point], u: f64| {
        let coefficient = |row: &[f64; 4]| row.iter().zip(window).map(|(&weight, key)| weight * key).sum::<Point>();
        basis.iter().fold(Point::zeros(), |sum, row| sum * u + coefficient(row)) / divisor
    };
    let curved: Vec<_> = keys.windows(4).flat_map(|window| parameters().map(move |u| cubic(window, u))).collect();
    if curved.is_empty() { keys } else { [&keys[..1], &curved, &keys[keys.len() - 1..]].concat() }
}

fn without_lines(points: Vec<Point>) -> Vec<Point> {
    if points.len() > 3 { points[1..points.len() - 1].to_vec() } else { points }
}

/// The curve that a loop gives if it stops one window early. Wrapped, that window lies beyond the animation.
fn without_last_window(
    curve: fn(&[Point], f64, bool) -> Vec<Point>,
    keys: &[Point],
    length: f64,
    wrap: bool,
) -> Vec<Point> {
    let mut points = curve(keys, length, wrap);
    if !wrap && keys.len() >= 4 {
        let end = points.len() - 1;
        points.drain(if keys.len() == 4 { 1 } else { end - SAMPLES }..end);
    }
    points
}

fn first_if_few(keys: &[Point], wrap: bool) -> &[Point] {
    if keys.len() < 4 && !wrap { &keys[..1] } else { keys }
}

/// The keys with each end key twice, unless they wrap.
fn padded(keys: &[Point], wrap: bool) -> Vec<Point> {
    let copies = usize::from(!wrap);
    [&vec![keys[0]; copies], keys, &vec![keys[keys.len() - 1]; copies]].concat()
}

/// The keys with their end values repeated at times 0 and `length`, unless they wrap.
fn with_phantoms(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    let mut all = padded(keys, wrap);
    if let ([first, .., last], false) = (&mut all[..], wrap) {
        (first.x, last.x) = (0.0, length);
    }
    all
}
