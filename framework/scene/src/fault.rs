//! Why a scene or a check stopped, and which rule is to blame.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use serde::{Deserialize, Serialize};

use crate::rules::{self, Rule};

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

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<Fault>> = const { RefCell::new(None) };
    static SKIPPED: RefCell<BTreeSet<u16>> = const { RefCell::new(BTreeSet::new()) };
}

#[cold]
pub(crate) fn raise(kind: FaultKind) -> ! {
    if !CATCHING.get() {
        panic!("{}", Fault::new(kind, ""));
    }
    panic::resume_unwind(Box::new(Fault::new(kind, "")))
}

/// Runs code that calls `rules`, and turns a panic into a fault that names the rule.
pub fn catch<T>(rules: &[Rule], body: impl FnOnce() -> T) -> Result<T, Fault> {
    unwind(body).map_err(|(fault, rule)| Fault {
        rule: rule.and_then(|index| rules.get(usize::from(index))).map(|rule| rule.id.into()),
        ..fault
    })
}

/// Runs code that needs an extra-credit rule. If that is unwritten, the window says so and the scene carries on.
///
/// An unwritten rule costs microseconds here, so wrap a whole loop rather than each call in it.
pub fn attempt<T>(body: impl FnOnce() -> T) -> Option<T> {
    match unwind(body) {
        Ok(value) => Some(value),
        Err((fault, Some(rule))) if fault.kind == FaultKind::Unwritten => {
            SKIPPED.with_borrow_mut(|skipped| skipped.insert(rule));
            None
        }
        Err((fault, rule)) => {
            rules::set_running(rule);
            panic::resume_unwind(Box::new(fault))
        }
    }
}

/// The rules that [`attempt`] has found unwritten since [`forget_skipped`].
pub(crate) fn skipped(rules: &[Rule]) -> Vec<String> {
    SKIPPED.with_borrow(|skipped| skipped.iter().map(|&index| rules[usize::from(index)].id.into()).collect())
}

pub(crate) fn forget_skipped() {
    SKIPPED.take();
}

fn unwind<T>(body: impl FnOnce() -> T) -> Result<T, (Fault, Option<u16>)> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let ordinary = panic::take_hook();
        panic::set_hook(Box::new(
            move |info| if CATCHING.get() { LAST_PANIC.set(Some(describe(info))) } else { ordinary(info) },
        ));
    });
    let (outer_rule, was_catching) = (rules::running(), CATCHING.replace(true));
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    CATCHING.set(was_catching);
    result.map_err(|payload| {
        let fault = payload.downcast::<Fault>().map(|fault| *fault).ok().or_else(|| LAST_PANIC.take());
        (fault.unwrap_or_else(|| Fault::new(FaultKind::Panic, "no message")), rules::set_running(outer_rule))
    })
}

fn describe(info: &panic::PanicHookInfo) -> Fault {
    let payload = info.payload();
    let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    let message: String = message.unwrap_or("no message").chars().take(500).collect();
    let is_todo = message.starts_with("not yet implemented") && rules::running().is_some();
    let location = info.location().map(|at| Location { file: at.file().replace('\\', "/"), line: at.line() });
    Fault { location, ..Fault::new(if is_todo { FaultKind::Unwritten } else { FaultKind::Panic }, message) }
}
