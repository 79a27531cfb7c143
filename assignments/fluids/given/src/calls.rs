//! Ways to call the rules that suit a scene's large loops.

use authoring::rules::{call, index_of};
use authoring::{Result, RuleTable};

use crate::Rules;

/// Runs a whole `sweep` as one call of the rule `id`, which is still named if it is unwritten, panics or hangs.
///
/// These rules take about as long as the note that is made of each call. `sweep` returns the sum of the numbers that
/// the rule gave, which is finite only if they all are.
pub fn in_one_call<F>(id: &str, rule: Option<F>, sweep: impl FnOnce(F) -> f64) {
    call(index_of(id, Rules::RULES), rule, sweep);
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
