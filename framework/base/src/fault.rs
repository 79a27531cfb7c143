//! Why a scene or a check stopped, and which rule is to blame.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How the detail of a time-out begins if the rule was seen to return.
const TOO_SLOW: &str = "is too slow: it does return, but the work took over ";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The rule that was running.
    pub rule: Option<String>,
    pub detail: String,
    pub location: Option<Location>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaultKind {
    /// A file, parameter or name that the user gave is wrong.
    BadInput,
    /// The scene cannot go on, and says why.
    Stopped,
    Unwritten,
    Panic,
    NotFinite,
    Timeout,
    /// The worker died.
    Crash,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, rule: None, detail: detail.into(), location: None }
    }

    pub fn bad_input(error: impl fmt::Display) -> Self {
        Self::new(FaultKind::BadInput, format!("{error:#}"))
    }

    /// A time-out of a rule that does return.
    pub fn too_slow(limit: Duration) -> Self {
        Self::new(FaultKind::Timeout, format!("{TOO_SLOW}{} s", limit.as_secs_f64()))
    }

    /// Whether the worker was lost.
    pub fn is_fatal(&self) -> bool {
        matches!(self.kind, FaultKind::Timeout | FaultKind::Crash)
    }

    /// What happened, without the location.
    pub fn summary(&self) -> String {
        let culprit = self.rule.as_ref().map_or("the scene's code".into(), |rule| format!("the rule `{rule}`"));
        let detail = &self.detail;
        match self.kind {
            FaultKind::BadInput | FaultKind::Stopped => detail.clone(),
            FaultKind::Unwritten => format!("{culprit} is not written yet"),
            FaultKind::Panic => format!("{culprit} panicked: {detail}"),
            FaultKind::NotFinite => format!(
                "{culprit} returned NaN or infinity (a division by zero, the root of a negative number, or a step that has blown up)"
            ),
            FaultKind::Timeout if detail.starts_with(TOO_SLOW) => {
                format!("{culprit} {detail}. Does it search or copy a whole list for each item?")
            }
            FaultKind::Timeout => format!("{culprit} was still running after {detail}; is there an endless loop?"),
            FaultKind::Crash => format!("{culprit} {detail}"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "{location}: {}", self.summary()),
            None => write!(f, "{}", self.summary()),
        }
    }
}

impl std::error::Error for Fault {}
