//! A slip in one special case leaves most of a rule's points.

use tests::attempts::Marks;

use crate::fairness::{failed, graded};

#[test]
fn a_frame_on_a_key_in_the_wrong_segment_costs_one_check_and_is_named() {
    let earlier = "key_frame < frame).max(1) - 1";
    let checks = graded("hw6", &[("keyframe.rs", "key_frame <= frame) - 1", earlier)]);
    assert_eq!(failed(&checks), ["keyframe-segment/on-keys"]);
    assert!(Marks(checks).is_named());
}

#[test]
fn a_bake_that_drops_touching_frames_and_a_ground_at_zero_keep_their_other_checks() {
    let checks = graded(
        "hw3",
        &[
            ("baking.rs", "old.end <= frame.start", "old.end < frame.start"),
            ("particles.rs", "< ground.height", "< 0.0"),
        ],
    );
    assert!(Marks::of(&checks, "bake").lost() <= 3.0, "{:?}", failed(&checks));
    assert!(!failed(&checks).contains(&"particle-step/flight"));
}

#[test]
fn assembly_that_misplaces_only_c_keeps_three_quarters() {
    let marks = Marks(graded("hw2", &[("system.rs", "c[i] = row.c", "c[offset] = row.c")]));
    assert!(marks.is_named() && marks.lost() <= 6.0, "{marks:?}");
}
