//! Lets `selfcheck` run each case once, though it both records the results and grades them.

use std::collections::HashMap;

use base::Fault;
use base::rules::{Swap, VariantInfo};
use grading::CheckSpec;
use serde_json::Value;

use crate::prober::Prober;

/// A prober that remembers its results. Rules are functions of their inputs, so a second run would give the same.
pub(crate) struct Remembering<'a> {
    prober: &'a mut dyn Prober,
    swaps: String,
    results: HashMap<String, Result<Vec<Value>, Fault>>,
}

impl<'a> Remembering<'a> {
    pub fn new(prober: &'a mut dyn Prober) -> Self {
        Self { prober, swaps: String::new(), results: HashMap::new() }
    }
}

impl Prober for Remembering<'_> {
    fn variants(&mut self) -> Result<Vec<VariantInfo>, Fault> {
        self.prober.variants()
    }

    fn swap(&mut self, swaps: Vec<Swap>) {
        self.swaps = format!("{swaps:?}");
        self.prober.swap(swaps);
    }

    fn probe(&mut self, check: &CheckSpec, input: &Value) -> Result<Vec<Value>, Fault> {
        let key = format!("{} {} {input}", self.swaps, check.id);
        self.results.entry(key).or_insert_with(|| self.prober.probe(check, input)).clone()
    }
}
