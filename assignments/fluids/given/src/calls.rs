//! Ways to call the rules that suit a scene's large loops.

use authoring::rules::{call, index_of};
use authoring::{Result, RuleTable};

use crate::{Rules, Sampler};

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
    call(const { index_of("sample", Rules::RULES) }, sample, read)
}

/// Gives a few long `jobs` a thread each if they `are_large`, and returns the first of their errors.
///
/// A rule that takes a whole field cannot be cut into pieces, but calls that do not depend on each other can overlap.
pub fn side_by_side(are_large: bool, jobs: impl IntoIterator<Item = impl FnOnce() -> Result<()> + Send>) -> Result<()> {
    if !are_large {
        return jobs.into_iter().try_for_each(|job| job());
    }
    // A thread is only woken for two pieces, so each job is followed by an empty one.
    let pieces = jobs.into_iter().flat_map(|job| [Some(job), None]);
    parallel::map(pieces, |piece| piece.map_or(Ok(()), |job| job())).into_iter().collect()
}

/// Like [`side_by_side`], with a `last` job of another kind, whose result is returned.
pub fn beside<T: Send>(
    are_large: bool,
    jobs: impl IntoIterator<Item = impl FnOnce() -> Result<()> + Send>,
    last: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let mut result = None;
    let mut all: Vec<Box<dyn FnOnce() -> Result<()> + Send>> = jobs.into_iter().map(|job| Box::new(job) as _).collect();
    all.push(Box::new(|| last().map(|value| result = Some(value))));
    side_by_side(are_large, all)?;
    Ok(result.expect("every job has succeeded"))
}
