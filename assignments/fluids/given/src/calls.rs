//! Ways to call the rules that suit a scene's large loops.

use std::cell::Cell;

use authoring::rules::{call, index_of};
use authoring::{FaultKind, Result, RuleTable};
use base::blame;

use crate::{Field, Rules, Sampler, Vector2};

const SAMPLE: u16 = index_of("sample", Rules::RULES);
const ADVECT: u16 = index_of("advect", Rules::RULES);

thread_local! {
    /// The function that [`sample_for_advect`] calls. A [`Sampler`] is a plain function, which cannot carry it.
    static SAMPLER: Cell<Option<Sampler>> = const { Cell::new(None) };
}

/// Runs a whole `sweep` as one call of the rule `id`, which is still named if it is unwritten, panics or hangs.
///
/// These rules take about as long as the note that is made of each call. `sweep` returns the sum of the numbers that
/// the rule gave, which is finite only if they all are.
pub fn in_one_call<F>(id: &str, rule: Option<F>, sweep: impl FnOnce(F) -> f64) {
    call(index_of(id, Rules::RULES), rule, sweep);
}

/// Counts all that `read` does with the function `sample` as one call of that rule.
#[inline(always)]
pub fn in_sample<T: serde::Serialize>(sample: Option<Sampler>, read: impl FnOnce(Sampler) -> T) -> T {
    call(SAMPLE, sample, read)
}

/// Calls the rule `advect`, with the rule `sample` as its sampler.
pub fn advect(rules: &Rules, old: &Field, departures: &Field<Vector2<f64>>) -> Field {
    SAMPLER.set(rules.sample);
    rules.advect(old, departures, sample_for_advect)
}

/// Notes each call, since only a note can tell which of the two rules has hung or overflowed the stack.
///
/// It is quicker than `rules.sample`, because it knows which rule it returns to.
fn sample_for_advect(field: &Field, point: Vector2<f64>) -> f64 {
    blame::set_running(Some(SAMPLE));
    // Unlike `get`, `try_with` is always inlined.
    let Ok(Some(sample)) = SAMPLER.try_with(Cell::get) else { blame::raise(FaultKind::Unwritten) };
    let value = sample(field, point);
    // Only NaN and infinity give NaN here, and this takes fewer instructions than `is_finite`.
    if (0.0 * value).is_nan() {
        blame::raise(FaultKind::NotFinite);
    }
    blame::set_running(Some(ADVECT));
    value
}

/// Runs a few long `jobs` and a `last` one, each on a thread of its own if they `are_large`.
///
/// A rule that takes a whole field cannot be cut into pieces, but calls that do not depend on each other can overlap.
/// The result is the first error in order, or else what the last job returned.
pub fn side_by_side<T: Send>(
    are_large: bool,
    jobs: impl IntoIterator<Item = impl FnOnce() -> Result<()> + Send>,
    last: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    if !are_large {
        return jobs.into_iter().try_for_each(|job| job()).and_then(|()| last());
    }
    let mut result = None;
    let mut all: Vec<Job> = jobs.into_iter().map(|job| Box::new(job) as Job).collect();
    all.push(Box::new(|| last().map(|value| result = Some(value))));
    run_all(all)?;
    Ok(result.expect("every job has succeeded"))
}

type Job<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

fn run_all(jobs: Vec<Job>) -> Result<()> {
    // A thread is only woken for two pieces, so each job is followed by an empty one.
    let pieces = jobs.into_iter().flat_map(|job| [Some(job), None]);
    parallel::map(pieces, |piece| piece.map_or(Ok(()), |job| job())).into_iter().collect()
}
