//! Runs probes in a worker process.

use std::time::Duration;

use authoring::protocol::{Reply, Request};
use base::rules::{Swap, VariantInfo};
use base::{Fault, FaultKind, Program};
use grading::CheckSpec;
use host::{Host, Limits};
use serde_json::Value;

/// The processor time that one case may take. Correct answers take milliseconds.
pub(crate) const CASE_LIMIT: Duration = Duration::from_secs(2);
/// The same for a changed input, which only a clue depends on.
const EXPERIMENT_LIMIT: Duration = Duration::from_millis(200);

/// Something that holds a table of rules, and runs probes on it.
pub trait Prober {
    fn variants(&mut self) -> Result<Vec<VariantInfo>, Fault>;
    fn swap(&mut self, swaps: Vec<Swap>);
    fn probe(&mut self, check: &CheckSpec, input: &Value) -> Result<Vec<Value>, Fault>;
    /// Called before each check.
    fn begin_check(&mut self) {}
}

pub(crate) fn swap_for(variant: &VariantInfo) -> Vec<Swap> {
    vec![Swap { rule: variant.rule.clone(), variant: Some(variant.name.clone()) }]
}

/// Probes through a worker, and replaces it whenever it is lost.
pub(crate) struct Remote {
    program: Program,
    limits: Limits,
    case_limit: Duration,
    swaps: Vec<Swap>,
    swaps_sent: bool,
    host: Option<Host>,
}

impl Remote {
    /// Each check may print `output` bytes.
    pub fn new(program: &Program, output: usize) -> Self {
        let limits = Limits { memory: 1 << 30, reply: 16 << 20, output };
        Self {
            program: program.clone(),
            limits,
            case_limit: CASE_LIMIT,
            swaps: Vec::new(),
            swaps_sent: false,
            host: None,
        }
    }

    /// The same prober, which soon gives up on a rule that a changed input makes hang.
    pub fn for_experiments(self) -> Self {
        Self { case_limit: EXPERIMENT_LIMIT, ..self }
    }

    fn host(&mut self) -> Result<&mut Host, Fault> {
        let host = match self.host.take().filter(Host::is_alive) {
            Some(host) => host,
            None => {
                self.swaps_sent = false;
                Host::start_with_threads(&self.program, self.limits, 1)?
            }
        };
        let host = self.host.insert(host);
        if !std::mem::replace(&mut self.swaps_sent, true) {
            host.ask(&Request::Swap(self.swaps.clone()), CASE_LIMIT)?;
        }
        Ok(host)
    }
}

impl Prober for Remote {
    fn variants(&mut self) -> Result<Vec<VariantInfo>, Fault> {
        Ok(self.host()?.catalog().variants.clone())
    }

    fn swap(&mut self, swaps: Vec<Swap>) {
        (self.swaps, self.swaps_sent) = (swaps, false);
    }

    fn probe(&mut self, check: &CheckSpec, input: &Value) -> Result<Vec<Value>, Fault> {
        let limit = self.case_limit;
        let host = self.host()?;
        match host.ask(&Request::Probe { check: check.id.clone(), input: input.to_string() }, limit) {
            // `parse` is compiled with serde_json, which is optimised. `from_str` would be compiled here.
            Ok(Reply::Probed(rows)) => match rows.parse() {
                Ok(Value::Array(rows)) => Ok(rows),
                _ => Err(host.garbled()),
            },
            Ok(_) => Err(host.garbled()),
            // Bad input would stop the whole grading, which a worker's word must not be able to do.
            Err(fault) if fault.kind == FaultKind::BadInput => Err(Fault { kind: FaultKind::Stopped, ..fault }),
            Err(fault) => Err(fault),
        }
    }

    fn begin_check(&mut self) {
        self.host.iter().for_each(Host::renew_output);
    }
}
