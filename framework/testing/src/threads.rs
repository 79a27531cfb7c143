//! Holds a scene to the same bits on any number of threads.

use authoring::{Run, Scene};

use crate::Open;

/// Runs a scene for some `frames` on one, two and three threads, and compares its whole state and its readouts.
///
/// The space-separated `settings` should make it large enough to be cut into pieces. `check` sees the end of each run.
#[track_caller]
pub fn assert_same_on_any_threads<S: Scene<Rules: Sync>>(
    rules: S::Rules,
    settings: &str,
    frames: u64,
    check: fn(&Run<S>),
) {
    let outcome_on = |threads| {
        parallel::with_threads(threads, || {
            let mut run = rules.open::<S>(&Vec::from_iter(settings.split(' ')));
            run.advance_to(frames).expect("the scene steps");
            check(&run);
            let readouts = Vec::from_iter(S::READOUTS.iter().map(|(name, _)| run.readout(name)));
            serde_json::to_string(&(run.state(), readouts)).expect("a state can be written")
        })
    };
    let alone = outcome_on(1);
    for threads in [2, 3] {
        assert!(outcome_on(threads) == alone, "`{settings}` differs on {threads} threads");
    }
}
