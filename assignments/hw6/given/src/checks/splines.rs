//! Finding a frame's segment, and the Catmull-Rom cubic on it.

use authoring::Align;
use grading::prelude::*;

use crate::{Rules, Segment};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![segment(), catmull_rom()]
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub frame: usize,
    pub key_frames: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Looping {
    #[serde(flatten)]
    at: Frame,
    total: usize,
}

/// `count` frame numbers from `first`. Neighbouring gaps always differ, so assuming even spacing shows.
pub fn uneven_frames(random: &mut Random, first: usize, count: usize) -> Vec<usize> {
    let mut frames = vec![first];
    for index in 0..count - 1 {
        frames.push(frames[index] + random.index(if index.is_multiple_of(2) { 3..8 } else { 8..14 }));
    }
    frames
}

/// For each of the `segments`: its first frame, one inside it, and its last.
pub fn frames_within(random: &mut Random, ends: &[usize], segments: impl Iterator<Item = usize>) -> Vec<usize> {
    segments.flat_map(|key| [ends[key], random.index(ends[key] + 1..ends[key + 1]), ends[key + 1] - 1]).collect()
}

fn segment() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The segment begins at the last key whose frame is not after `frame`.",
        "The keys form a ring. With n keys, the one after i is (i + 1) % n. For the one before, add n first: a usize cannot go below 0.",
        "The last segment ends at `total`, not at key_frames[0]. u is the frames since the segment's start over its length; convert both with `as f64`.",
    ];
    let check = |name, points, counts: &'static [usize], wraps: bool| {
        let inputs = move |random: &mut Random| {
            let mut cases = Vec::new();
            for &count in counts {
                let ends = uneven_frames(random, 0, count + 1);
                let segments = (0..count).filter(|key| wraps == (*key == 0 || key + 2 >= count));
                let case =
                    |frame| Looping { at: Frame { frame, key_frames: ends[..count].to_vec() }, total: ends[count] };
                cases.extend(frames_within(random, &ends, segments).into_iter().map(case));
            }
            cases
        };
        let probe =
            |rules: &Rules, case: &Looping| rules.keyframe_segment(case.at.frame, &case.at.key_frames, case.total);
        Check::new(name, points, inputs, probe)
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|_| segment_camera(), |case, segment, canvas| draw_segment(&case.at, case.total, segment, canvas))
    };
    Task::required("keyframe-segment", HINTS).check(check("inside", 5, &[5, 7], false)).check(
        check("wraps", 1, &[5, 3, 2, 1], true)
            .covers("in the segments that need a key from across the end of the loop"),
    )
}

pub fn segment_camera() -> Camera {
    Camera::flat([0.5, 0.25], 1.3)
}

/// Draws the keys on a time line, with the four chosen ones joined to their places in the segment above it.
pub fn draw_segment(at: &Frame, end: usize, segment: &Segment, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let place = |frame: usize| Vector3::new(frame as f64 / end as f64, 0.0, 0.0);
    canvas.line(place(0), place(end), Color::MUTED, 2.0);
    for (index, &frame) in at.key_frames.iter().enumerate() {
        canvas.dot(place(frame), 10.0, Color::ORANGE);
        canvas.label(place(frame), format!("key {index}"), Color::ORANGE, Align::Below);
    }
    canvas.arrow(place(at.frame) - Vector3::y() * 0.15, [0.0, 0.09], Color::INK);
    canvas.label(place(at.frame) - Vector3::y() * 0.15, format!("frame {}", at.frame), Color::INK, Align::Below);
    let slot = |position: f64| Vector3::new(0.05 + 0.3 * position, 0.5, 0.0);
    let mut points = vec![slot(1.0 + segment.u)];
    canvas.line(slot(1.0), slot(2.0), Color::MUTED, 2.0);
    canvas.dot(points[0], 14.0, Color::GREEN);
    canvas.label(points[0], "u", Color::GREEN, Align::Below);
    for (index, &key) in segment.keys.iter().enumerate() {
        points.push(place(at.key_frames.get(key).copied().unwrap_or(end)));
        canvas.line(slot(index as f64), points[index + 1], Color::SKY, 2.0);
        canvas.label(slot(index as f64), format!("keys[{index}]"), Color::SKY, Align::Above);
    }
    points
}

#[derive(Serialize, Deserialize)]
struct Sample {
    values: [f64; 4],
    u: f64,
}

#[derive(Serialize, Deserialize)]
struct TwoSegments {
    values: [f64; 5],
}

/// Samples that lead away from the middle key, in the segment on each side of it.
#[derive(Serialize, Deserialize)]
struct Joint {
    before: [f64; 4],
    after: [f64; 4],
}

fn catmull_rom() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The curve is the one cubic in u with the right value and the right slope at both ends: four conditions, four coefficients.",
        "The slope at a key is that of the chord between its two neighbours. They are two units of u apart.",
        "Write a + b·u + c·u² + d·u³. u = 0 gives a and b at once; the value and slope at u = 1 give two linear equations for c and d.",
    ];
    const SPACING: f64 = 0.125;
    // Keys that zigzag, so that no wrong curve comes close by chance.
    fn values<const N: usize>(random: &mut Random) -> [f64; N] {
        std::array::from_fn(|index| random.range(0.4..1.2) * if index % 3 == 0 { -1.0 } else { 1.0 })
    }
    let samples = |at: fn(&mut Random) -> Vec<f64>| {
        move |random: &mut Random| {
            let curves = several(3, values)(random);
            curves.into_iter().flat_map(|values| at(random).into_iter().map(move |u| Sample { values, u })).collect()
        }
    };
    let sample = |rules: &Rules, case: &Sample| rules.catmull_rom(case.values, case.u);
    let joint = |rules: &Rules, &TwoSegments { values: [a, b, c, d, e] }: &TwoSegments| Joint {
        before: [0.0, 1.0, 2.0, 3.0].map(|steps| rules.catmull_rom([a, b, c, d], 1.0 - steps * SPACING)),
        after: [0.0, 1.0, 2.0, 3.0].map(|steps| rules.catmull_rom([b, c, d, e], steps * SPACING)),
    };
    let between = |random: &mut Random| (0..6).map(|part| (f64::from(part) + random.range(0.2..0.8)) / 6.0).collect();
    Task::required("catmull-rom", HINTS)
        .check(
            Check::new("values", 5, samples(between), sample)
                .example(Sample { values: [0.0, 2.0, 8.0, 6.0], u: 0.5 })
                .snapshot(Tolerance::FIVE_DIGITS)
                .shown(curve_camera, draw_sample),
        )
        .check(
            Check::new("interpolates", 1, samples(|_| vec![0.0, 1.0]), sample)
                .example(Sample { values: [0.0, 2.0, 8.0, 6.0], u: 0.0 })
                .law(|case, rows, verdict| {
                    laws::interpolates(
                        verdict,
                        format_args!("at u = {}", case.u),
                        rows,
                        &[case.values[1 + case.u as usize]],
                    )
                })
                .shown(curve_camera, draw_sample),
        )
        .check(
            Check::new("smooth", 2, several(4, |random| TwoSegments { values: values(random) }), joint)
                .example(TwoSegments { values: [0.0, 2.0, 8.0, 6.0, 0.0] })
                .law(|case, rows, verdict| {
                    laws::interpolates(verdict, "at the joint", &rows[0].after[..1], &[case.values[2]]);
                    laws::continuous(verdict, rows[0].before, rows[0].after, SPACING, true);
                })
                .shown(curve_camera, |case, joint, canvas| {
                    draw_keys(&case.values, canvas);
                    let side = |sign: f64, values: [f64; 4]| {
                        (0..4).map(move |step| Vector3::new(1.0 + sign * step as f64 * SPACING, values[step], 0.0))
                    };
                    let points: Vec<_> = side(-1.0, joint.before).rev().chain(side(1.0, joint.after)).collect();
                    canvas.polyline(points.iter().copied(), Color::SKY, 3.0);
                    points
                }),
        )
}

fn curve_camera<I>(_: &I) -> Camera {
    Camera::flat([0.9, 0.0], 4.6)
}

/// The horizontal axis is u.
fn draw_keys(values: &[f64], canvas: &mut Canvas) {
    let keys = values.iter().enumerate().map(|(index, &value)| [index as f64 - 1.0, value]);
    canvas.polyline(keys.clone(), Color::MUTED, 1.0);
    keys.for_each(|key| canvas.dot(key, 10.0, Color::ORANGE));
}

fn draw_sample(case: &Sample, value: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    draw_keys(&case.values, canvas);
    canvas.dot([case.u, *value], 14.0, Color::SKY);
    vec![Vector3::new(case.u, *value, 0.0)]
}
