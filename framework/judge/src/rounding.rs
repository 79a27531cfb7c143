//! Turns the solution into an answer that is right to only five digits, which must still earn full marks.

use base::Fault;
use base::rules::{Swap, VariantInfo};
use grading::CheckSpec;
use serde_json::Value;

use crate::clues::fields;
use crate::prober::Prober;

/// Rounds a probe's inputs and results to f32, and multiplies the results by `factor`, as a typed constant would.
pub(crate) struct Rounded<'a> {
    pub exact: &'a mut dyn Prober,
    pub factor: f64,
}

impl Prober for Rounded<'_> {
    fn variants(&mut self) -> Result<Vec<VariantInfo>, Fault> {
        self.exact.variants()
    }

    fn swap(&mut self, swaps: Vec<Swap>) {
        self.exact.swap(swaps);
    }

    fn probe(&mut self, check: &CheckSpec, input: &Value) -> Result<Vec<Value>, Fault> {
        let rows = self.exact.probe(check, &rounded(input, 1.0))?;
        Ok(rows.iter().map(|row| rounded(row, self.factor)).collect())
    }
}

fn rounded(value: &Value, factor: f64) -> Value {
    fields::mapped(value, &mut |_, number| f64::from((factor * number) as f32))
}
