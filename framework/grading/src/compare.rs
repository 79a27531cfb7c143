//! Compares and describes inputs and outputs of any type, through their JSON form.

use std::fmt::Write;

use serde_json::Value;

use crate::{Tolerance, Verdict};
use base::number;

/// Holds each row to its expected counterpart.
pub fn rows(verdict: &mut Verdict, actual: &[Value], expected: &[Value], tolerance: Tolerance) {
    let (found, wanted) = (actual.len(), expected.len());
    verdict.at(0).require(found == wanted, format_args!("There are {found} results; expected {wanted}."));
    for (row, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        values(verdict.at(row), &mut String::new(), actual, expected, tolerance);
    }
}

pub fn matches(actual: &[Value], expected: &[Value], tolerance: Tolerance) -> bool {
    let mut verdict = Verdict::default();
    rows(&mut verdict, actual, expected, tolerance);
    verdict.failure.is_none()
}

/// Floats are held to the tolerance. Everything else, whole numbers included, must be equal.
///
/// A field whose name ends in `rows` is shown as a matrix.
fn values(verdict: &mut Verdict, path: &mut String, actual: &Value, expected: &Value, tolerance: Tolerance) {
    let name =
        |path: &str| if path.is_empty() { "The result".into() } else { format!("`{}`", path.trim_start_matches('.')) };
    let length = path.len();
    if actual == expected {
        return;
    }
    if let (Some(got), Some(wanted)) = (floats(actual), floats(expected)) {
        return verdict.all_near(name(path), &got, &wanted, tolerance);
    }
    if path.ends_with("rows")
        && let (Some(got), Some(wanted)) = (matrix(actual), matrix(expected))
    {
        return verdict.rows_near(name(path), &got, &wanted, tolerance);
    }
    match (actual, expected) {
        (Value::Object(got), Value::Object(wanted)) if got.keys().eq(wanted.keys()) => {
            for (key, wanted) in wanted {
                let _ = write!(path, ".{key}");
                values(verdict, path, &got[key], wanted, tolerance);
                path.truncate(length);
            }
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() == wanted.len() && !wanted.iter().all(Value::is_u64) => {
            for (index, (got, wanted)) in got.iter().zip(wanted).enumerate() {
                let _ = write!(path, "{}[{index}]", if length == 0 { "result" } else { "" });
                values(verdict, path, got, wanted, tolerance);
                path.truncate(length);
            }
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() != wanted.len() => {
            let (name, got, wanted) = (name(path), got.len(), wanted.len());
            verdict.require(
                false,
                format_args!("{name} has a length of {got}; expected {wanted}. Yours is {}.", describe(actual)),
            );
        }
        _ => verdict.require(
            false,
            format_args!("{} is {}; expected exactly {}.", name(path), describe(actual), describe(expected)),
        ),
    }
}

/// A float, or a list of nothing but floats.
pub(crate) fn floats(value: &Value) -> Option<Vec<f64>> {
    let float = |value: &Value| value.as_f64().filter(|_| value.is_f64());
    match value {
        Value::Array(items) if !items.is_empty() => items.iter().map(float).collect(),
        _ => float(value).map(|single| vec![single]),
    }
}

pub(crate) fn matrix(value: &Value) -> Option<Vec<Vec<f64>>> {
    value.as_array()?.iter().map(floats).collect()
}

/// A value in about three lines of a terminal at most: with fewer digits and shorter lists, the more it holds.
pub fn describe(value: &Value) -> String {
    const MAX_LENGTH: usize = 300;
    let mut text = String::new();
    for (digits, longest_list) in [(6, 9), (4, 9), (3, 4), (3, 2), (3, 1)] {
        text = shortened(value, digits, longest_list);
        if text.chars().count() <= MAX_LENGTH {
            return text;
        }
    }
    text.chars().take(MAX_LENGTH).chain(['…']).collect()
}

fn shortened(value: &Value, digits: usize, longest_list: usize) -> String {
    let describe = |value| shortened(value, digits, longest_list);
    match value {
        Value::Null => "None".into(),
        Value::Number(n) if n.is_f64() => number(n.as_f64().unwrap_or_default(), digits),
        Value::Array(items) => {
            let is_vector = items.len() <= 4 && floats(value).is_some();
            let count = if is_vector { 4 } else { longest_list };
            let mut shown: Vec<_> = items.iter().take(count).map(describe).collect();
            if items.len() > count {
                shown.push(format!("… {} in all", items.len()));
            }

            if is_vector { format!("({})", shown.join(", ")) } else { format!("[{}]", shown.join(", ")) }
        }
        Value::Object(fields) => {
            format!(
                "{{ {} }}",
                fields.iter().map(|(key, field)| format!("{key}: {}", describe(field))).collect::<Vec<_>>().join(", ")
            )
        }
        other => other.to_string().chars().take(80).collect(),
    }
}

/// Every number in a value, named by its path.
pub fn leaves(value: &Value) -> Vec<(String, f64)> {
    fn walk(path: String, value: &Value, found: &mut Vec<(String, f64)>) {
        match value {
            Value::Number(n) => found.push((path, n.as_f64().unwrap_or_default())),
            Value::Bool(flag) => found.push((path, f64::from(*flag))),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(i, item)| walk(format!("{path}[{i}]"), item, found))
            }
            Value::Object(fields) => fields.iter().for_each(|(key, field)| walk(format!("{path}.{key}"), field, found)),
            Value::Null | Value::String(_) => {}
        }
    }
    let mut found = Vec::new();
    walk("result".into(), value, &mut found);
    found.into_iter().map(|(path, n)| (path.trim_start_matches("result.").into(), n)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn failure(actual: Value, expected: Value) -> Option<String> {
        let mut verdict = Verdict::default();
        rows(&mut verdict, &[actual], &[expected], Tolerance::ROUNDING);
        verdict.failure.map(|(message, _)| message)
    }

    #[test]
    fn the_wrong_field_is_named() {
        let bob = |y: f64| json!({"bobs": [{"position": [1.0, y]}]});
        assert_eq!(failure(bob(2.0 + 1e-12), bob(2.0)), None);
        assert_eq!(failure(bob(5.0), bob(2.0)).unwrap(), "`bobs[0].position` is (1, 5); expected (1, 2) ± 3e-9.");
        assert_eq!(failure(json!([0, 1]), json!([0, 2])).unwrap(), "The result is [0, 1]; expected exactly [0, 2].");
    }

    #[test]
    fn a_different_shape_never_passes() {
        for actual in [json!(null), json!([]), json!({}), json!({"x": null}), json!({"x": 1.0, "y": 1.0})] {
            assert!(failure(actual, json!({"x": 1.0})).is_some());
        }
    }
}
