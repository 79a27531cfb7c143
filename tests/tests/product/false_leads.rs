//! Wrong answers that resemble other mistakes are not taken for them.

use tests::attempts::Marks;

use crate::clues::assert_told;
use crate::fairness::graded;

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
