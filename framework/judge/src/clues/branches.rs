//! Clues from cases in which only one of the rule and the solution has worked anything out.

use super::experiments::is_trivial;
use crate::naming::Run;

/// What a rule does in a case that it gets wrong.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    /// It returns zeros, `None` or its input, where it should act.
    Idles,
    /// It acts where it should not.
    Acts,
    Other,
}

/// A case in which neither has worked anything out says nothing, and is left out.
fn slips(run: &Run) -> Vec<Slip> {
    let slip = |case: usize| {
        let recorded = &run.snapshot.cases[case];
        match [&run.trial.outputs[case], &recorded.rows].map(|rows| is_trivial(&recorded.input, rows)) {
            [true, true] => None,
            [true, false] => Some(Slip::Idles),
            [false, true] => Some(Slip::Acts),
            [false, false] => Some(Slip::Other),
        }
    };
    run.trial.failed_cases().filter(|_| run.check.tolerance.is_some()).filter_map(slip).collect()
}

fn always(run: &Run, slip: Slip) -> bool {
    let slips = slips(run);
    !slips.is_empty() && slips.iter().all(|own| *own == slip)
}

/// Whether the rule is wrong only in whether it acts, and errs both ways, over `all` of its checks.
pub(super) fn reversed(all: &[Run]) -> Option<String> {
    let everywhere: Vec<_> = all.iter().flat_map(slips).collect();
    (!everywhere.contains(&Slip::Other) && everywhere.contains(&Slip::Idles) && everywhere.contains(&Slip::Acts)).then(
        || {
            "Your rule does nothing in some cases where it should act, and acts in others where it should not. Look at \
         what your test for that compares: at its direction, at the sign of each side, and at any `min` or `max`."
                .into()
        },
    )
}

/// For a rule that is right in the ordinary cases. A change to an input would only move these cases in among those.
pub(super) fn missing(run: &Run, all: &[Run]) -> Option<String> {
    (!all[0].has_failed() && always(run, Slip::Acts)).then(|| {
        "Here a right answer has nothing to work out: it gives zero or `None`, or passes an input on. Yours does work \
         something out, so the test or the clamp for this case is missing, or lets it through."
            .into()
    })
}

/// For a rule that does nothing in each of these cases, though it acts in some other.
pub(super) fn discarded(run: &Run, all: &[Run]) -> Option<String> {
    let ever_acts = |other: &Run| {
        other.snapshot.cases.iter().zip(&other.trial.outputs).any(|(case, rows)| !is_trivial(&case.input, rows))
    };
    (always(run, Slip::Idles) && all.iter().any(ever_acts)).then(|| {
        "In other cases your rule does act. Either the term for this one is missing, or a test or a clamp throws it \
         away: look at its sign, and at what it is compared with."
            .into()
    })
}
