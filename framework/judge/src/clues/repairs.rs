//! Looks for a change to the input that undoes the mistake.
//!
//! The results are held to the snapshot itself, so nothing more need be recorded, and hundreds of changes can be tried.

use grading::{Tolerance, compare};
use serde_json::Value;

use super::experiments::{is_discrete, is_trivial};
use super::fields::{self, length};
use super::inputs::{self, Input, Kind};
use super::parts::Part;
use super::runner::Runner;
use super::{directions, joined, units};
use crate::naming::Run;

/// How the names of angles end.
const ANGLES: [&str; 6] = ["angle", "degrees", "radians", "yaw", "pitch", "roll"];

struct Repair {
    /// Completes "when the grader …".
    words: String,
    #[allow(clippy::type_complexity, reason = "it is a plain function from an input to the changed one")]
    apply: Box<dyn Fn(&Value) -> Option<Value>>,
}

pub(super) fn clue(run: &Run, parts: &[Part], runner: &mut Runner) -> Option<String> {
    let (cases, tolerance) = (&run.snapshot.cases, run.check.tolerance?);
    let failed: Vec<_> = run.trial.failed_cases().collect();
    // Moving a threshold puts a few wrong choices right whatever their cause, so there must be more to get right.
    let is_computed = |case: &usize| !is_trivial(&cases[*case].input, &cases[*case].rows);
    let numbers: usize = failed.iter().map(|&case| fields::numbers(&cases[case].rows).len()).sum();
    if failed.len() < 2 || !failed.iter().any(is_computed) && numbers < 12 {
        return None;
    }
    // A rule that returns `None` every time is put right by any change that gets these cases past its test.
    if run.trial.outputs.iter().flatten().all(Value::is_null) {
        return None;
    }
    let works = |repair: &Repair, runner: &mut Runner| {
        let mut gives_right = |case: usize| {
            let changed = (repair.apply)(&cases[case].input)?;
            Some(runner.run(&changed).is_some_and(|rows| is_repaired(run, case, &rows, tolerance)))
        };
        // Nearly every repair fails on the first try. Dividing by an input that is zero proves nothing either way.
        failed.iter().rev().take(2).all(|&case| gives_right(case) == Some(true))
            && (0..cases.len()).all(|case| gives_right(case) != Some(false))
    };
    let (mut inputs, last) = (inputs::survey(cases), &cases[cases.len() - 1].input);
    // Moving a whole list of points changes which side of a test they are on, and says nothing about the test.
    inputs.retain(|input| input.count == Some(1) || !is_discrete(cases));
    // Where only a choice is wrong, several repairs mean that they all just move a threshold.
    let most = if parts.iter().all(Part::is_right) { 1 } else { 3 };
    let has_wrong_floats = !parts.iter().all(Part::is_right);
    let simple = [of_one_input(&inputs), of_entries(&inputs), of_lists_and_counts(last)];
    let mut in_tests = Vec::new();
    // The simpler kind of slip is the likelier.
    for repairs in [simple.into_iter().flatten().collect(), of_two_inputs(&inputs)] {
        let mut found = Vec::new();
        for repair in repairs {
            if !works(&repair, runner) {
                continue;
            }
            match only_tips_a_test(run, &repair, runner).filter(|_| has_wrong_floats) {
                Some(names) => in_tests.extend(names),
                None => found.push(repair.words),
            }
        }
        if !found.is_empty() {
            let how = joined(&found, "or");
            return (found.len() <= most).then(|| {
                format!("Your results come out right if the grader first {how}. Why would your rule need that?")
            });
        }
    }
    in_tests.sort();
    in_tests.dedup();
    (1..=3).contains(&in_tests.len()).then(|| {
        format!(
            "A test or a limit in your rule goes the wrong way here: the results come out right once {} is different \
             enough. Look at both sides of that test.",
            joined(&in_tests, "or")
        )
    })
}

/// The inputs that a repair resizes, if their new size does not matter. Then they only tip a test, and the way in which
/// the repair changes them says nothing.
fn only_tips_a_test(run: &Run, repair: &Repair, runner: &mut Runner) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for case in run.trial.failed_cases() {
        let input = &run.snapshot.cases[case].input;
        let Some(repaired) = (repair.apply)(input) else { continue };
        let before = fields::of(input);
        // Only the direction of a vector may count, so that its size would not matter in any branch.
        let changed: Vec<_> = fields::of(&repaired).into_iter().filter(|field| !before.contains(field)).collect();
        let nudged = fields::nudged(&repaired, |name| fields::find(&changed, name).is_some());
        if changed.iter().any(|field| field.numbers.len() > 1) || runner.run(&nudged)? != runner.run(&repaired)? {
            return None;
        }
        names.extend(changed.iter().map(|field| format!("`{}`", field.name)));
    }
    (!names.is_empty()).then_some(names)
}

/// A change that only shrinks a small error until it passes has not undone its cause.
fn is_repaired(run: &Run, case: usize, rows: &[Value], tolerance: Tolerance) -> bool {
    let expected = &run.snapshot.cases[case].rows;
    let error =
        |rows: &[Value]| fields::largest(&fields::difference(&fields::numbers(rows), &fields::numbers(expected)));
    let was_right = run.trial.verdicts.get(case).is_none_or(|verdict| verdict.failure.is_none());
    compare::matches(rows, expected, tolerance) && (was_right || error(rows) <= 1e-3 * error(&run.trial.outputs[case]))
}

/// Replaces each scalar or vector of `input` by `change` of it and of the input called `other`.
fn changing(words: String, input: &Input, other: Option<&Input>, change: fn(&[f64], &[f64]) -> Vec<f64>) -> Repair {
    let (name, other) = (input.name.clone(), other.map(|other| other.name.clone()));
    let apply = move |value: &Value| {
        let fields = fields::of(value);
        let field = fields::find(&fields, &name)?;
        let other = match &other {
            Some(other) => &fields::find(&fields, other)?.numbers[..],
            None => &[],
        };
        let changed: Vec<_> = field.numbers.chunks(field.width).flat_map(|vector| change(vector, other)).collect();
        fields::replaced(value, &name, &changed)
    };
    Repair { words, apply: Box::new(apply) }
}

fn of_one_input(inputs: &[Input]) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let name = format!("`{}`", input.name);
        let mut add = |words: &str, change| repairs.push(changing(words.replace('_', &name), input, None, change));
        if input.kind == Kind::Rotation {
            add("inverts _", |q, _| vec![-q[0], -q[1], -q[2], q[3]]);
            add("moves the real part of _ to the front", |q, _| vec![q[3], q[0], q[1], q[2]]);
            add("moves the first part of _ to the back", |q, _| vec![q[1], q[2], q[3], q[0]]);
        } else if !input.is_redundant {
            add("negates _", |x, _| fields::scaled(x, -1.0));
        }
        if matches!(input.kind, Kind::Scalar | Kind::Vector | Kind::List) && !input.is_redundant {
            add("doubles _", |x, _| fields::scaled(x, 2.0));
            add("halves _", |x, _| fields::scaled(x, 0.5));
        }
        if input.is_single(Kind::Vector) {
            add("gives _ a length of 1", |x, _| fields::scaled(x, length(x).recip()));
        }
        if input.kind == Kind::Scalar {
            add("squares _", |x, _| vec![x[0] * x[0]]);
            add("takes the root of _", |x, _| vec![x[0].sqrt()]);
            // Where only the ratio of two entries counts, this is the same as swapping them.
            if input.count != Some(2) {
                add("replaces _ by 1 over it", |x, _| vec![x[0].recip()]);
            }
            add("replaces _ by 1 − _", |x, _| vec![1.0 - x[0]]);
            add("adds 1 to _", |x, _| vec![x[0] + 1.0]);
            add("takes 1 from _", |x, _| vec![x[0] - 1.0]);
        }
        if input.kind == Kind::Scalar && ANGLES.iter().any(|word| input.name.ends_with(word)) {
            add("turns _ from degrees into radians", |x, _| vec![x[0].to_radians()]);
            add("turns _ from radians into degrees", |x, _| vec![x[0].to_degrees()]);
        }
        repairs.extend(inputs[..index].iter().filter(|other| other.is_like(input)).map(|other| swapping(other, input)));
    }
    repairs
}

fn swapping(first: &Input, second: &Input) -> Repair {
    let (first, second) = (first.name.clone(), second.name.clone());
    let words = format!("swaps `{first}` and `{second}`");
    let apply = move |value: &Value| {
        let fields = fields::of(value);
        let half_done = fields::replaced(value, &first, &fields::find(&fields, &second)?.numbers)?;
        fields::replaced(&half_done, &second, &fields::find(&fields, &first)?.numbers)
    };
    Repair { words, apply: Box::new(apply) }
}

/// Replaces all the numbers of `input` at once.
fn rearranging(words: String, input: &Input, change: impl Fn(&mut [f64]) + 'static) -> Repair {
    let (name, size) = (input.name.clone(), input.count.map(|count| count * input.width));
    let apply = move |value: &Value| {
        let mut numbers = fields::find(&fields::of(value), &name)?.numbers.clone();
        if Some(numbers.len()) != size {
            return None;
        }
        change(&mut numbers);
        fields::replaced(value, &name, &numbers)
    };
    Repair { words, apply: Box::new(apply) }
}

/// Slips of an index: in a square matrix, in a short list, or between x and y.
fn of_entries(inputs: &[Input]) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for input in inputs {
        let (name, width) = (&input.name, input.width);
        let Some(count) = input.count else { continue };
        let is_matrix = inputs::is_matrix(name) || input.is_single(Kind::List) && width > 4;
        if let Some(side) = (2..=4).find(|side| is_matrix && side * side == width * count) {
            let transpose = move |numbers: &mut [f64]| {
                for (row, column) in (0..side).flat_map(|row| (0..row).map(move |column| (row, column))) {
                    numbers.swap(row * side + column, column * side + row);
                }
            };
            repairs.push(rearranging(format!("transposes `{name}`"), input, transpose));
        } else if input.is_single(Kind::Vector) && width == 2 {
            repairs
                .push(rearranging(format!("swaps the two numbers of `{name}`"), input, |numbers| numbers.swap(0, 1)));
        } else if !is_matrix && (2..=4).contains(&count) {
            for (first, second) in (0..count).flat_map(|second| (0..second).map(move |first| (first, second))) {
                let which = if count == 2 { "the two".into() } else { format!("entries {first} and {second} of") };
                let swap = move |numbers: &mut [f64]| {
                    (0..width).for_each(|axis| numbers.swap(first * width + axis, second * width + axis));
                };
                repairs.push(rearranging(format!("swaps {which} `{name}`"), input, swap));
            }
        }
        // A short list of scalars is stored like a vector.
        let entries = if input.is_single(Kind::Vector) { width } else { 0 };
        for entry in 0..entries {
            repairs
                .push(rearranging(format!("negates `{name}[{entry}]`"), input, move |numbers| numbers[entry] *= -1.0));
        }
    }
    repairs
}

fn of_two_inputs(inputs: &[Input]) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let is_free = |input: &&Input| !matches!(input.kind, Kind::UnitVector | Kind::Rotation) && !input.is_redundant;
    for input in inputs.iter().filter(is_free) {
        for other in inputs.iter().filter(|other| other.name != input.name && other.count == Some(1)) {
            let (a, b) = (format!("`{}`", input.name), format!("`{}`", other.name));
            let mut add = |words, change| repairs.push(changing(words, input, Some(other), change));
            if other.kind == Kind::Scalar {
                add(format!("multiplies {a} by {b}"), |x, by| fields::scaled(x, by[0]));
                add(format!("divides {a} by {b}"), |x, by| fields::scaled(x, by[0].recip()));
            }
            if other.own_name() == "dx" && input.kind == Kind::Vector && units::is_a_length(input.own_name()) {
                add(format!("moves {a} on by a cell in x and y"), |x, dx| shifted(x, dx[0]));
                add(format!("moves {a} back by a cell in x and y"), |x, dx| shifted(x, -dx[0]));
                add(format!("moves {a} on by half a cell in x and y"), |x, dx| shifted(x, dx[0] / 2.0));
                add(format!("moves {a} back by half a cell in x and y"), |x, dx| shifted(x, -dx[0] / 2.0));
            }
            if other.kind == input.kind && other.width == input.width {
                add(format!("takes {b} from {a}"), fields::difference);
                add(format!("adds {b} to {a}"), |x, other| fields::difference(x, &fields::scaled(other, -1.0)));
            }
            if other.kind == Kind::Rotation && input.kind == Kind::Vector && input.width == 3 {
                add(format!("turns {a} by {b}"), |x, turn| directions::rotated(x, turn, 1.0));
                add(format!("turns {a} by the inverse of {b}"), |x, turn| directions::rotated(x, turn, -1.0));
            }
        }
    }
    repairs
}

fn shifted(point: &[f64], distance: f64) -> Vec<f64> {
    point.iter().map(|coordinate| coordinate + distance).collect()
}

fn of_lists_and_counts(input: &Value) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (name, value) in fields::members(input) {
        let pointer = fields::pointer(&name);
        let mut add = |words: &str, change: fn(&mut Value) -> Option<()>| {
            let pointer = pointer.clone();
            let apply = move |input: &Value| {
                let mut changed = input.clone();
                change(changed.pointer_mut(&pointer)?).map(|()| changed)
            };
            repairs.push(Repair { words: words.replace('_', &format!("`{name}`")), apply: Box::new(apply) });
        };
        if value.is_boolean() {
            add("reverses _", |flag| flag.as_bool().map(|old| *flag = Value::from(!old)));
        } else if value.is_u64() {
            add("adds 1 to _", |count| count.as_u64().map(|old| *count = Value::from(old + 1)));
            add("takes 1 from _", |count| count.as_u64()?.checked_sub(1).map(|less| *count = Value::from(less)));
        } else if value.as_array().is_some_and(|items| items.len() >= 2) {
            add("reverses the order of _", |list| list.as_array_mut().map(|items| items.reverse()));
        }
    }
    repairs
}
