//! Clues from what sets the cases that a rule gets wrong apart from those that it gets right.

use serde_json::Value;

use super::experiments::is_trivial;
use super::fields::{self, Field};
use super::{inputs, listed};
use crate::naming::Run;

/// A sign is named only if the chance that some sign would fit by accident is below this.
const MAX_CHANCE: f64 = 0.04;

pub(super) fn clue(Run { snapshot, trial, .. }: &Run) -> Option<String> {
    let mut wrong: Vec<_> = trial.failed_cases().collect();
    let right: Vec<_> = (0..trial.outputs.len()).filter(|case| !wrong.contains(case)).collect();
    wrong.extend(trial.fault.as_ref().map(|_| trial.outputs.len()));
    let separating = |traits: &[Vec<String>], these: &[usize], others: &[usize]| {
        // The first case is full of zeros, because it is meant to be worked by hand.
        let last = these.last().filter(|&&last| last > 0 && !others.is_empty())?;
        let mut found = traits[*last].clone();
        found.retain(|one| these.iter().all(|&case| traits[case].contains(one)));
        found.retain(|one| !others.iter().any(|&case| traits[case].contains(one)));
        (1..=2).contains(&found.len()).then(|| listed(&found))
    };

    let special: Vec<_> = snapshot.cases.iter().map(|case| peculiarities(&case.input)).collect();
    if let Some(condition) = separating(&special, &wrong, &right) {
        return Some(format!("In this check your rule goes wrong only when {condition}."));
    }
    // Being right where there is nothing to work out says nothing.
    let has_work = |&case: &usize| !is_trivial(&snapshot.cases[case].input, &snapshot.cases[case].rows);
    let is_telling = wrong.len() >= 2 && right.len() >= 2 && trial.fault.is_none() && right.iter().any(has_work);
    if let Some(condition) = separating(&special, &right, &wrong).filter(|_| is_telling) {
        return Some(format!("In this check your rule is right only when {condition}."));
    }
    let variants: Vec<_> = snapshot.cases.iter().map(|case| variants(&case.input)).collect();
    for (these, others, words) in [(&wrong, &right, "goes wrong"), (&right, &wrong, "is right")] {
        let is_enough = these.len() >= 2 && others.iter().any(|&case| case > 0) && trial.fault.is_none();
        if let Some(condition) = separating(&variants, these, others).filter(|_| is_enough) {
            return Some(format!("In this check your rule {words} only when {condition}."));
        }
    }
    let signs: Vec<_> = snapshot.cases.iter().map(|case| signs(&case.input)).collect();
    let ways_to_choose: f64 = (1..=wrong.len()).map(|k| (right.len() + k) as f64 / k as f64).product();
    let varying = signs[signs.len() - 1].iter().filter(|sign| !signs.iter().all(|case| case.contains(sign))).count();
    let condition =
        separating(&signs, &wrong, &right).filter(|_| 2.0 * varying as f64 <= MAX_CHANCE * ways_to_choose)?;
    Some(format!("In this check your rule goes wrong exactly when {condition}."))
}

/// The vectors or matrices that keep to the axes only in the first case, if the rule gets no other case right.
pub(super) fn along_axes(Run { snapshot, trial, .. }: &Run) -> Option<String> {
    let [first, _, .., last] = &snapshot.cases[..] else { return None };
    if !trial.failed_cases().eq(1..snapshot.cases.len()) || is_trivial(&first.input, &first.rows) {
        return None;
    }
    let only_at_first = |holds: fn(&Field) -> bool| {
        let (mut simple, ordinary) = (fields::of(&first.input), fields::of(&last.input));
        simple.retain(|field| !field.is_zero() && holds(field));
        simple.retain(|field| fields::find(&ordinary, &field.name).is_some_and(|other| !holds(other)));
        let names: Vec<_> = simple.iter().map(|field| format!("`{}`", field.name)).collect();
        (!names.is_empty()).then(|| listed(&names))
    };
    let diagonal = only_at_first(|Field { name, numbers, .. }| {
        let is_matrix = name.ends_with("inertia") || name.ends_with("_rows");
        is_matrix && numbers.len() == 9 && (0..9).all(|at| at % 4 == 0 || numbers[at] == 0.0)
    });
    let finding = match diagonal {
        Some(names) => format!(
            "there is nothing off the diagonal of {names}. Look at each term that mixes two axes, at each \
             transpose, and at the order of each product"
        ),
        None => format!(
            "there is just one component in {}. Look at each place where a direction matters: a dot product, a length, \
             or a single component",
            only_at_first(|Field { numbers, .. }| numbers.len() == 3
                && numbers.iter().filter(|&&number| number != 0.0).count() == 1)?
        ),
    };
    Some(format!("Your rule is right only in case 1, where {finding}."))
}

/// What is true of an input only by design: zeros, equal values and short lists.
fn peculiarities(input: &Value) -> Vec<String> {
    let mut found = Vec::new();
    let members = fields::members(input);
    for (name, value) in &members {
        match value {
            Value::Array(items) if items.is_empty() => found.push(format!("`{name}` is empty")),
            Value::Array(items) if items.len() == 1 => found.push(format!("`{name}` has a single entry")),
            Value::Bool(flag) => found.push(format!("`{name}` is {flag}")),
            _ if value.as_u64() == Some(0) => found.push(format!("`{name}` is zero")),
            _ => {}
        }
        let holding_it = members.iter().filter(|(_, list)| list.as_array().is_some_and(|list| list.contains(value)));
        found.extend(holding_it.filter(|_| value.is_u64()).map(|(list, _)| format!("`{name}` is one of `{list}`")));
    }
    let fields = fields::of(input);
    for (index, field) in fields.iter().enumerate().filter(|(_, field)| !field.name.is_empty()) {
        let (name, vectors) = (&field.name, field.numbers.chunks(field.width).collect::<Vec<_>>());
        if field.is_zero() {
            found.push(format!("`{name}` is zero"));
        } else if let Some(other) = fields[..index].iter().find(|other| other.numbers == field.numbers) {
            found.push(format!("`{name}` equals `{}`", other.name));
        } else if field.width > 1
            && !inputs::is_matrix(name)
            && (1..vectors.len()).any(|later| vectors[..later].contains(&vectors[later]))
        {
            found.push(format!("two of `{name}` are the same"));
        }
    }
    found
}

/// Which variant each enum of an input is.
fn variants(input: &Value) -> Vec<String> {
    let variant = |value: &Value| match value {
        Value::String(name) => Some(name.clone()),
        Value::Object(fields) => fields.keys().next().filter(|key| key.starts_with(char::is_uppercase)).cloned(),
        _ => None,
    };
    let mut found = Vec::new();
    for (name, value) in fields::members(input) {
        found.extend(variant(value).map(|variant| format!("`{name}` is `{variant}`")));
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            found.extend(variant(item).map(|variant| format!("`{name}[{index}]` is `{variant}`")));
        }
    }
    found
}

/// The sign of each scalar, and of the dot product of each two vectors.
fn signs(input: &Value) -> Vec<String> {
    let word = |number: f64| if number < 0.0 { "is negative" } else { "is not negative" };
    let fields = fields::of(input);
    let single: Vec<&Field> = fields.iter().filter(|field| field.numbers.len() == field.width).collect();
    let mut found = Vec::new();
    for (index, Field { name, numbers, width }) in single.iter().enumerate() {
        if *width == 1 {
            found.push(format!("`{name}` {}", word(numbers[0])));
        }
        for other in single[..index].iter().filter(|other| other.width == *width && *width > 1) {
            let product = fields::dot(numbers, &other.numbers);
            found.push(format!("the dot product of `{}` and `{name}` {}", other.name, word(product)));
        }
    }
    found
}
