use authoring::{Variant, variants};
use given::*;

use crate::rules::{bunny, keyframe};

const LINEAR: &str = "linear blending";
const WHOLE_DIVISION: (&str, &str) = (
    "u found by whole-number division",
    "Dividing two usizes rounds down, so u is always 0. Convert each with `as f64` first.",
);

const STRICT: (&str, &str) =
    ("a key's own frame put in the segment before", "At a key's frame u is 0, not 1. Look at your `<` and `<=`.");
const FROM_ZERO: (&str, &str) = ("u measured from frame 0", "u counts the frames since the segment's first key.");

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "keyframe-segment", keyframe_segment:
        ("no wrap to frame 0", "The script loops. Which key follows the last, and which comes before the first?") =>
            |frame, key_frames, total| {
                let Segment { keys: [_, start, ..], u } = keyframe::segment(frame, key_frames, total);
                Segment {
                    keys: [start.saturating_sub(1), start, start + 1, start + 2]
                        .map(|key| key.min(key_frames.len() - 1)),
                    u,
                }
            };
        (
            "the loop closing a frame early",
            "Key 0 comes round again at `total`, one frame after the last that is shown."
        ) => |frame, key_frames, total| keyframe::segment(frame, key_frames, total - 1);
        (WHOLE_DIVISION.0, WHOLE_DIVISION.1) =>
            |frame, key_frames, total| Segment { u: 0.0, ..keyframe::segment(frame, key_frames, total) };
        ("by a scan, with signed indices") => |frame, key_frames, total| {
            let start = key_frames.iter().rposition(|&key| key <= frame).unwrap_or(0);
            let gap = key_frames.get(start + 1).unwrap_or(&total) - key_frames[start];
            let keys = [-1, 0, 1, 2]
                .map(|offset| (start as isize + offset).rem_euclid(key_frames.len() as isize) as usize);
            Segment { keys, u: frame as f64 / gap as f64 - key_frames[start] as f64 / gap as f64 }
        };
        (STRICT.0, STRICT.1) => |frame, key_frames, total| {
            let is_on_a_key = frame > 0 && key_frames.contains(&frame);
            let found = keyframe::segment(frame - usize::from(is_on_a_key), key_frames, total);
            if is_on_a_key { Segment { u: 1.0, ..found } } else { found }
        };
        ("the segment after the right one", "The first key past `frame` is the segment's end, not its start.") =>
            |frame, key_frames, total| {
                let found = keyframe::segment(frame, key_frames, total);
                Segment { keys: found.keys.map(|key| (key + 1) % key_frames.len()), ..found }
            };
        ("frames returned in place of indices", "`keys` holds places in `key_frames`.") => |frame, key_frames, total| {
            let found = keyframe::segment(frame, key_frames, total);
            Segment { keys: found.keys.map(|key| key_frames[key]), ..found }
        };
        ("u as a share of the whole animation", FROM_ZERO.1) =>
            |frame, key_frames, total| Segment { u: frame as f64 / total as f64, ..keyframe::segment(frame, key_frames, total) };
    };
    all.extend(variants! { "bunny-segment", bunny_segment:
        (
            "the wrong end keys: wrapping round",
            "This animation does not loop. What stands in for the missing neighbour at each end?"
        ) => |frame, key_frames| keyframe::segment(frame, key_frames, usize::MAX);
        ("the wrong end keys: mirroring", "It is the end keyframe itself that is repeated, not the one next to it.") =>
            |frame, key_frames| {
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
            };
        (WHOLE_DIVISION.0, WHOLE_DIVISION.1) =>
            |frame, key_frames| Segment { u: 0.0, ..bunny::segment(frame, key_frames) };
        ("by clamping signed indices") => |frame, key_frames| {
            let start = key_frames.windows(2).position(|pair| frame < pair[1]).unwrap_or(0);
            let keys = [-1, 0, 1, 2]
                .map(|offset| (start as isize + offset).clamp(0, key_frames.len() as isize - 1) as usize);
            Segment {
                keys,
                u: 1.0
                    - (key_frames[start + 1] - frame) as f64 / (key_frames[start + 1] - key_frames[start]) as f64,
            }
        };
        ("keyframes taken to be five frames apart", "Measure each segment in `key_frames`.") => |frame, key_frames| {
            let Segment { keys, .. } = bunny::segment(frame, key_frames);
            Segment { keys, u: (frame - key_frames[keys[1]]) as f64 / 5.0 }
        };
        (STRICT.0, STRICT.1) => |frame, key_frames| {
            let is_on_a_key = key_frames[1..].contains(&frame);
            let found = bunny::segment(frame - usize::from(is_on_a_key), key_frames);
            if is_on_a_key { Segment { u: 1.0, ..found } } else { found }
        };
        (FROM_ZERO.0, FROM_ZERO.1) => |frame, key_frames| {
            let Segment { keys, .. } = bunny::segment(frame, key_frames);
            Segment { keys, u: frame as f64 / (key_frames[keys[2]] - key_frames[keys[1]]) as f64 }
        };
        ("frames returned in place of indices", "`keys` holds places in `key_frames`.") => |frame, key_frames| {
            let found = bunny::segment(frame, key_frames);
            Segment { keys: found.keys.map(|key| key_frames[key]), ..found }
        };
        ("a key past the last", "The last index is one less than the length.") => |frame, key_frames| {
            let Segment { keys: [before, start, end, _], u } = bunny::segment(frame, key_frames);
            Segment { keys: [before, start, end, end + 1], u }
        };
    });
    all.extend(variants! { "catmull-rom", catmull_rom:
        ("tangents without the ½", "How many units of u lie between a key's two neighbours?") =>
            |v, u| cardinal(v, u, 1.0);
        (LINEAR, "Straight lines meet the keys but turn a corner at each. The outer two values set the tangents.") =>
            linear;
        ("the basis matrix without its ½", "At u = 0 the result must be values[1] itself. Yours is twice that.") =>
            |v, u| 2.0 * keyframe::catmull_rom(v, u);
        ("in the Hermite basis") => |v, u| cardinal(v, u, 0.5);
        ("each tangent from one neighbour", "The slope at a key comes from the keys on both sides of it.") =>
            |[before, start, end, after], u| keyframe::catmull_rom([end - 2.0 * (start - before), start, end, start + 2.0 * (after - end)], u);
    });
    all.extend(variants! { "bunny-blend", bunny_blend:
        (LINEAR, "All four keyframes shape the curve. Pass their values to `spline`.") =>
            |k, u, _| bunny::blend(k, u, &linear);
        ("with Catmull-Rom called directly") => |k, u, _| bunny::blend(k, u, &keyframe::catmull_rom);
        ("z left as it was", "A vertex has three coordinates, and the range `0..2` stops before the third.") =>
            |k, u, spline| {
                bunny::blend(k, u, spline).iter().zip(k[1]).map(|(new, old)| new.xy().push(old.z)).collect()
            };
        ("with four weights") => |keys, u, spline| {
            let weights = [0, 1, 2, 3].map(|key| spline(std::array::from_fn(|other| f64::from(other == key)), u));
            (0..keys[0].len())
                .map(|i| keys.iter().zip(weights).map(|(key, weight)| key[i] * weight).sum())
                .collect()
        };
    });
    all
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
