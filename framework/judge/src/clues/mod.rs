//! Works out from the numbers what is true of a wrong answer that matches no known mistake.
//!
//! A clue states only what was observed on several cases, and names only inputs and results: never a formula.

mod branches;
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
mod lists;
mod neutral;
mod parts;
mod ratios;
mod repairs;
mod runner;
mod shapes;
mod units;
mod weights;

use experiments::Bench;
use parts::Part;
use runner::Runner;

use crate::naming::Run;
use crate::prober::Prober;

/// More than this would bury the best one.
const MAX_CLUES: usize = 3;

pub(crate) struct Found {
    /// The most telling come first.
    pub clues: Vec<String>,
    /// Whether they say so much that the rule's later checks would only repeat it.
    pub is_telling: bool,
}

/// The clues to one failed check among `all` of a rule's. `rule` runs the same rule again, with its printing silenced.
pub(crate) fn find(run: &Run, all: &[Run], rule: &mut dyn Prober) -> Found {
    let (mut clues, mut last_resort) = (Vec::new(), None);
    if run.trial.failed_cases().next().is_none() {
        clues.extend(run.trial.fault.as_ref().and_then(faults::clue));
        clues.extend(conditions::clue(run));
    } else if run.check.tolerance.is_some() {
        // Without a snapshot there are many right answers, and a likeness to the solution's would mean nothing.
        let parts = parts::of(run);
        let mut runner = Runner::for_student(run.check, rule);
        let bench = Bench::new(run);
        clues = whole_explanation(run, all, &parts, bench.as_ref(), &mut runner).unwrap_or_else(|| {
            let clues = observations(run, &parts, bench.as_ref(), &mut runner);
            if clues.len() < 2 && only_allows_rounding(run) {
                last_resort = rough_place(&parts, bench.as_ref(), &mut runner, clues.is_empty())
                    .or_else(|| conditions::along_axes(run).filter(|_| clues.is_empty()));
            }
            clues
        });
    }
    let is_telling = !clues.is_empty();
    clues.extend(last_resort);
    clues.truncate(MAX_CLUES);
    for (name, meaning) in run.check.glossary {
        if let Some(clue) = clues.iter_mut().find(|clue| clue.contains(&format!("`{name}`"))) {
            *clue += &format!(" Here `{name}` is {meaning}.");
        }
    }
    // A student's rule knows a grid by its own name, and never sees how a case stores it.
    let clues = clues.iter().map(|clue| clue.replace(inputs::GRID_FIELD, "")).collect();
    Found { clues, is_telling }
}

fn only_allows_rounding(run: &Run) -> bool {
    run.check.tolerance.is_some_and(|tolerance| tolerance.rounding_only)
}

/// A finding that accounts for all of the error. Anything said beside it would only distract.
fn whole_explanation(
    run: &Run,
    all: &[Run],
    parts: &[Part],
    bench: Option<&Bench>,
    runner: &mut Runner,
) -> Option<Vec<String>> {
    let mut clues: Vec<_> = parts.iter().filter_map(relation).take(2).collect();
    let reversed = branches::reversed(all);
    if !clues.is_empty() {
        let right_ones = parts::right_ones(parts);
        clues.extend(reversed.or_else(|| branches::discarded(run, all).filter(|_| right_ones.is_none())));
        clues.extend(conditions::clue(run));
        clues.extend(right_ones);
        return Some(clues);
    }
    if let Some(clue) = reversed.or_else(|| branches::missing(run, all)) {
        return Some([clue].into_iter().chain(conditions::clue(run)).collect());
    }
    let explanation = combinations::two_mistakes(run)
        .or_else(|| parts.iter().find_map(layout::passed_over))
        .or_else(|| bench?.explanation(runner))
        .or_else(|| lists::explanation(run, parts, runner))
        .or_else(|| repairs::clue(run, parts, runner))
        .or_else(|| neutral::wrong_term(bench?, runner))
        .or_else(|| combinations::same_term(run, all))
        .or_else(|| combinations::in_one_field(run))
        .or_else(|| neutral::mixed_up(bench?, runner))?;
    Some(vec![explanation])
}

/// How the numbers of one part follow from the expected ones.
fn relation(part: &Part) -> Option<String> {
    let relation = ratios::exact(part).or_else(|| layout::rearranged(part)).or_else(|| directions::turned(part))?;
    let is_ever_right = part.samples.iter().any(|sample| sample.is_right() && !sample.is_trivial());
    Some(if is_ever_right { format!("Where it is wrong, {relation}.") } else { crate::marking::sentence(&relation) })
}

/// Findings that each narrow down where the mistake is.
fn observations(run: &Run, parts: &[Part], bench: Option<&Bench>, runner: &mut Runner) -> Vec<String> {
    let mut clues = Vec::from_iter(conditions::clue(run));
    if !only_allows_rounding(run) {
        // Here a right answer's numbers differ from the solution's too, so only the grossest findings hold.
        let is_tight = run.check.tolerance.is_some_and(|tolerance| tolerance.allowed(1.0) < 1e-3);
        clues.extend(parts::right_ones(parts).filter(|_| is_tight));
        return clues;
    }
    if parts.iter().all(Part::is_right) {
        // Wrong floats would be the likelier cause of a wrong choice than the test that makes it.
        clues.extend(shapes::clue(run));
    }
    clues.extend(lists::order(run, parts, runner));
    clues.extend(bench.and_then(|bench| weights::clue(run, bench, runner)));
    clues.extend(parts.iter().find_map(|part| weights::of_blend(part, runner)));
    let near_miss = ratios::near_miss(parts);
    clues.extend(near_miss.clone());
    clues.extend(bench.iter().flat_map(|bench| dependence::clues(bench, runner)));
    // Nearly any change to an input can shrink a small error until it passes for rounding, and any guard has a unit.
    let far_off = bench.filter(|_| near_miss.is_none());
    clues.extend(far_off.and_then(|bench| neutral::right_when(bench, runner, &clues)));
    // An error that keeps to one axis or one entry has a direction too, but only by accident.
    clues.extend(parts.iter().find_map(layout::partly_right).or_else(|| parts.iter().find_map(directions::clue)));
    clues.extend(parts.iter().find_map(layout::lopsided));
    clues.extend(far_off.and_then(|bench| units::clue(bench, runner)));
    if clues.is_empty() {
        clues.extend(shapes::clue(run).or_else(|| neutral::known_mistake(bench?, runner)));
    }
    clues.extend(parts::right_ones(parts).or_else(|| parts::first_to_mend(parts)));
    clues
}

/// A finding that narrows the search only a little. The vaguest are given only if there is nothing else.
fn rough_place(parts: &[Part], bench: Option<&Bench>, runner: &mut Runner, is_alone: bool) -> Option<String> {
    let of_part = |part: &Part| {
        ratios::error_of_inputs(part).or_else(|| ratios::one_round(part)).or_else(|| layout::shared_out(part))
    };
    let bench = bench.filter(|bench| dependence::can_be_measured(bench));
    let entries = bench.and_then(|bench| dependence::entries_in_error(bench, runner));
    if !is_alone {
        return entries;
    }
    entries.or_else(|| parts.iter().find_map(of_part)).or_else(|| dependence::innocent_inputs(bench?, runner))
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
