//! Runs toys whose constraints repeat or contradict each other.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The fewest and the most constraints that are marked, from the second second to the fifth.
fn marked(run: &mut Run<Tinkertoy>) -> (f64, f64) {
    (200..1000).fold((f64::MAX, 0.0), |(fewest, most), frame| {
        run.advance_to(frame).unwrap();
        (run.readout("faults").min(fewest), run.readout("faults").max(most))
    })
}

#[test]
fn a_repeated_constraint_is_marked_and_changes_nothing() {
    let pendulum = "particle 0 1 0 1; particle 1 1 1 2; arm 0 0 0 1; rod 0 1 1";
    let (mut plain, mut doubled) = (toy(pendulum, &[]), toy(&format!("{pendulum}; rod 1 0 1"), &[]));
    assert_eq!((marked(&mut plain), marked(&mut doubled)), ((0.0, 0.0), (2.0, 2.0)));
    assert_near((place(&plain) - place(&doubled)).norm(), 0.0, 1e-6);
}

#[test]
fn contradictions_are_marked_and_the_innocent_are_not() {
    for guilty in ["pin 0 0 0; pin 0 0.5 0", "wire 0 -1 0 1; wire 0 -1 0 1.5", "arm 0 -1 0 1; arm 0 1.5 0 1"] {
        let mut run = toy(&format!("particle 0 0 0 1; particle 1 0.6 -0.8 1; rod 0 1 1; {guilty}"), &[]);
        assert_eq!(marked(&mut run), (2.0, 2.0), "{guilty}");
        assert!(place(&run).norm() < 5.0, "{guilty}");
    }
}

#[test]
fn coincident_particles_fall_together_with_their_rod_marked() {
    let mut run = toy("particle 0 0 0 1; particle 1 0 0 3; rod 0 1 1", &[]);
    assert_eq!(marked(&mut run), (1.0, 1.0));
    assert_near(run.readout("y"), -GRAVITY * run.cx.time.powi(2) / 2.0, 1e-9);
}

#[test]
fn the_faults_preset_marks_all_three_of_its_groups() {
    assert_eq!(marked(&mut preset(SOLUTION, "faults", &[])), (9.0, 9.0));
}

/// Everything is on a coarse grid, so that coincidences, repeats and straight lines are common.
fn tangle() -> impl Strategy<Value = String> {
    let point = || (-1..=1, -1..=1).prop_map(|(x, y): (i32, i32)| format!("{x} {y}"));
    let particle = (point(), prop::sample::select(&[0.1, 1.0, 1.0, 10.0]));
    let constraint = (0..7u8, 0..4u8, 1..3u8, point(), 1..5u8).prop_map(|(kind, a, step, point, size)| {
        let (b, c, length) = ((a + step) % 4, (a + 3) % 4, f64::from(size) / 2.0);
        match kind {
            0 => format!("pin {a} {point}"),
            1 => format!("slider {a} {point} {}", 45 * size),
            2 => format!("rivet {a} {b} {c} {}", length / 2.0),
            3 => format!("wire {a} {point} {length}"),
            _ => format!("rod {a} {b} {length}"),
        }
    });
    (prop::collection::vec(particle, 4), prop::collection::vec(constraint, 1..9)).prop_map(
        |(particles, constraints)| {
            let particles =
                particles.iter().enumerate().map(|(index, (at, mass))| format!("particle {index} {at} {mass}"));
            particles.chain(constraints).collect::<Vec<_>>().join(";")
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_tangle_of_constraints_carries_on(lines in tangle()) {
        let mut run = toy(&lines, &[]);
        prop_assert_eq!(run.advance_to(600).map_err(|error| error.to_string()), Ok(()));
        prop_assert!(run.readout("total").is_finite() && run.readout("violation") < 100.0);
    }
}

#[test]
fn a_toy_that_is_too_dense_to_solve_is_refused_with_advice() {
    let spokes: String = (1..1500).map(|spoke| format!("particle {spoke} 1 0 1; rod 0 {spoke} 1;")).collect();
    let error = toy(&format!("particle 0 0 0 1; {spokes}"), &[]).advance_to(1).unwrap_err().to_string();
    assert!(error.starts_with("the toy is too densely connected: one solve would take more than"), "{error}");
}
