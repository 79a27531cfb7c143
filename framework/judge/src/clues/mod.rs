//! Works out from the numbers what is true of a wrong answer that matches no known mistake.
//!
//! A clue states only what was observed on several cases, and names only inputs and results: never a formula.

mod changes;
mod combinations;
mod conditions;
mod dependence;
mod directions;
pub mod experiments;
mod factors;
mod faults;
pub mod fields;
mod inputs;
mod layout;
mod neutral;
mod parts;
mod ratios;
mod repairs;
mod runner;
mod shapes;
mod units;

use experiments::Bench;
use parts::Part;
use runner::Runner;

use crate::naming::Run;
use crate::prober::Prober;

/// More than this would bury the best one.
const MAX_CLUES: usize = 3;

/// The clues to a failed check, the most telling first. `rule` runs the same rule again, with its printing silenced.
pub(crate) fn find(run: &Run, rule: &mut dyn Prober) -> Vec<String> {
    let mut clues = Vec::new();
    if run.trial.failed_cases().next().is_none() {
        clues.extend(run.trial.fault.as_ref().and_then(faults::clue));
        clues.extend(conditions::clue(run));
    } else if run.check.tolerance.is_some() {
        // Without a snapshot there are many right answers, and a likeness to the solution's would mean nothing.
        let parts = parts::of(run);
        let mut runner = Runner::for_student(run.check, rule);
        clues = whole_explanation(run, &parts, &mut runner).unwrap_or_else(|| observations(run, &parts, &mut runner));
    }
    clues.truncate(MAX_CLUES);
    for (name, meaning) in run.check.glossary {
        if let Some(clue) = clues.iter_mut().find(|clue| clue.contains(&format!("`{name}`"))) {
            *clue += &format!(" Here `{name}` is {meaning}.");
        }
    }
    clues
}

/// A finding that accounts for all of the error. Anything said beside it would only distract.
fn whole_explanation(run: &Run, parts: &[Part], runner: &mut Runner) -> Option<Vec<String>> {
    let relations: Vec<_> = parts.iter().filter_map(relation).take(2).collect();
    if !relations.is_empty() {
        return Some(relations.into_iter().chain(conditions::clue(run)).chain(parts::right_ones(parts)).collect());
    }
    let bench = Bench::new(run);
    let explanation = combinations::two_mistakes(run)
        .or_else(|| bench.as_ref()?.explanation())
        .or_else(|| repairs::clue(run, parts, runner))
        .or_else(|| neutral::wrong_term(bench.as_ref()?, runner))?;
    Some(vec![explanation])
}

/// How the numbers of one part follow from the expected ones.
fn relation(part: &Part) -> Option<String> {
    let relation = ratios::exact(part).or_else(|| layout::rearranged(part)).or_else(|| directions::turned(part))?;
    let is_ever_right = part.samples.iter().any(|sample| sample.is_right() && !sample.is_trivial());
    Some(if is_ever_right { format!("Where it is wrong, {relation}.") } else { crate::marking::sentence(&relation) })
}

/// Findings that each narrow down where the mistake is.
fn observations(run: &Run, parts: &[Part], runner: &mut Runner) -> Vec<String> {
    let mut clues = Vec::from_iter(conditions::clue(run));
    if !run.check.tolerance.is_some_and(|tolerance| tolerance.rounding_only) {
        // Here a right answer's numbers differ from the solution's too, so only the grossest findings hold.
        return clues;
    }
    if parts.iter().all(Part::is_right) {
        // Wrong floats would be the likelier cause of a wrong choice than the test that makes it.
        clues.extend(shapes::clue(run));
    }
    let bench = Bench::new(run);
    let near_miss = ratios::near_miss(parts);
    clues.extend(near_miss.clone());
    clues.extend(bench.iter().flat_map(|bench| dependence::clues(bench, runner)));
    // Nearly any change to an input can shrink a small error until it passes for rounding, and any guard has a unit.
    let far_off = bench.as_ref().filter(|_| near_miss.is_none());
    clues.extend(far_off.and_then(|bench| neutral::right_when(bench, runner, &clues)));
    // An error that keeps to one axis or one entry has a direction too, but only by accident.
    clues.extend(parts.iter().find_map(layout::partly_right).or_else(|| parts.iter().find_map(directions::clue)));
    clues.extend(far_off.and_then(|bench| units::clue(bench, runner)));
    if clues.is_empty() {
        clues.extend(shapes::clue(run).or_else(|| neutral::known_mistake(bench.as_ref()?, runner)));
    }
    clues.extend(parts::right_ones(parts));
    clues
}

/// "a, b and c", with `last_word` in place of "and".
fn joined(items: &[String], last_word: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {last_word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

fn listed(items: &[String]) -> String {
    joined(items, "and")
}
