//! Right physics gets full marks, and a slip costs what it breaks, once.

use base::report::CheckResult;
use tests::attempts::{self, Marks};
use tests::test_dir::{TestDir, edited};
use xtask::compile::Sources;

/// Grades the solution with each `(file, from, to)` replaced.
pub fn graded(homework: &str, edits: &[(&str, &str, &str)]) -> Vec<CheckResult> {
    let dir = TestDir::default();
    let mut sources = dir.solution(homework);
    for (file, from, to) in edits {
        sources = edited(sources, file, from, to);
    }
    attempts::grade(&dir.kit, homework, sources).unwrap()
}

pub fn failed(checks: &[CheckResult]) -> Vec<&str> {
    checks.iter().filter(|check| check.score < check.max_score).map(|check| check.id.as_str()).collect()
}

#[test]
fn f32_a_guard_and_a_typed_constant_get_full_marks_and_a_note() {
    let checks = graded(
        "hw6",
        &[
            (
                "single_pendulum.rs",
                "Bob { position, momentum }",
                "let f = |x: f64| x as f32 as f64; Bob { position: position.map(f), momentum: momentum.map(f) }",
            ),
            ("double_pendulum.rs", "span.normalize()", "span / (span.norm() + 1e-6)"),
            ("keyframe.rs", "degrees.to_radians()", "degrees * 3.1416 / 180.0"),
        ],
    );
    assert_eq!(failed(&checks), [""; 0]);
    let noted: Vec<_> = checks.iter().filter(|check| !check.notes.is_empty()).map(|check| &check.rule).collect();
    assert_eq!(noted, ["single-pendulum", "double-pendulum", "quaternion"]);
}

#[test]
fn a_library_call_that_skips_the_lesson_is_noted_and_ones_own_spline_is_accepted() {
    let checks = graded(
        "hw6",
        &[
            (
                "keyframe.rs",
                "Quaternion::from_parts(half_angle.cos(), half_angle.sin() * axis.normalize())",
                "*UnitQuaternion::from_axis_angle(&nalgebra::Unit::new_normalize(axis), 2.0 * half_angle)",
            ),
            ("bunny.rs", "spline(keys.map", "super::keyframe::catmull_rom(keys.map"),
        ],
    );
    assert_eq!(failed(&checks), [""; 0]);
    let notes: Vec<_> = checks.iter().flat_map(|check| &check.notes).collect();
    assert!(notes.len() == 1 && notes[0].contains("`from_axis_angle`"), "{notes:?}");
}

#[test]
fn another_books_circle_costs_eleven_points_and_is_named() {
    let checks = graded(
        "hw2",
        &[
            (
                "bead.rs",
                "bead.position.x.powi(2) + bead.position.y.powi(2) - radius.powi(2)",
                "0.5 * (bead.position.norm_squared() - radius * radius)",
            ),
            ("bead.rs", "Vector3::new(2.0 * bead.position.x, 2.0 * bead.position.y, 0.0)", "bead.position"),
            ("bead.rs", "Vector3::new(2.0 * bead.velocity.x, 2.0 * bead.velocity.y, 0.0)", "bead.velocity"),
            ("bead.rs", "j.norm_squared()", "(j.norm_squared() + 1e-6)"),
        ],
    );
    assert_eq!(Marks(checks.clone()).explanations(), ["Known mistake: the convention C = ½(|q|² − r²)."]);
    assert_eq!(Marks(checks).lost(), 11.0);
}

#[test]
fn mirrored_end_keys_cost_a_quarter_and_a_vertical_drop_one_point() {
    let mirrored = "let mut controls: Vec<Point> = (-copies..count + copies).map(key).collect();
        if !wrap && count > 1 { controls.insert(0, 2.0 * keys[0] - keys[1]); controls.push(2.0 * keys[keys.len() - 1] - keys[keys.len() - 2]); }";
    let checks = graded(
        "hw3",
        &[
            ("curves.rs", "let controls: Vec<Point> = (-copies..count + copies).map(key).collect();", mirrored),
            (
                "particles.rs",
                "sliding.cap_magnitude(ground.friction * rebound)",
                "sliding.normalize() * sliding.norm().min(ground.friction * rebound)",
            ),
        ],
    );
    assert_eq!(failed(&checks), ["b-spline/ends", "b-spline/few-keys", "particle-step/straight-down"]);
    assert!(Marks::of(&checks, "b-spline").explanations()[0].contains("before the first cubic or after the last"));
}

#[test]
fn newmark_that_stops_early_keeps_three_quarters() {
    let iteration = "let mut last = first.clone();
        for _ in 0..50 { let change = residual(&last); last -= &change; if change.amax() < 0.1 { break; } }
        return end_for(&last); //";
    let marks = Marks::of(&graded("hw5", &[("newmark.rs", "// Newton's method", iteration)]), "newmark");
    assert!(marks.lost() > 0.0 && marks.lost() <= 6.0, "{marks:?}");
    assert!(marks.explanations()[0].contains("stopping test"), "{marks:?}");
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_right_attempts_get_full_marks_and_wrong_ones_are_explained() {
    let (dir, folder) = (TestDir::default(), testing::real_data("attempts"));
    let (mut wrong, mut explained) = (0, 0);
    for attempt in attempts::list(&folder).unwrap() {
        let marks = attempt.grade(&dir.kit, &folder).unwrap();
        assert_eq!(marks.lost() == 0.0, attempt.is_right(), "{}: {marks:?}", attempt.name);
        wrong += usize::from(!attempt.is_right());
        explained += usize::from(marks.is_named() || marks.has_clue());
    }
    assert!(100 * explained >= 85 * wrong, "{explained} of {wrong}");
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_other_courses_conventions_cost_little_and_are_named() {
    let circle = ["circle-value", "circle-jacobian", "circle-jacobian-dot"];
    let splines = [("b-spline", 4.5), ("catmull-rom", 4.0)];
    let dir = TestDir::default();
    let grade = |name: &str| {
        let files = Sources::read(&testing::real_data(&format!("course-answers/{name}"))).unwrap();
        attempts::grade(&dir.kit, &name[..3], files).unwrap()
    };
    for name in ["hw2-half-convention", "hw2-feedback-after-solve"] {
        let checks = grade(name);
        let marks = circle.map(|rule| Marks::of(&checks, rule));
        assert!(marks.iter().all(Marks::is_named) && marks.iter().map(Marks::lost).sum::<f64>() <= 12.0, "{marks:?}");
    }
    for name in ["hw3-doubled-ends", "hw3-phantom-ends"] {
        let checks = grade(name);
        for (rule, most) in splines {
            let marks = Marks::of(&checks, rule);
            assert!(marks.is_named() && marks.lost() <= most, "{name}: {marks:?}");
        }
    }
}
