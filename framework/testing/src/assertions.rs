//! Comparisons of numbers within a tolerance.

use authoring::{Run, Scene};

/// Fails unless `actual` is within `tolerance` of `expected`. A NaN always fails.
#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Holds each of the space-separated readouts in `names` to its `expected` value.
#[track_caller]
pub fn assert_readouts<S: Scene>(run: &Run<S>, names: &str, expected: &[f64], tolerance: f64) {
    assert_eq!(names.split(' ').count(), expected.len(), "each of `{names}` needs one value");
    for (name, expected) in names.split(' ').zip(expected) {
        let actual = run.readout(name);
        assert!((actual - expected).abs() <= tolerance, "`{name}` is {actual}, not within {tolerance} of {expected}");
    }
}
