//! Judges one case: for the judge, and for a test that a student has pasted into their rules.

use anyhow::{Context as _, Result};
use authoring::RuleTable;
use authoring::case::Case;
use serde_json::Value;

use crate::{CheckSpec, Task, Verdict, compare, find_check, probe};

impl CheckSpec {
    /// Holds a probe's `rows` to the check's laws and, if it has a snapshot, to the `expected` rows.
    pub fn judge(&self, input: &Value, rows: &[Value], expected: Option<&[Value]>) -> Verdict {
        let mut verdict = Verdict::default();
        if let Some(law) = &self.law {
            // A law may index past the end of a list that the rule left too short. That fails the case, not the judge.
            let judged = !rows.is_empty()
                && authoring::catch(&[], || law(input, rows, &mut verdict)).is_ok_and(|result| result.is_ok());
            let reason = "The results are not all finite numbers, or a list among them has the wrong length.";
            verdict.require(judged, reason);
        }
        if let (Some(tolerance), Some(expected)) = (self.tolerance, expected) {
            compare::rows(&mut verdict, rows, expected, tolerance);
        }
        verdict
    }
}

/// What is wrong with the rules on a pasted case, or with the case itself.
pub(crate) fn failure<R: RuleTable>(tasks: &[Task<R>], rules: &R, case: Case) -> Option<String> {
    let run = |input: &Value| match authoring::catch(R::RULES, || probe(tasks, rules, case.check, input)) {
        Ok(rows) => rows.context("the `input` does not fit this check"),
        Err(fault) => Err(fault.into()),
    };
    let found = find_check(tasks.iter().map(|task| &task.spec), case.check).and_then(|check| judge(check, case, &run));
    found.unwrap_or_else(|error| Some(format!("{error:#}")))
}

fn judge(check: &CheckSpec, case: Case, run: &dyn Fn(&Value) -> Result<Value>) -> Result<Option<String>> {
    let input = serde_json::from_str(case.input).context("the `input` is not JSON")?;
    let expected = case.expected.map(serde_json::from_str::<Vec<Value>>).transpose();
    let expected = expected.context("`expected` is not a JSON list")?;
    anyhow::ensure!(expected.is_some() || check.law.is_some(), "this check has no laws, so it needs `expected`");
    let rows: Vec<Value> = serde_json::from_value(run(&input)?)?;
    let place = |row: usize| if rows.len() > 1 { format!("\nThat is at {} {row}.", check.row_name) } else { "".into() };
    Ok(check.judge(&input, &rows, expected.as_deref()).failure.map(|(message, row)| message + &place(row)))
}
