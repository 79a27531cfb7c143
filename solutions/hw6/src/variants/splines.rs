use authoring::Variant;
use given::*;

use crate::rules::{bunny, keyframe};

const LINEAR: &str = "linear blending";
const WHOLE_DIVISION: (&str, &str) = (
    "u found by whole-number division",
    "Dividing two usizes rounds down, so u is always 0. Convert each with `as f64` first.",
);

pub fn all() -> Vec<Variant<Rules>> {
    [segments(), catmull_rom(), bunny_blend()].into_iter().flatten().collect()
}

fn segments() -> Vec<Variant<Rules>> {
    let looping = |name, nudge, install| Variant::<Rules>::mistake("keyframe-segment", name, nudge, install);
    let open = |name, nudge, install| Variant::<Rules>::mistake("bunny-segment", name, nudge, install);
    vec![
        looping(
            "no wrap to frame 0",
            "The script loops. Which key follows the last, and which comes before the first?",
            |r| {
                r.keyframe_segment = Some(|frame, key_frames, total| {
                    let Segment { keys: [_, start, ..], u } = keyframe::segment(frame, key_frames, total);
                    Segment {
                        keys: [start.saturating_sub(1), start, start + 1, start + 2]
                            .map(|key| key.min(key_frames.len() - 1)),
                        u,
                    }
                });
            },
        ),
        looping(
            "the loop closing a frame early",
            "Key 0 comes round again at `total`, one frame after the last that is shown.",
            |r| {
                r.keyframe_segment = Some(|frame, key_frames, total| keyframe::segment(frame, key_frames, total - 1));
            },
        ),
        looping(WHOLE_DIVISION.0, WHOLE_DIVISION.1, |r| {
            r.keyframe_segment =
                Some(|frame, key_frames, total| Segment { u: 0.0, ..keyframe::segment(frame, key_frames, total) });
        }),
        Variant::correct("keyframe-segment", "by a scan, with signed indices", |r| {
            r.keyframe_segment = Some(|frame, key_frames, total| {
                let start = key_frames.iter().rposition(|&key| key <= frame).unwrap_or(0);
                let gap = key_frames.get(start + 1).unwrap_or(&total) - key_frames[start];
                let keys = [-1, 0, 1, 2]
                    .map(|offset| (start as isize + offset).rem_euclid(key_frames.len() as isize) as usize);
                Segment { keys, u: frame as f64 / gap as f64 - key_frames[start] as f64 / gap as f64 }
            });
        }),
        open(
            "the wrong end keys: wrapping round",
            "This animation does not loop. What stands in for the missing neighbour at each end?",
            |r| {
                r.bunny_segment = Some(|frame, key_frames| keyframe::segment(frame, key_frames, usize::MAX));
            },
        ),
        open(
            "the wrong end keys: mirroring",
            "It is the end keyframe itself that is repeated, not the one next to it.",
            |r| {
                r.bunny_segment = Some(|frame, key_frames| {
                    let Segment { keys: [before, start, end, after], u } = bunny::segment(frame, key_frames);
                    Segment {
                        keys: [
                            if before == start { end } else { before },
                            start,
                            end,
                            if after == end { start } else { after },
                        ],
                        u,
                    }
                });
            },
        ),
        open(WHOLE_DIVISION.0, WHOLE_DIVISION.1, |r| {
            r.bunny_segment = Some(|frame, key_frames| Segment { u: 0.0, ..bunny::segment(frame, key_frames) })
        }),
        Variant::correct("bunny-segment", "by clamping signed indices", |r| {
            r.bunny_segment = Some(|frame, key_frames| {
                let start = key_frames.windows(2).position(|pair| frame < pair[1]).unwrap_or(0);
                let keys = [-1, 0, 1, 2]
                    .map(|offset| (start as isize + offset).clamp(0, key_frames.len() as isize - 1) as usize);
                Segment {
                    keys,
                    u: 1.0
                        - (key_frames[start + 1] - frame) as f64 / (key_frames[start + 1] - key_frames[start]) as f64,
                }
            });
        }),
    ]
}

/// The cubic from `values[1]` to `values[2]` whose tangents are `tension` times the chords across them.
fn cardinal([before, start, end, after]: [f64; 4], u: f64, tension: f64) -> f64 {
    let v = 1.0 - u;
    start * v * v * (1.0 + 2.0 * u)
        + end * u * u * (1.0 + 2.0 * v)
        + tension * u * v * ((end - before) * v - (after - start) * u)
}

fn linear([_, start, end, _]: [f64; 4], u: f64) -> f64 {
    start + u * (end - start)
}

fn catmull_rom() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("catmull-rom", name, nudge, install);
    vec![
        mistake("tangents without the ½", "How many units of u lie between a key's two neighbours?", |r| {
            r.catmull_rom = Some(|v, u| cardinal(v, u, 1.0))
        }),
        mistake(
            LINEAR,
            "Straight lines meet the keys but turn a corner at each. The outer two values set the tangents.",
            |r| r.catmull_rom = Some(linear),
        ),
        mistake(
            "the basis matrix without its ½",
            "At u = 0 the result must be values[1] itself. Yours is twice that.",
            |r| {
                r.catmull_rom = Some(|v, u| 2.0 * keyframe::catmull_rom(v, u));
            },
        ),
        Variant::correct("catmull-rom", "in the Hermite basis", |r| r.catmull_rom = Some(|v, u| cardinal(v, u, 0.5))),
    ]
}

fn bunny_blend() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("bunny-blend", name, nudge, install);
    vec![
        mistake(LINEAR, "All four keyframes shape the curve. Pass their values to `spline`.", |r| {
            r.bunny_blend = Some(|k, u, _| bunny::blend(k, u, &linear))
        }),
        mistake(
            "calling Catmull-Rom directly",
            "Use the `spline` that you are given: the check passes another, so that a mistake is charged only once.",
            |r| {
                r.bunny_blend = Some(|k, u, _| bunny::blend(k, u, &keyframe::catmull_rom));
            },
        ),
        mistake(
            "z left as it was",
            "A vertex has three coordinates, and the range `0..2` stops before the third.",
            |r| {
                r.bunny_blend = Some(|k, u, spline| {
                    bunny::blend(k, u, spline).iter().zip(k[1]).map(|(new, old)| new.xy().push(old.z)).collect()
                });
            },
        ),
        Variant::correct("bunny-blend", "with four weights", |r| {
            r.bunny_blend = Some(|keys, u, spline| {
                let weights = [0, 1, 2, 3].map(|key| spline(std::array::from_fn(|other| f64::from(other == key)), u));
                (0..keys[0].len())
                    .map(|i| keys.iter().zip(weights).map(|(key, weight)| key[i] * weight).sum())
                    .collect()
            });
        }),
    ]
}
