//! Clues from what is not a float: which entries a list has, `None`, truth values and indices.

use serde_json::Value;

use super::fields;
use crate::naming::Run;

/// What is true of every wrong choice, count or list in the results.
pub(super) fn clue(run: &Run) -> Option<String> {
    let mut differences = Vec::new();
    for case in run.trial.failed_cases() {
        for (actual, expected) in run.trial.outputs[case].iter().zip(&run.snapshot.cases[case].rows) {
            compare("result", actual, expected, &mut differences);
        }
    }
    // Several lists can each be wrong in a way of their own, and what is true of the first is a start.
    let list = differences.first()?[0].split_once(" has ").map(|(name, _)| format!("{name} "));
    differences.retain(|findings| list.as_ref().is_none_or(|list| findings[0].starts_with(list)));
    let (first, others) = differences.split_first()?;
    // One difference cannot show that its size is a pattern.
    let is_sound = |finding: &&String| !others.is_empty() || !finding.contains(", by ");
    let common = first.iter().filter(is_sound).find(|finding| others.iter().all(|other| other.contains(finding)))?;
    let opening = if common.contains(" is wrong ") { "Your" } else { "Whenever it is wrong, your" };
    Some(format!("{opening} {common}."))
}

/// Adds a list for each difference: all that can be said of it, from the most exact to the least.
fn compare(name: &str, actual: &Value, expected: &Value, differences: &mut Vec<Vec<String>>) {
    const EITHER_WAY: &str = "is the wrong choice, now one way and now the other: look at what your test compares";
    let findings: Vec<String> = match (actual, expected) {
        _ if actual == expected => return,
        (Value::Array(own), Value::Array(right)) if own.len() == right.len() && right.iter().all(Value::is_u64) => {
            let list = if name == "result" { "`result`" } else { name }.trim_end_matches('`');
            for (index, (own, right)) in own.iter().zip(right).enumerate().filter(|(_, (own, right))| own != right) {
                let about =
                    |name: &str| of_counts(own, right).into_iter().map(|finding| format!("{name} {finding}")).collect();
                let entry = format!("{list}[{index}]`");
                differences
                    .push([about(&entry), vec![format!("{name} is wrong only in {entry}")], about(name)].concat());
            }
            return;
        }
        // One truth value in a list may come from any of the entries before it, so no test is blamed.
        (Value::Array(own), Value::Array(right))
            if name == "result" && own.len() == right.len() && right[0].is_boolean() =>
        {
            let wrong = own.iter().zip(right).filter(|(own, right)| own != right);
            differences
                .extend(wrong.map(|(own, right)| vec![format!("{name} has `{own}` where it should have `{right}`")]));
            return;
        }
        (Value::Array(own), Value::Array(right)) => match of_lists(own, right) {
            findings if findings.is_empty() => {
                return own.iter().zip(right).for_each(|(own, right)| compare(name, own, right, differences));
            }
            findings => findings,
        },
        (Value::Object(own), Value::Object(right)) => {
            // A count beside a list would only repeat what the list's length says.
            for (key, right) in right.iter().filter(|(key, _)| *key != "count") {
                compare(&format!("`{key}`"), own.get(key).unwrap_or(&Value::Null), right, differences);
            }
            return;
        }
        (Value::Null, Value::Number(right)) if right.is_f64() => vec!["is NaN or infinite".into()],
        (Value::Null, _) => {
            vec!["is `None` where there should be `Some`: a test lets too little through".into(), EITHER_WAY.into()]
        }
        (_, Value::Null) => {
            vec!["is `Some` where it should be `None`: a test lets too much through".into(), EITHER_WAY.into()]
        }
        (Value::Bool(true), _) => {
            vec!["is `true` where it should be `false`: a test is missing or too generous".into(), EITHER_WAY.into()]
        }
        (Value::Bool(false), _) => {
            vec!["is `false` where it should be `true`: a test is too strict".into(), EITHER_WAY.into()]
        }
        _ => of_counts(actual, expected),
    };
    if !findings.is_empty() {
        differences.push(findings.iter().map(|finding| format!("{name} {finding}")).collect());
    }
}

fn of_counts(actual: &Value, expected: &Value) -> Vec<String> {
    let Some((own, right)) = actual.as_u64().zip(expected.as_u64()) else { return Vec::new() };
    let side = if own > right { "is too high" } else { "is too low" };
    vec![format!("{side}, by {}", own.abs_diff(right)), side.into()]
}

/// Empty for lists of one length, unless they hold the same entries in another order.
fn of_lists(own: &[Value], right: &[Value]) -> Vec<String> {
    let numbers = |item: &Value| fields::numbers(std::slice::from_ref(item));
    let is_same = |a: &Value, b: &Value| a.is_null() == b.is_null() && fields::agree(&numbers(a), &numbers(b));
    let are_same = |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b));
    let holds_all =
        |list: &[Value], items: &[Value]| items.iter().all(|item| list.iter().any(|own| is_same(own, item)));
    let (has_every_one, has_no_other) = (holds_all(own, right), holds_all(right, own));

    let mut findings = Vec::new();
    let mut note = |holds: bool, finding: &str| findings.extend(holds.then(|| finding.to_owned()));
    if own.len() == right.len() {
        let are_items = right.iter().all(|item| item.is_array() || item.is_object());
        note(
            are_items && has_every_one && has_no_other && !are_same(own, right),
            "has the right entries in the wrong order",
        );
        return findings;
    }
    let is_longer = own.len() > right.len();
    let (short, long) = if is_longer { (right, own) } else { (own, right) };
    let is_one_off = long.len() == short.len() + 1 && !short.is_empty();
    note(own.is_empty(), "is empty");
    note(is_longer && has_every_one && has_no_other, "has the right entries, but some of them twice");
    let [last, first] = if is_longer {
        ["has one entry too many, at the end", "has one entry too many, at the start"]
    } else {
        ["lacks only its last entry", "lacks only its first entry"]
    };
    note(is_one_off && are_same(short, &long[..short.len()]), last);
    note(is_one_off && are_same(short, &long[1..]), first);
    note(is_longer && has_every_one, "has every expected entry, and others that should have been left out");
    note(!is_longer && has_no_other, "has only entries that are right, but leaves some out");
    let side = if is_longer { "has too many entries" } else { "has too few entries" };
    note(true, &format!("{side}, by {}", long.len() - short.len()));
    note(true, side);
    findings
}
