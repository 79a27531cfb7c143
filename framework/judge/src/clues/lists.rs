//! Clues to a mistake in a loop, from running the rule on padded, single and reordered entries of its lists.

use grading::compare;
use grading::snapshot::Case;
use serde_json::Value;

use super::experiments::{is_discrete, is_trivial};
use super::fields::{self, agree, difference, scaled, sorted};
use super::parts::Part;
use super::runner::Runner;
use super::{inputs, listed};
use crate::naming::Run;

/// Each entry of a list is run alone, so longer lists would use up the time for other clues.
const MAX_ENTRIES: usize = 32;
/// Fewer numbers than this could come right by chance.
const MIN_NUMBERS: usize = 8;

/// Lists of the input that have the same length in every case, so that one loop probably goes through them all.
struct Lists(Vec<String>);

impl Lists {
    fn of(cases: &[Case]) -> Vec<Self> {
        let mut groups: Vec<(Vec<usize>, Vec<String>)> = Vec::new();
        for (name, value) in fields::members(&cases[cases.len() - 1].input) {
            let length = |case: &Case| Some(case.input.pointer(&fields::pointer(&name))?.as_array()?.len());
            let Some(lengths) = cases.iter().map(length).collect::<Option<Vec<_>>>() else { continue };
            let is_vector = value[0].is_f64()
                && lengths.iter().all(|&length| length == lengths[0])
                && (!name.ends_with('s') || name.ends_with("axis"));
            if is_vector || inputs::is_matrix(&name) {
                continue;
            }
            match groups.iter_mut().find(|(others, _)| *others == lengths) {
                Some((_, names)) => names.push(name),
                None => groups.push((lengths, vec![name])),
            }
        }
        groups.into_iter().map(|(_, names)| Self(names)).collect()
    }

    fn length(&self, input: &Value) -> usize {
        input.pointer(&fields::pointer(&self.0[0])).and_then(Value::as_array).map_or(0, Vec::len)
    }

    /// The input with only the entries at `indices`, in that order.
    fn picked(&self, input: &Value, indices: &[usize]) -> Option<Value> {
        let mut changed = input.clone();
        for name in &self.0 {
            let list = changed.pointer_mut(&fields::pointer(name))?;
            *list = indices.iter().map(|&index| list.get(index).cloned()).collect::<Option<_>>()?;
        }
        Some(changed)
    }

    fn names(&self) -> String {
        listed(&self.0.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>())
    }
}

/// A finding about a loop that accounts for all of the error in some part of the result.
pub(super) fn explanation(run: &Run, parts: &[Part], runner: &mut Runner) -> Option<String> {
    Lists::of(&run.snapshot.cases).iter().find_map(|lists| {
        skipped_end(run, lists, runner)
            .or_else(|| only_one_end(run, lists, runner))
            .or_else(|| right_one_by_one(run, parts, lists, runner))
    })
}

/// A rule that skips an end of a list is right when that end is doubled, whatever the spare entry holds.
fn skipped_end(run: &Run, lists: &Lists, runner: &mut Runner) -> Option<String> {
    let tolerance = run.check.tolerance?;
    let failed: Vec<_> = run.trial.failed_cases().map(|case| &run.snapshot.cases[case]).collect();
    // A spare entry would also put right an index into the list that is out by one.
    if is_discrete(&run.snapshot.cases) && !failed.iter().all(|case| case.rows.iter().all(|row| row[0].is_boolean())) {
        return None;
    }
    let is_enough = failed.len() >= 2 || failed.iter().any(|case| fields::numbers(&case.rows).len() >= MIN_NUMBERS);
    let mut is_skipped = |is_first: bool| {
        let is_put_right = |Case { input, rows }: &&Case| {
            let count = lists.length(input);
            [0, count.saturating_sub(1)].into_iter().all(|spare| {
                let mut indices: Vec<_> = (0..count).collect();
                indices.insert(if is_first { 0 } else { count }, spare);
                let results = lists.picked(input, &indices).and_then(|padded| runner.run(&padded));
                results.is_some_and(|results| compare::matches(&results, rows, tolerance))
            })
        };
        is_enough && failed.iter().all(is_put_right)
    };
    let end = match [is_skipped(true), is_skipped(false)] {
        [true, false] => "first",
        [false, true] => "last",
        _ => return None,
    };
    Some(format!(
        "Your rule leaves out the {end} entry of {}: with a spare one in that place, your results come out right.",
        lists.names()
    ))
}

/// Whether the rule gives the same for a whole list as for its first entry alone, or its last.
fn only_one_end(run: &Run, lists: &Lists, runner: &mut Runner) -> Option<String> {
    let input = |case: usize| &run.snapshot.cases[case].input;
    let failed: Vec<_> = run.trial.failed_cases().collect();
    let mut decides = |is_first: bool| {
        failed.iter().all(|&case| {
            let (count, own) = (lists.length(input(case)), &run.trial.outputs[case]);
            let alone = lists.picked(input(case), &[if is_first { 0 } else { count.saturating_sub(1) }]);
            count >= 2
                && !is_trivial(input(case), own)
                && alone.and_then(|alone| runner.run(&alone)).as_ref() == Some(own)
        })
    };
    // In a search, one entry decides in any case, and in a couple of cases it could be at the same end by chance.
    let end = match [decides(true), decides(false)] {
        _ if failed.len() < 3 => return None,
        [true, false] => "first",
        [false, true] => "last",
        _ => return None,
    };
    Some(format!(
        "Only the {end} entry of {} counts in your result here. Look at how your loop gathers them.",
        lists.names()
    ))
}

/// Whether the results for single entries, added up or set in a row, are the expected ones.
fn right_one_by_one(run: &Run, parts: &[Part], lists: &Lists, runner: &mut Runner) -> Option<String> {
    let failed: Vec<_> = run.trial.failed_cases().map(|case| &run.snapshot.cases[case]).collect();
    let mut fitting: Vec<_> = parts.iter().filter(|part| part.wrong().count() >= 2).collect();
    for Case { input, rows } in failed.iter().rev().take(3) {
        let count = lists.length(input);
        if fitting.is_empty() || !(2..=MAX_ENTRIES).contains(&count) {
            return None;
        }
        let alone = |index: usize| Some(fields::of_rows(&runner.run(&lists.picked(input, &[index])?)?));
        let (singles, expected) = ((0..count).map(alone).collect::<Option<Vec<_>>>()?, fields::of_rows(rows));
        fitting.retain(|part| {
            let Some(expected) = fields::find(&expected, &part.name) else { return false };
            let terms = singles.iter().filter_map(|single| Some(&fields::find(single, &part.name)?.numbers));
            let add = |sum: Vec<f64>, term: &Vec<f64>| difference(&sum, &scaled(term, -1.0));
            let sum = terms.clone().fold(vec![0.0; expected.numbers.len()], add);
            let row: Vec<_> = terms.flatten().copied().collect();
            agree(&sum, &expected.numbers) || agree(&row, &expected.numbers)
        });
    }
    Some(format!(
        "Your {} is right for each entry of {} alone, but not for several. Look at what one round of your loop \
         overwrites, or takes from another round.",
        fitting.first()?.noun(),
        lists.names()
    ))
}

/// Says that the order of a list matters to the rule, where there is evidence that it should not.
pub(super) fn order(run: &Run, parts: &[Part], runner: &mut Runner) -> Option<String> {
    let tolerance = run.check.tolerance?;
    for lists in Lists::of(&run.snapshot.cases) {
        let (mut is_proved, mut only_wrong_parts_change) = (false, 0);
        for case in run.trial.failed_cases().take(4) {
            let Case { input, rows } = &run.snapshot.cases[case];
            let count = lists.length(input);
            let orders: [Vec<_>; 2] = [(0..count).rev().collect(), (count / 2..count).chain(0..count / 2).collect()];
            for order in orders.iter().filter(|_| count >= 3) {
                let Some(results) = lists.picked(input, order).and_then(|changed| runner.run(&changed)) else {
                    continue;
                };
                is_proved |= fields::numbers(rows).len() >= MIN_NUMBERS && compare::matches(&results, rows, tolerance);
                // Pairs of indices are a set, so that no choice which follows from them can depend on their order.
                let are_links = lists.0.len() == 1 && input.pointer(&fields::pointer(&lists.0[0]))?[0][1].is_u64();
                is_proved |= are_links && is_discrete(&run.snapshot.cases) && results != run.trial.outputs[case];
                let (before, after) = (fields::of_rows(&run.trial.outputs[case]), fields::of_rows(&results));
                let is_kept = |part: &Part| {
                    let both = fields::find(&before, &part.name).zip(fields::find(&after, &part.name));
                    // A part with an entry for each of the list's only changes its own order.
                    both.is_some_and(|(before, after)| agree(&sorted(&before.numbers), &sorted(&after.numbers)))
                };
                // A long part that is right in any order shows that the result is a sum over the list.
                let is_a_sum = |part: &Part| {
                    part.is_right()
                        && part.samples.iter().any(|one| one.expected.len() >= MIN_NUMBERS && !one.is_trivial())
                };
                // Each entry of a list that never changes its length has a role of its own.
                let is_a_crowd =
                    count > 4 || run.snapshot.cases.iter().any(|other| lists.length(&other.input) != count);
                let fits = is_a_crowd
                    && parts.iter().any(is_a_sum)
                    && parts.iter().all(|part| is_kept(part) == part.is_right());
                only_wrong_parts_change += usize::from(fits && parts.iter().any(|part| !part.is_right()));
            }
        }
        if is_proved || only_wrong_parts_change >= 3 {
            return Some(format!(
                "Your result changes with the order of {}. Look at what one round of your loop overwrites, or fails to \
                 pass on to the next.",
                lists.names()
            ));
        }
    }
    None
}
