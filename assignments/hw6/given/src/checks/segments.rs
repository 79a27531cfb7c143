//! Finding the segment that holds a frame, in an animation that loops and in one that does not.

use grading::prelude::*;

use crate::{Rules, Segment};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![keyframe_segment(), bunny_segment()]
}

fn keyframe_segment() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The segment begins at the last key whose frame is not after `frame`.",
        "The keys form a ring. With n keys, the one after i is (i + 1) % n. For the one before, add n first: a usize cannot go below 0.",
        "The last segment ends at `total`, not at key_frames[0]. u is the frames since the segment's start over its length; convert both with `as f64`.",
    ];
    let wraps = check("wraps", 1, Animation::Looping, Frames::AtAnEnd, Part::Both);
    inner_checks(Task::required("keyframe-segment", HINTS), Animation::Looping, [2, 2, 1])
        .check(wraps.covers("in a segment that needs a key from across the end of the loop"))
}

fn bunny_segment() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "This is `keyframe-segment` without the loop. The frames need not start at 0, and need not be evenly spaced.",
        "Where a neighbour would lie before the first keyframe or after the last, use that first or last keyframe again.",
        "`i.saturating_sub(1)` stops at 0, and `(i + 2).min(last)` stops at the last index.",
    ];
    let ends = check("ends", 2, Animation::Once, Frames::AtAnEnd, Part::Both);
    inner_checks(Task::required("bunny-segment", HINTS), Animation::Once, [4, 3, 1])
        .check(ends.covers("in the first segment or the last"))
}

/// The keys, the fraction and a frame that is exactly a key's are marked apart, so that each slip costs one of them.
fn inner_checks(task: Task<Rules>, animation: Animation, [keys, fraction, on_keys]: [u32; 3]) -> Task<Rules> {
    let on_a_key = "when `frame` is exactly a key's frame. That frame belongs to the segment that begins there";
    task.check(check("inside", keys, animation, Frames::BetweenKeys, Part::Keys))
        .check(check("fraction", fraction, animation, Frames::BetweenKeys, Part::Fraction).covers("in `u`"))
        .check(check("on-keys", on_keys, animation, Frames::OnKeys, Part::Start).covers(on_a_key))
}

#[derive(Clone, Copy, PartialEq)]
enum Animation {
    Looping,
    Once,
}

/// The frames that a check tries. The first two kinds are in segments that have a real neighbour on each side.
#[derive(Clone, Copy, PartialEq)]
enum Frames {
    BetweenKeys,
    OnKeys,
    AtAnEnd,
}

/// The part of the result that a check looks at.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Keys,
    Fraction,
    /// The segment's first key, and the fraction.
    Start,
    Both,
}

#[derive(Serialize, Deserialize)]
struct Case {
    frame: usize,
    key_frames: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    total: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Found {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keys: Option<[usize; 4]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_key: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    u: Option<f64>,
}

fn check(name: &str, points: u32, animation: Animation, frames: Frames, part: Part) -> Check<Rules, Case, Found> {
    let probe = move |rules: &Rules, case: &Case| {
        let Segment { keys, u } = match case.total {
            Some(total) => rules.keyframe_segment(case.frame, &case.key_frames, total),
            None => rules.bunny_segment(case.frame, &case.key_frames),
        };
        Found {
            keys: matches!(part, Part::Keys | Part::Both).then_some(keys),
            first_key: (part == Part::Start).then_some(keys[1]),
            u: (part != Part::Keys).then_some(u),
        }
    };
    Check::new(name, points, move |random| cases(random, animation, frames), probe)
        .snapshot(Tolerance::FIVE_DIGITS)
        .drawn(draw)
}

fn cases(random: &mut Random, animation: Animation, frames: Frames) -> Vec<Case> {
    let loops = animation == Animation::Looping;
    let mut cases = Vec::new();
    for &segments in if frames == Frames::AtAnEnd { &[5, 3, 2, 1][..] } else { &[5, 7] } {
        // Neighbouring gaps always differ, so that assuming even spacing shows.
        let mut ends = vec![if loops { 0 } else { segments % 3 }];
        for segment in 0..segments {
            ends.push(ends[segment] + random.index(if segment.is_multiple_of(2) { 3..8 } else { 8..14 }));
        }
        let key_frames = &ends[..ends.len() - usize::from(loops)];
        for segment in 0..segments {
            let is_at_an_end = segment == 0 || segment + 2 >= key_frames.len();
            let between = [random.index(ends[segment] + 1..ends[segment + 1] - 1), ends[segment + 1] - 1];
            let chosen = match (frames, is_at_an_end) {
                (Frames::OnKeys, false) => vec![ends[segment]],
                (Frames::AtAnEnd, true) if segment == 0 => vec![between[0], between[1], ends[0]],
                (Frames::BetweenKeys, false) | (Frames::AtAnEnd, true) => between.into(),
                _ => Vec::new(),
            };
            let total = loops.then_some(ends[segments]);
            cases.extend(chosen.into_iter().map(|frame| Case { frame, key_frames: key_frames.into(), total }));
        }
    }
    cases
}

fn draw(case: &Case, found: &Found) -> Figure {
    let mut figure = Figure::graph("The keys on their time line, the frame, and what you find for it.", "frame", "");
    let on_line = |frame: usize| Vector2::new(frame as f64, 0.0);
    let end = case.total.unwrap_or(case.key_frames[case.key_frames.len() - 1]);
    figure.line(
        [on_line(case.key_frames[0]), on_line(end)],
        if case.total.is_some() { "total" } else { "" },
        Color::MUTED,
    );
    for (index, &frame) in case.key_frames.iter().enumerate() {
        figure.dot(on_line(frame), &format!("key {index}"), Color::ORANGE);
    }
    figure.arrow([case.frame as f64, -1.0], [0.0, 0.9], "", Color::INK);
    figure.text([case.frame as f64, -1.2], &format!("frame {}", case.frame), Color::INK);

    let chosen = found.keys.into_iter().flatten().enumerate().chain(found.first_key.map(|key| (1, key)));
    for (slot, key) in chosen {
        let frame = case.key_frames.get(key).copied().unwrap_or(end + 3);
        figure.dot([frame as f64, 2.6 - 0.5 * slot as f64], &format!("keys[{slot}] = {key}"), Color::SKY);
    }
    if let Some(u) = found.u {
        // The fraction is shown as the frame that it stands for, in the segment that truly holds `frame`.
        let start = case.key_frames.iter().copied().filter(|&key| key <= case.frame).max().unwrap_or(0);
        let next = case.key_frames.iter().copied().find(|&key| key > start).unwrap_or(end);
        figure.curve([[start as f64, 0.5], [next as f64, 0.5]], "", Color::MUTED);
        figure.dot(
            [start as f64 + u * (next - start) as f64, 0.5],
            &format!("u = {}", grading::number(u, 3)),
            Color::GREEN,
        );
    }
    figure
}
