//! Clues from what is not a float: lengths of lists, `None`, truth values and indices, and inputs that are zero.

use std::collections::BTreeSet;

use grading::snapshot::Snapshot;
use serde_json::Value;

use super::{fields, listed};
use crate::marking::Trial;

/// The one way in which the shape of the result is wrong, if it is the same in every failed case.
pub(super) fn clue(snapshot: &Snapshot, trial: &Trial) -> Option<String> {
    let mut findings = BTreeSet::new();
    let mut steps = BTreeSet::new();
    for case in trial.failed_cases() {
        for (actual, expected) in trial.outputs[case].iter().zip(&snapshot.cases[case].rows) {
            compare("result", actual, expected, &mut findings, &mut steps);
        }
    }
    let finding = findings.first().filter(|_| findings.len() == 1)?;
    Some(match steps.first() {
        Some(step) if steps.len() == 1 && trial.failed_cases().count() >= 2 => {
            format!("Whenever it is wrong, your {finding}, by {step}.")
        }
        _ => format!("Whenever it is wrong, your {finding}."),
    })
}

/// Collects each kind of difference, and in `steps` how far off each count is.
fn compare(name: &str, actual: &Value, expected: &Value, findings: &mut BTreeSet<String>, steps: &mut BTreeSet<u64>) {
    let finding = match (actual, expected) {
        _ if actual == expected => return,
        (Value::Array(actual), Value::Array(expected)) if actual.len() != expected.len() => {
            steps.insert(actual.len().abs_diff(expected.len()) as u64);
            if actual.len() > expected.len() { "has too many entries" } else { "has too few entries" }
        }
        (Value::Array(actual), Value::Array(expected)) => {
            return actual.iter().zip(expected).for_each(|(a, b)| compare(name, a, b, findings, steps));
        }
        (Value::Object(actual), Value::Object(expected)) => {
            // A count beside a list would only repeat what the list's length says.
            for (key, expected) in expected.iter().filter(|(key, _)| *key != "count") {
                compare(&format!("`{key}`"), actual.get(key).unwrap_or(&Value::Null), expected, findings, steps);
            }
            return;
        }
        (Value::Null, Value::Number(expected)) if expected.is_f64() => "is NaN or infinite",
        (Value::Null, _) => "is `None` where there should be `Some`: a test lets too little through",
        (_, Value::Null) => "is `Some` where it should be `None`: a test lets too much through",
        (Value::Bool(true), _) => "is `true` where it should be `false`: a test is missing or too generous",
        (Value::Bool(false), _) => "is `false` where it should be `true`: a test is too strict",
        _ => {
            let Some((actual, expected)) = actual.as_u64().zip(expected.as_u64()) else { return };
            steps.insert(actual.abs_diff(expected));
            if actual > expected { "is too high" } else { "is too low" }
        }
    };
    findings.insert(format!("{name} {finding}"));
}

/// What is special about the `case` on which a rule gave NaN or panicked, and about none that it got through.
pub(super) fn degenerate_input(snapshot: &Snapshot, case: usize) -> Option<String> {
    let mut special = peculiarities(&snapshot.cases[case].input);
    for earlier in &snapshot.cases[..case] {
        let survived = peculiarities(&earlier.input);
        special.retain(|peculiarity| !survived.contains(peculiarity));
    }
    (case > 0 && (1..=3).contains(&special.len()))
        .then(|| format!("Your rule gets through the cases before this one, the first in which {}.", listed(&special)))
}

fn peculiarities(input: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for (name, value) in input.as_object().into_iter().flatten() {
        match value.as_array().map(Vec::len) {
            Some(0) => found.push(format!("`{name}` is empty")),
            Some(1) => found.push(format!("`{name}` has a single entry")),
            _ if *value == 0 && !value.is_f64() => found.push(format!("`{name}` is zero")),
            _ => {}
        }
    }
    let fields = fields::of(input);
    for (index, field) in fields.iter().enumerate() {
        if field.is_zero() {
            found.push(format!("`{}` is zero", field.name));
        } else if let Some(other) = fields[..index].iter().find(|other| other.numbers == field.numbers) {
            found.push(format!("`{}` equals `{}`", field.name, other.name));
        }
    }
    found
}
