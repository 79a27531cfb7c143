//! Holds the implicit step to the midpoint rule.

use given::scenes::{Elastic, ElasticImplicit};
use given::{Potential, Vector2, Vertices};

use super::*;

/// Each vertex is on a linear spring of this stiffness from the origin.
struct Springs(f64);

impl Potential for Springs {
    fn energy(&self, positions: &[Vector2<f64>]) -> f64 {
        positions.iter().map(|position| 0.5 * self.0 * position.norm_squared()).sum()
    }

    fn forces(&self, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        positions.iter().map(|position| -self.0 * position).collect()
    }

    fn solve(&self, _: &[Vector2<f64>], shift: f64, right_side: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        right_side.iter().map(|part| part / (shift + self.0)).collect()
    }
}

#[test]
fn a_stiff_oscillator_turns_by_the_midpoint_rules_phase() {
    let start = Vertices { positions: vec![Vector2::x()], momenta: vec![Vector2::zeros()] };
    let end = (0..100).fold(start, |now, _| rules::extra_implicit::step(&now, 2.0, &Springs(2e4), 0.1));
    // Each step turns the phase by 2 atan(ω dt / 2).
    assert!((end.positions[0].x - (200.0 * 5f64.atan()).cos()).abs() < 1e-9);
}

#[test]
fn its_energy_stays_level_at_a_step_that_wrecks_the_explicit_figure() {
    assert!(SOLUTION.open::<Elastic>(&["dance=0.6", "dt=1"]).advance_to(30).is_err());
    let mut run = SOLUTION.open::<ElasticImplicit>(&[]);
    let start = run.readout("total");
    let (least, greatest) = energy_band(&mut run, 1000);
    assert!(least > 0.99 * start && greatest < 1.01 * start, "{least} {start} {greatest}");
}

#[test]
fn it_converges_on_the_explicit_steps_motion_at_second_order() {
    fn after_two_seconds<S: Scene<Rules = Rules>>(steps: u32) -> numerics::Mesh {
        let mut run = SOLUTION.open::<S>(&["dance=1", &format!("dt={}", 2.0 / f64::from(steps))]);
        run.advance_to(steps.into()).unwrap();
        run.state().mesh(&run.cx).unwrap()
    }
    // From a rest shape there is no force at first, and the explicit step's positions are second order too.
    let truth = after_two_seconds::<Elastic>(4000).vertices;
    let error = |steps| {
        let found = after_two_seconds::<ElasticImplicit>(steps).vertices;
        found.iter().zip(&truth).map(|(found, truth)| (found - truth).norm()).fold(0.0, f64::max)
    };
    let order = (error(20) / error(40)).log2();
    assert!((order - 2.0).abs() < 0.1, "{order}");
}
