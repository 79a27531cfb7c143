//! Runs a rule on changed inputs, for no longer than a student should wait.

use std::time::{Duration, Instant};

use grading::CheckSpec;
use serde_json::Value;

use crate::prober::Prober;

/// The work that one check's clues may take. It is counted in runs as quick as the quickest so far, so that a slow rule
/// gets fewer experiments and a busy machine does not.
const WORK_LIMIT: Duration = Duration::from_millis(250);
/// No run starts after this, however busy the machine is.
const TIME_LIMIT: Duration = Duration::from_secs(3);

pub(super) struct Runner<'a> {
    check: &'a CheckSpec,
    rule: &'a mut dyn Prober,
    /// `None` for the staff's own rules, which are run to the end.
    start: Option<Instant>,
    runs: u32,
    quickest: Duration,
    has_stopped: bool,
}

impl<'a> Runner<'a> {
    pub fn for_staff(check: &'a CheckSpec, rule: &'a mut dyn Prober) -> Self {
        Self { check, rule, start: None, runs: 0, quickest: TIME_LIMIT, has_stopped: !check.allows_experiments }
    }

    pub fn for_student(check: &'a CheckSpec, rule: &'a mut dyn Prober) -> Self {
        Self { start: Some(Instant::now()), ..Self::for_staff(check, rule) }
    }

    /// The rule's results, if it gives any and there is time left.
    pub fn run(&mut self, input: &Value) -> Option<Vec<Value>> {
        if self.has_stopped {
            return None;
        }
        let before = Instant::now();
        let results = self.rule.probe(self.check, input);
        (self.runs, self.quickest) = (self.runs + 1, self.quickest.min(before.elapsed()));
        if let Some(start) = self.start {
            // The first run also starts the worker. A rule that has hung once would probably hang again.
            let has_worked_enough = self.runs > 1 && self.quickest * self.runs > WORK_LIMIT;
            let is_lost = results.as_ref().is_err_and(base::Fault::is_fatal);
            self.has_stopped = has_worked_enough || is_lost || start.elapsed() > TIME_LIMIT;
        }
        results.ok()
    }

    /// The results on each of the `inputs`, if the change suits them all and the rule gets through them all.
    pub fn run_all(&mut self, inputs: &[&Value], change: &dyn Fn(&Value) -> Option<Value>) -> Option<Vec<Vec<Value>>> {
        inputs.iter().map(|input| self.run(&change(input)?)).collect()
    }
}
