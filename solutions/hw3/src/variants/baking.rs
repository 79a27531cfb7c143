use given::*;

use super::{Variants, correct, mistake};

/// Removes each old frame for which `clashes(old, new)`.
fn store(bake: &mut Vec<BakedFrame>, frame: BakedFrame, clashes: fn(&BakedFrame, &BakedFrame) -> bool) {
    bake.retain(|old| !clashes(old, &frame));
    bake.push(frame);
    bake.sort_by(|a, b| a.start.total_cmp(&b.start));
}

pub fn all() -> Variants {
    vec![
        mistake("bake", "always adding at the end", "The user can scrub back and simulate an earlier frame.", |r| {
            r.bake = Some(Vec::push);
        }),
        mistake(
            "bake",
            "replacing only an equal start",
            "A bake made at another frame rate overlaps the new frame without starting when it does.",
            |r| r.bake = Some(|bake, frame| store(bake, frame, |old, new| old.start == new.start)),
        ),
        mistake("bake", "removing frames that only touch", "A frame does not hold its own `end`.", |r| {
            r.bake = Some(|bake, frame| store(bake, frame, |old, new| old.start <= new.end && new.start <= old.end));
        }),
        correct("bake", "by filtering and sorting", |r| {
            r.bake = Some(|bake, frame| store(bake, frame, |old, new| old.start.max(new.start) < old.end.min(new.end)));
        }),
        mistake("look-up", "comparing times for equality", "Playback can ask for any time within a frame.", |r| {
            r.look_up = Some(|bake, time| bake.iter().position(|frame| (frame.start - time).abs() < 1e-9));
        }),
        mistake(
            "look-up",
            "a frame holding its own end",
            "Where two frames touch, the time belongs to the later.",
            |r| {
                r.look_up = Some(|bake, time| bake.iter().position(|frame| (frame.start..=frame.end).contains(&time)));
            },
        ),
        mistake("look-up", "ignoring where frames end", "In a gap, or after the last frame, nothing is baked.", |r| {
            r.look_up = Some(|bake, time| bake.iter().rposition(|frame| frame.start <= time));
        }),
        correct("look-up", "by a scan", |r| {
            r.look_up = Some(|bake, time| bake.iter().position(|frame| (frame.start..frame.end).contains(&time)));
        }),
    ]
}
