//! Runs the scenes at sizes that are cut into pieces.

use authoring::{RuleTable, Scene};
use base::{FaultKind, blame};
use given::scenes::{Flock, Fountain, Volcano};
use given::{Rules, Streak, Vector3};
use testing::{Open, assert_near, assert_same_on_any_threads};

use super::scenes::SOLUTION;

#[test]
fn embers_are_the_same_on_any_threads() {
    let settings = "count=11000 lifespan=1.5 speed=8 spread=60 dt=0.1";
    assert_same_on_any_threads::<Volcano>(SOLUTION, settings, 24, |run| {
        let embers = &run.state().embers.elements;
        assert!(embers.len() > 10_000 && embers.iter().filter(|ember| ember.state.hit.is_some()).count() > 1000);
    });
}

#[test]
fn drops_are_the_same_on_any_threads() {
    assert_same_on_any_threads::<Fountain>(SOLUTION, "rate=4000 dt=0.1", 32, |run| {
        let fountain = run.state();
        assert_near(fountain.drops.elements.len() as f64, 4000.0 * 2.6, 1.0);
        assert!(fountain.drops.elements.iter().any(|drop| drop.state.extra.is_some()));
    });
}

#[test]
fn boids_are_the_same_on_any_threads() {
    assert_same_on_any_threads::<Flock>(SOLUTION, "count=1600", 10, |run| {
        assert!(run.state().boids.elements.iter().all(|boid| boid.state.extra.roll != 0.0));
    });
}

#[test]
fn a_large_flock_flies_level_until_its_roll_is_written() {
    parallel::with_threads(2, || {
        let mut run = Rules { roll: None, ..SOLUTION }.open::<Flock>(&["count=1600"]);
        run.advance_to(2).unwrap();
        assert!(run.state().boids.elements.iter().all(|boid| boid.state.extra.roll == 0.0));
    });
}

#[test]
fn a_fault_in_a_run_of_calls_is_laid_to_its_rule() {
    fn fault<S: Scene<Rules = Rules>>(rules: Rules, settings: &[&str]) -> (FaultKind, String) {
        parallel::with_threads(2, || {
            let step = || rules.open::<S>(settings).advance_to(2).unwrap();
            let fault = blame::catch(Rules::RULES, step).unwrap_err();
            (fault.kind, fault.rule.unwrap())
        })
    }
    let embers = |rules| fault::<Volcano>(rules, &["count=60000", "lifespan=1", "dt=0.2"]);
    let flash = |age: f64, _, _: &[_]| Vector3::new(1.0, 1.0, if age > 0.39 { f64::INFINITY } else { 1.0 });
    assert_eq!(embers(Rules { color: Some(flash), ..SOLUTION }), (FaultKind::NotFinite, "color".into()));
    let lost = |streak, _, _, _| Streak { tail: Vector3::repeat(f64::NAN), ..streak };
    assert_eq!(embers(Rules { tail: Some(lost), ..SOLUTION }), (FaultKind::NotFinite, "tail".into()));
    assert_eq!(embers(Rules { tail: None, ..SOLUTION }), (FaultKind::Unwritten, "tail".into()));
    let blind = Rules { sees: Some(|_, _, _| panic!("blind")), ..SOLUTION };
    assert_eq!(fault::<Flock>(blind, &["count=1600"]), (FaultKind::Panic, "sees".into()));
}
