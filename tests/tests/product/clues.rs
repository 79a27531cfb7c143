//! What a student is told about a mistake that is in no catalogue.

use base::report::CheckResult;
use tests::attempts::Marks;
use tests::class::TRUST;
use tests::test_dir::{TestDir, edited};

use crate::fairness::graded;

#[track_caller]
pub fn assert_told(checks: &[CheckResult], rule: &str, phrase: &str) {
    let told = Marks::of(checks, rule).explanations();
    assert!(told.iter().any(|sentence| sentence.contains(phrase)), "{rule}: {told:?}");
}

#[test]
fn factors_parts_and_ignored_inputs_are_worked_out() {
    let checks = graded(
        "hw1",
        &[
            ("gravity.rs", "-mass * g", "-mass * mass * g"),
            ("integrators.rs", "motion.position + dt * motion.velocity", "motion.position - dt * motion.velocity"),
            ("walls.rs", "surface.restitution * normal_speed * normal", "normal_speed * normal"),
            ("walls.rs", "normal: wall.normal", "normal: wall.normal.zyx()"),
        ],
    );
    assert_told(&checks, "gravity", "the expected one times `mass`");
    assert_told(&checks, "euler", "is the expected change with the opposite sign");
    assert_told(&checks, "euler", "You have `velocity` right");
    assert_told(&checks, "wall-response", "divided by (1 + `surface.restitution`)");
    assert_told(&checks, "wall-contact", "x is the expected z and z is the expected x");
}

#[test]
fn repairs_neutral_inputs_and_transposes_are_worked_out() {
    let checks = graded(
        "hw6",
        &[
            ("single_pendulum.rs", "dt * (spring + weight)", "dt * (spring * pendulum.mass + weight)"),
            ("double_pendulum.rs", "dt * momentum / mass", "dt * momentum / pendulum.upper.mass"),
            (
                "keyframe.rs",
                "Matrix4::new_translation(&translation) * turn * Matrix4::new_nonuniform_scaling(&scale)",
                "(Matrix4::new_translation(&translation) * turn * Matrix4::new_nonuniform_scaling(&scale)).transpose()",
            ),
        ],
    );
    assert_told(&checks, "single-pendulum", "first divides `pendulum.stiffness` by `pendulum.mass`");
    assert_told(&checks, "double-pendulum", "right when `pendulum.upper.mass` equals `pendulum.lower.mass`");
    assert_told(&checks, "model-matrix", "the transpose");
    assert!(Marks::of(&checks, "model-matrix").0[0].message.contains("is wrong at each *"));
}

#[test]
fn slips_in_a_loop_over_a_list_are_worked_out() {
    let checks = graded(
        "solids",
        &[
            ("element.rs", ".zip(volumes)", ".zip(&volumes[..volumes.len() - 1])"),
            ("implicit.rs", "inertia += ", "inertia = "),
            ("implicit.rs", "step.masses[i] / ", "step.masses[0] / "),
        ],
    );
    assert_told(&checks, "masses", "leaves out the last entry of `tetrahedra` and `volumes`");
    assert_told(&checks, "objective", "Only the last entry of");
    assert_told(&checks, "gradient", "alone, but not for several");
}

#[test]
fn slips_of_an_index_and_in_a_known_term_are_worked_out() {
    let checks = graded(
        "solids",
        &[
            ("element.rs", "* stress * ", "* stress.transpose() * "),
            ("material.rs", "/ 2.0 - swelling)", "/ 2.0 - swelling / 2.0)"),
            ("extra_corotated.rs", "2.0 * material.mu * (f - r)", "material.mu * (f - r)"),
        ],
    );
    assert_told(&checks, "forces", "transposes `stress_rows`");
    assert_told(&checks, "energy", "that of a known mistake times 1/2");
    assert_told(&checks, "corotated-stress", "in proportion to `strained.material.mu`");
}

#[test]
fn a_stencil_shows_its_own_weights_and_a_branch_is_named_by_its_variant() {
    let checks = graded(
        "fluids",
        &[
            ("forces.rs", "component[(i - 1, j)]", "component[(i + 1, j)]"),
            ("pressure.rs", "through(neighbours.right, u[(i + 1, j)])", "u[(i + 1, j)]"),
            ("advection.rs", "- field.stagger.offset()", "+ field.stagger.offset()"),
            ("transfers.rs", "momentum[(i, j)] += ", "momentum[(i, j)] = "),
        ],
    );
    assert_told(&checks, "viscosity", "0.2 at (i + 1, j)");
    assert_told(&checks, "divergence", "only when `neighbours.right` is `Solid`");
    assert_told(&checks, "sample", "moves `point` back by a cell");
    assert_told(&checks, "to-grid", "changes with the order of `particles`");
}

#[test]
fn two_known_mistakes_are_both_named() {
    let checks = graded(
        "hw5",
        &[
            ("motion.rs", "load.torque - omega.cross(&(inertia * omega))", "load.torque"),
            ("motion.rs", " + Quaternion::from_imag(omega) * q_dot", ""),
        ],
    );
    assert_told(&checks, "acceleration", "the gyroscopic term left out, and half of the product rule left out");
}

#[test]
fn a_name_is_not_pinned_on_another_failure_nor_given_on_half_the_evidence() {
    let checks = graded(
        "hw4",
        &[
            ("steering.rs", "(view.angle / 2.0).cos()", "view.angle.min(PI).cos()"),
            (
                "steering.rs",
                "differences / neighbours.len().max(1) as f64",
                "if neighbours.is_empty() { boid.position } else { differences }",
            ),
        ],
    );
    assert_eq!(Marks::of(&checks, "sees").explanations(), ["Known mistake: the whole angle as the limit."]);
    let names: Vec<_> = Marks::of(&checks, "matching").0.into_iter().map(|check| check.mistake).collect();
    assert_eq!(names, [Some("a sum, not a mean".into()), None]);
}

#[test]
fn experiments_print_nothing_and_their_clues_reach_the_terminal() {
    let dir = TestDir::default();
    let noisy = edited(
        dir.solution("hw1"),
        "gravity.rs",
        "Vector3::new(0.0, -mass * g",
        "dbg!(mass); Vector3::new(0.0, -mass - g",
    );
    dir.put("rules", &noisy);
    let ran = dir.run("grade hw1 --rules rules").exits(1).says("Clue: Check the units");
    // One line is for the case that is worked by hand, and six are for the random ones.
    assert_eq!(ran.err.matches("mass = ").count(), 7);
}

#[test]
fn the_reports_of_a_class_hold_the_clues_and_the_notes() {
    let dir = TestDir::default();
    let sources =
        edited(dir.solution("hw6"), "single_pendulum.rs", "spring + weight", "spring * pendulum.mass + weight");
    let by_hand = "Quaternion::from_parts(half_angle.cos(), half_angle.sin() * axis.normalize())";
    let shortcut = "*UnitQuaternion::from_axis_angle(&nalgebra::Unit::new_normalize(axis), 2.0 * half_angle)";
    dir.put("ada", &edited(sources, "keyframe.rs", by_hand, shortcut));
    dir.run(&format!("grade hw6 ada --out marks {TRUST}")).exits(0);
    let [report, marking] = ["report", "marking"].map(|page| dir.read(&format!("marks/students/ada/{page}.html")));
    assert!(report.contains("by <code>pendulum.mass</code>"), "{report}");
    assert!([report, marking].iter().all(|page| page.contains("<code>from_axis_angle</code>")));
}

#[test]
fn a_reversed_test_and_a_result_that_a_clamp_throws_away_are_told() {
    let checks = graded(
        "stacks",
        &[
            ("contacts.rs", "-response.restitution * velocity", "response.restitution * velocity"),
            ("bodies.rs", "to_world * Matrix3::from_diagonal", "Matrix3::from_diagonal"),
            ("narrow_phase.rs", "to_world.transpose() * (", "to_world * ("),
            ("broad_phase.rs", "later.low <= interval.high", "later.high <= interval.high"),
        ],
    );
    assert_told(&checks, "target-velocity", "a test or a clamp throws it away");
    assert_told(&checks, "inverse-inertia", "is not symmetric");
    assert_told(&checks, "sphere-box", "your `gap` is that of a known mistake");
    assert_told(&checks, "sweep-and-prune", "the later interval reaches beyond the earlier");

    let checks = graded("hw1", &[("walls.rs", "depth > 0.0", "depth < 0.0")]);
    assert_told(&checks, "wall-contact", "acts in others where it should not");
}

#[test]
fn a_blend_is_shown_its_own_weights_and_a_curve_where_it_first_goes_wrong() {
    let checks = graded(
        "hw3",
        &[
            ("extra_curves.rs", "- p[0] - p[3]", "+ p[0] + p[3]"),
            ("extra_curves.rs", "(degree..controls.len() - 1)", "(degree..controls.len() - 1 - degree)"),
            ("extra_shapes.rs", "3.0 * t * (1.0 - t)", "t * (1.0 - t)"),
            ("extra_cloth.rs", "(2, 0, Bend)", "(2, 0, Structural)"),
            ("curves.rs", "windows(4).step_by(3)", "windows(4)"),
            ("curves.rs", "(p[3] - p[1]) / 6.0", "(p[3] - p[2]) / 6.0"),
        ],
    );
    assert_told(&checks, "four-point", "`points[2]` by 0.0625, which makes 1.25 in all");
    assert_told(&checks, "patch", "add up to 0.5, not 1");
    assert_told(&checks, "smooth-joints", "just as it was in `controls`");
    assert_told(&checks, "cloth-springs", "`structural` has every expected entry, and others");
    assert_told(&checks, "bezier", "Your cubic through four keys is right");
    assert_told(&checks, "catmull-rom", "the sign and the factor in any tangent");
}

#[test]
fn a_solver_is_told_its_first_wrong_step_and_a_transfer_its_wrong_total() {
    let checks = graded(
        "fluids",
        &[
            ("extra_solver.rs", "remainder.norm_squared() / squared", "squared / remainder.norm_squared()"),
            ("transfers.rs", "(left + 1, s)", "(left + 1, t)"),
            ("advection.rs", "departures[(i, j)]))", "departures[(j, i)]))"),
        ],
    );
    assert_told(&checks, "conjugate-gradients", "Your first step is right, and the second is not");
    assert_told(&checks, "to-grid", "has the wrong total");
    assert_told(&checks, "advect", "the order of the two indices");
}

#[test]
fn a_direction_that_is_taken_for_granted_is_told() {
    let checks = graded("hw4", &[("flight.rs", "acceleration.dot(&level_right)", "acceleration.x")]);
    assert_told(&checks, "roll", "right only in case 1, where there is just one component in `velocity`");

    let diagonal = "nalgebra::Matrix2::from_diagonal(&yielding.diagonal()).try_inverse()";
    let checks = graded("stacks", &[("joints.rs", "yielding.try_inverse()", diagonal)]);
    assert_told(&checks, "hinge", "nothing off the diagonal of `a.inverse_inertia`");
}

#[test]
fn a_lost_plus_sign_is_named_and_a_grid_goes_by_its_own_name() {
    let checks = graded("stacks", &[("bodies.rs", "b.velocity += b.inverse_mass", "b.velocity = b.inverse_mass")]);
    assert_told(&checks, "apply-impulse", "minus its old value, as if `=` stood in place of `+=`");
    let checks = graded("fluids", &[("pressure.rs", "(along_x + along_y)", "(along_x + 0.7 * along_y)")]);
    assert_told(&checks, "divergence", "`v`");
}
