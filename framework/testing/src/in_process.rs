//! Runs probes without a worker, which is safe when the rules are the staff's own.

use authoring::rules::{self, Swap, VariantInfo};
use authoring::{Fault, RuleTable, Variant};
use grading::{CheckSpec, Homework, Task};
use judge::Prober;
use serde_json::Value;

pub struct InProcess<H: Homework> {
    tasks: Vec<Task<H::Rules>>,
    rules: H::Rules,
    variants: Vec<Variant<H::Rules>>,
    swaps: Vec<Swap>,
}

impl<H: Homework> InProcess<H> {
    pub fn new(rules: H::Rules, variants: Vec<Variant<H::Rules>>) -> Self {
        Self { tasks: H::tasks(), rules, variants, swaps: Vec::new() }
    }
}

impl<H: Homework> Prober for InProcess<H> {
    fn variants(&mut self) -> Result<Vec<VariantInfo>, Fault> {
        Ok(self.variants.iter().map(|variant| variant.info.clone()).collect())
    }

    fn swap(&mut self, swaps: Vec<Swap>) {
        self.swaps = swaps;
    }

    fn probe(&mut self, check: &CheckSpec, input: &Value) -> Result<Vec<Value>, Fault> {
        let rules = rules::swapped(self.rules, &self.variants, &self.swaps).map_err(Fault::bad_input)?;
        let rows = authoring::catch(H::Rules::RULES, || grading::probe(&self.tasks, &rules, &check.id, input))?;
        let Value::Array(rows) = rows.map_err(Fault::bad_input)? else { unreachable!("a probe gives a list of rows") };
        Ok(rows)
    }
}
