use authoring::{Variant, variants};
use given::*;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "bake", bake:
        ("always adding at the end", "The user can scrub back and simulate an earlier frame.") => Vec::push;
        (
            "replacing only an equal start",
            "A bake made at another frame rate overlaps the new frame without starting when it does."
        ) => |bake, frame| store(bake, frame, |old, new| old.start == new.start);
        ("removing frames that only touch", "A frame does not hold its own `end`.") =>
            |bake, frame| store(bake, frame, |old, new| old.start <= new.end && new.start <= old.end);
        ("by filtering and sorting") =>
            |bake, frame| store(bake, frame, |old, new| old.start.max(new.start) < old.end.min(new.end));
        ("a frame that belongs last is lost", "When no old frame comes after it, the new one goes at the end.") =>
            |bake, frame| {
                bake.retain(|old| old.end <= frame.start || frame.end <= old.start);
                if let Some(place) = bake.iter().position(|old| old.start >= frame.end) {
                    bake.insert(place, frame);
                }
            };
        ("removing, and then adding at the end", "Frames after the new one stay, so it may belong before them.") =>
            |bake, frame| {
                bake.retain(|old| old.end <= frame.start || frame.end <= old.start);
                bake.push(frame);
            };
        ("nothing removed", "Two frames must never hold the same time.") => |bake, frame| store(bake, frame, |_, _| false);
        ("removing only frames that start within the new one", "An old frame can begin earlier and run into it.") =>
            |bake, frame| store(bake, frame, |old, new| (new.start..new.end).contains(&old.start));
        ("removing only frames that lie wholly within the new one", "Sharing any time at all is enough.") =>
            |bake, frame| store(bake, frame, |old, new| new.start <= old.start && old.end <= new.end);
        ("every later frame removed", "Only the frames that share time with the new one go.") =>
            |bake, frame| store(bake, frame, |old, new| old.end > new.start);
    };
    all.extend(variants! { "look-up", look_up:
        ("comparing times for equality", "Playback can ask for any time within a frame.") =>
            |bake, time| bake.iter().position(|frame| (frame.start - time).abs() < 1e-9);
        ("a frame holding its own end", "Where two frames touch, the time belongs to the later.") =>
            |bake, time| bake.iter().position(|frame| (frame.start..=frame.end).contains(&time));
        ("ignoring where frames end", "In a gap, or after the last frame, nothing is baked.") =>
            |bake, time| bake.iter().rposition(|frame| frame.start <= time);
        ("by a scan") => |bake, time| bake.iter().position(|frame| (frame.start..frame.end).contains(&time));
        ("a frame that lacks its own start", "A frame holds its `start`.") =>
            |bake, time| bake.iter().position(|frame| frame.start < time && time < frame.end);
        ("ignoring where frames start", "In a gap, or before the first frame, nothing is baked.") =>
            |bake, time| bake.iter().position(|frame| time < frame.end);
    });
    all
}

/// Removes each old frame for which `clashes(old, new)`.
fn store(bake: &mut Vec<BakedFrame>, frame: BakedFrame, clashes: fn(&BakedFrame, &BakedFrame) -> bool) {
    bake.retain(|old| !clashes(old, &frame));
    bake.push(frame);
    bake.sort_by(|a, b| a.start.total_cmp(&b.start));
}
