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
use super::{directions, joined};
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
    let mut works = |repair: &Repair| {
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
    // The simpler kind of slip is the likelier.
    for repairs in
        [[of_one_input(&inputs), of_lists_and_counts(last)].into_iter().flatten().collect(), of_two_inputs(&inputs)]
    {
        let found: Vec<_> = Vec::into_iter(repairs).filter(&mut works).map(|repair| repair.words).collect();
        if !found.is_empty() {
            let how = joined(&found, "or");
            return (found.len() <= most).then(|| {
                format!("Your results come out right if the grader first {how}. Why would your rule need that?")
            });
        }
    }
    None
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
            add("replaces _ by 1 over it", |x, _| vec![x[0].recip()]);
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

fn of_lists_and_counts(input: &Value) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (name, value) in fields::members(input) {
        let pointer = format!("/{}", name.replace('.', "/"));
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
