//! Writes out a check's first bad case, for a student's own test or their debugger.

use anyhow::{Context as _, Result};
use base::job::{Excerpt, Grading};
use base::outline::Outline;
use grading::{TaskSpec, find_check, snapshot};
use serde_json::Value;

/// The width of the JSON, which is indented further when it is pasted.
const WIDTH: usize = 104;

pub(crate) fn of(grading: &Grading, outline: &Outline, tasks: &[TaskSpec]) -> Result<Excerpt> {
    let report = crate::grade(&Grading { output: 0, ..grading.clone() }, outline, tasks)?;
    let mut result = report.checks.into_iter().next().context("no check was named")?;
    let cases = snapshot::load(&grading.snapshots, &result.id)?.cases;
    let case = result.evidence.take().map_or(0, |evidence| evidence.case);
    let has_snapshot = find_check(tasks, &result.id)?.tolerance.is_some();
    Ok(Excerpt {
        rule: outline.rule(&result.rule)?.clone(),
        case,
        input: laid_out(&cases[case].input, 0),
        expected: has_snapshot.then(|| laid_out(&cases[case].rows.clone().into(), 0)),
        result,
    })
}

/// JSON with a line for each field, and as many items of a list on a line as fit.
fn laid_out(value: &Value, margin: usize) -> String {
    let (brackets, items): (_, Vec<String>) = match value {
        Value::Array(items) => ("[]", items.iter().map(|item| laid_out(item, margin + 4)).collect()),
        Value::Object(fields) => {
            let field =
                |(name, field): (&String, _)| format!("{}: {}", Value::from(&**name), laid_out(field, margin + 4));
            ("{}", fields.iter().map(field).collect())
        }
        _ => return value.to_string(),
    };
    let ((open, close), together) = (brackets.split_at(1), items.join(", "));
    let fits = |text: &str| !text.contains('\n') && margin + 4 + text.len() <= WIDTH;
    if fits(&together) {
        return format!("{open}{together}{close}");
    }
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if value.is_array() && fits(&format!("{line}, {item}")) => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    let indent = " ".repeat(margin);
    format!("{open}\n{indent}    {}\n{indent}{close}", lines.join(&format!(",\n{indent}    ")))
}
