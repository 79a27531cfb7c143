//! Holds each scene to the same bits on any number of threads, and lays a fault on any of them to its rule.

use authoring::{FaultKind, RuleTable, Scene};
use given::scenes::{Cavity, DamBreak, Smoke, Tank};
use given::{Field, Rules, Sampler, Stagger, Vector2};
use testing::Open;

use super::{SOLUTION, rules};

fn assert_flows_alike<S: Scene<Rules = Rules>>(settings: &str, frames: u64) {
    testing::assert_same_on_any_threads::<S>(SOLUTION, settings, frames, |run| {
        assert!(run.readout("divergence") < 1e-6 * run.readout("divergence_before"));
    });
}

#[test]
fn air_flows_alike() {
    assert_flows_alike::<Smoke>("cells=161 sparks=30000", 4);
    assert_flows_alike::<Smoke>("setup=tunnel cells=80 advection=maccormack confinement=3 viscosity=1e-4", 3);
    assert_flows_alike::<Smoke>("cells=80 solver=conjugate-gradients max_iterations=900", 1);
    assert_flows_alike::<Cavity>("cells=83", 3);
}

#[test]
fn water_flows_alike() {
    assert_flows_alike::<DamBreak>("cells=28", 8);
    assert_flows_alike::<Tank>("cells=80 transfers=apic shake=0.3 dt=0.005", 2);
}

/// The rule that stops a plume's first step on two threads, and how it does so.
fn first_fault(rules: Rules) -> (String, FaultKind) {
    let step = || rules.open::<Smoke>(&["cells=96", "sparks=0", "viscosity=1e-4"]).advance_to(1);
    let fault = parallel::with_threads(2, || authoring::catch(Rules::RULES, step)).unwrap_err();
    (fault.rule.unwrap(), fault.kind)
}

/// A `sample` that fails in one corner of the fields with one `STAGGER`: by a panic if `PANICS`, or else with NaN.
fn failing_sample<const STAGGER: u8, const PANICS: bool>(field: &Field, point: Vector2<f64>) -> f64 {
    if field.stagger as u8 == STAGGER && point.x > 0.9 && point.y > 0.9 {
        assert!(!PANICS, "the corner is out of bounds");
        return f64::NAN;
    }
    rules::advection::sample(field, point)
}

#[test]
fn a_sample_that_fails_in_one_corner_is_named() {
    // Only `advect` samples the centres, and `trace-back` is the first to sample the faces.
    const CENTRES: u8 = Stagger::Centre as u8;
    const FACES: u8 = Stagger::YFace as u8;
    let cases: [(Sampler, _); 4] = [
        (failing_sample::<CENTRES, true>, FaultKind::Panic),
        (failing_sample::<CENTRES, false>, FaultKind::NotFinite),
        (failing_sample::<FACES, true>, FaultKind::Panic),
        (failing_sample::<FACES, false>, FaultKind::NotFinite),
    ];
    for (sample, kind) in cases {
        assert_eq!(first_fault(Rules { sample: Some(sample), ..SOLUTION }), ("sample".into(), kind));
    }
}

#[test]
fn one_bad_number_in_a_band_is_laid_to_its_rule() {
    fn spoilt(i: usize, j: usize) -> f64 {
        if (i, j) == (70, 90) { f64::NAN } else { 0.0 }
    }
    let cases = [
        ("trace-back", Rules { trace_back: Some(|at, _, _, _| at.map(|place| (0.9 - place).sqrt())), ..SOLUTION }),
        ("advect", Rules { advect: Some(|old, _, _| old.with_values(spoilt)), ..SOLUTION }),
        ("buoyancy", Rules { buoyancy: Some(|_, _, i, j, _| spoilt(i, j)), ..SOLUTION }),
        ("viscosity", Rules { viscosity: Some(|_, i, j, _, _| spoilt(i, j)), ..SOLUTION }),
        ("divergence", Rules { divergence: Some(|_, i, j, _| spoilt(i, j)), ..SOLUTION }),
        ("subtract-gradient", Rules { subtract_gradient: Some(|face, _, _, _| face.velocity.recip()), ..SOLUTION }),
    ];
    for (id, rules) in cases {
        assert_eq!(first_fault(rules), (id.into(), FaultKind::NotFinite));
    }
}
