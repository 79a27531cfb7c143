//! Wrong answers that resemble other mistakes are not taken for them.

use base::report::CheckResult;
use tests::attempts::Marks;

use crate::clues::assert_told;
use crate::fairness::graded;

#[track_caller]
fn assert_not_told(checks: &[CheckResult], rule: &str, phrase: &str) {
    let marks = Marks::of(checks, rule);
    let told = marks.explanations();
    assert!(marks.lost() > 0.0 && !told.concat().contains(phrase), "{rule}: {told:?}");
}

#[test]
fn a_match_in_one_special_case_gives_no_name() {
    let checks = graded(
        "hw2",
        &[
            ("bead.rs", "let c_dot = j.dot(", "let c_dot = j_dot.dot("),
            ("system.rs", "- j * inverse_masses", "+ j * inverse_masses"),
        ],
    );
    assert!(!Marks::of(&checks, "multiplier").is_named());
    assert_told(&checks, "multiplier", "`feedback.k_d`");
    assert_told(&checks, "right-side", "It goes wrong when there are applied forces");
}

#[test]
fn a_matrix_has_no_direction_and_an_input_that_repeats_another_need_not_be_read() {
    let checks = graded(
        "hw5",
        &[
            ("mass.rs", "squares.x + squares.y", "squares.x + squares.z"),
            ("motion.rs", "(body.inverse_inertia * (turn", "(body.inertia.try_inverse().unwrap() * (turn * turn"),
        ],
    );
    assert_told(&checks, "block-mass", "in row 2");
    let told = Marks(checks).explanations().concat();
    assert!(!told.contains("direction") && !told.contains("inverse_inertia"), "{told}");
}

#[test]
fn a_short_constant_and_a_wrong_coefficient_are_told_apart_from_their_inputs() {
    let checks = graded(
        "hw6",
        &[
            ("keyframe.rs", "degrees.to_radians()", "degrees * 3.145 / 180.0"),
            ("keyframe.rs", "+ start_tangent + end_tangent", "+ start_tangent - 2.0 * end_tangent"),
        ],
    );
    let told = Marks::of(&checks, "quaternion").explanations().concat();
    assert!(told.contains("digits") && !told.contains("is 1"), "{told}");
    assert_told(&checks, "catmull-rom", "`u` cubed");
}

#[test]
fn a_change_that_only_tips_a_test_is_not_taken_for_the_mistake() {
    let checks = graded(
        "stacks",
        &[
            ("warm_start.rs", "friction * pushed", "friction"),
            ("contacts.rs", "> limit * limit", "> limit"),
            ("contacts.rs", "velocity)).max(0.0)", "velocity)).abs()"),
        ],
    );
    assert_told(&checks, "warm-start", "once `friction` is different enough");
    assert_not_told(&checks, "friction-impulse", "squares");
    assert_not_told(&checks, "normal-impulse", "units");
}

#[test]
#[ignore = "slow"]
fn slow_a_quadratic_sweep_is_not_called_endless_and_a_normal_is_not_praised_for_its_length() {
    let checks = graded(
        "stacks",
        &[("broad_phase.rs", ".take_while(", ".filter("), ("narrow_phase.rs", ".dot(axis).abs()", ".dot(axis)")],
    );
    let timed_out = checks.iter().find(|check| check.id == "sweep-and-prune/few-tests").unwrap();
    assert!(timed_out.message.contains("too slow"), "{}", timed_out.message);
    assert_not_told(&checks, "sweep-and-prune", "stopping test");
    assert_told(&checks, "box-box", "when `a.axes` has the opposite sign");
    assert_not_told(&checks, "box-box", "the right length");
}

#[test]
fn an_input_that_cannot_occur_is_not_offered_and_swapped_masses_are_not_called_inverted() {
    let checks = graded(
        "solids",
        &[
            ("material.rs", "f2.cross(&d0)", "f2.cross(&d1)"),
            ("xpbd.rs", "[w0 * share * apart, -w1 ", "[w1 * share * apart, -w0 "),
        ],
    );
    assert_told(&checks, "differential", "only in column 1");
    assert_not_told(&checks, "differential", "right when");
    assert_told(&checks, "distance", "swaps the two");
    assert_not_told(&checks, "distance", "1 over");
}

#[test]
fn a_missing_clamp_is_not_blamed_on_an_input_that_only_switches_the_branch() {
    let checks = graded(
        "solids",
        &[
            ("xpbd.rs", ".dot(&surface.normal).max(0.0)", ".dot(&surface.normal)"),
            ("xpbd.rs", "friction * depth", "friction * depth.abs()"),
            ("extra_hash.rs", "(z - 1..=z + 1)", "(z - 1..z + 1)"),
            ("extra_corotated.rs", "column_mut(2)", "row_mut(2)"),
        ],
    );
    assert_told(&checks, "contact", "the test or the clamp for this case is missing");
    assert_not_told(&checks, "contact", "opposite sign");
    assert_told(&checks, "close-pairs", "miss some in cells that touch");
    assert_told(&checks, "polar", "a row or a column");
}

#[test]
fn a_name_is_true_of_every_slip_with_its_numbers_and_a_reversed_test_is_not_an_inverted_input() {
    let checks = graded(
        "hw0",
        &[
            ("hops.rs", "2.0 * height / gravity", "height / (2.0 * gravity)"),
            ("hops.rs", "height < lowest", "height > lowest"),
        ],
    );
    assert_told(&checks, "hang-time", "Known mistake: half of the time");
    assert_told(&checks, "next-hop", "a test lets too little through");
    assert_not_told(&checks, "next-hop", "1 over");
}

#[test]
fn a_branch_that_does_nothing_does_not_hide_a_neutral_input() {
    let checks = graded("hw5", &[("collision.rs", "state.momentum / body.mass", "state.momentum")]);
    assert_told(&checks, "impulse", "`body.mass` is 1");
    assert_not_told(&checks, "impulse", "along `point`");
}

#[test]
fn shapes_in_one_place_lengths_of_rotations_and_the_order_of_a_mesh_are_not_blamed() {
    let checks = graded(
        "hw3",
        &[
            ("extra_motion.rs", "share(on_b, along_a) * along_a - on_b", "on_a - on_b"),
            ("extra_motion.rs", "2.0 * (to - from).norm().atan2((to + from).norm())", "from.dot(&to)"),
            ("extra_shapes.rs", "+ opposite(twin)", "+ corner(twin)"),
        ],
    );
    assert_not_told(&checks, "solid-parts", "equals");
    assert_not_told(&checks, "slerp", "units");
    assert_not_told(&checks, "subdivision", "order");
}
