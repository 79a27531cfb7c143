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
fn values(verdict: &mut Verdict, path: &mut String, actual: &Value, expected: &Value, tolerance: Tolerance) {
    let name =
        |path: &str| if path.is_empty() { "The result".into() } else { format!("`{}`", path.trim_start_matches('.')) };
    let length = path.len();
    match (actual, expected) {
        _ if actual == expected => {}
        _ if floats(actual)
            .zip(floats(expected))
            .map(|(got, wanted)| verdict.all_near(name(path), &got, &wanted, tolerance))
            .is_some() => {}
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
        _ => verdict.require(
            false,
            format_args!("{} is {}; expected exactly {}.", name(path), describe(actual), describe(expected)),
        ),
    }
}

/// A float, or a list of nothing but floats.
fn floats(value: &Value) -> Option<Vec<f64>> {
    let float = |value: &Value| value.as_f64().filter(|_| value.is_f64());
    match value {
        Value::Array(items) if !items.is_empty() => items.iter().map(float).collect(),
        _ => float(value).map(|single| vec![single]),
    }
}

/// A value on one line, with long lists cut short.
pub fn describe(value: &Value) -> String {
    const LONGEST_LIST: usize = 9;
    match value {
        Value::Null => "None".into(),
        Value::Number(n) if n.is_f64() => number(n.as_f64().unwrap_or_default(), 6),
        Value::Array(items) => {
            let mut shown: Vec<_> = items.iter().take(LONGEST_LIST).map(describe).collect();
            if items.len() > LONGEST_LIST {
                shown.push(format!("… {} in all", items.len()));
            }
            let is_vector = items.len() <= 4 && floats(value).is_some();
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
