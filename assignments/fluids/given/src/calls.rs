//! Overlaps calls of the rules that cannot be cut into pieces.

use authoring::Result;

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
    parallel::side_by_side(all, |job| job()).into_iter().collect::<Result<()>>()?;
    Ok(result.expect("every job has succeeded"))
}

type Job<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;
