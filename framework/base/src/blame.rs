//! Turns a panic into a [`Fault`] that names the rule which was running, on whichever thread.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::process::note;
use crate::rules::Rule;
use crate::{Fault, FaultKind, Location};

thread_local! {
    static RUNNING: Cell<Option<u16>> = const { Cell::new(None) };
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<Fault>> = const { RefCell::new(None) };
    static SKIPPED: RefCell<BTreeSet<u16>> = const { RefCell::new(BTreeSet::new()) };
}

/// Records which rule is running, and returns the one that was.
#[inline]
pub fn set_running(rule: Option<u16>) -> Option<u16> {
    note::set_rule(rule);
    // Unlike `with`, `try_with` is always inlined, and this runs twice for each call of a rule.
    RUNNING.try_with(|running| running.replace(rule)).unwrap_or(None)
}

#[cold]
pub fn raise(kind: FaultKind) -> ! {
    if !CATCHING.get() {
        panic!("{}", Fault::new(kind, ""));
    }
    panic::resume_unwind(Box::new(Fault::new(kind, "")))
}

/// Runs code that calls `rules`, and turns a panic into a fault that names the rule.
pub fn catch<T>(rules: &[Rule], body: impl FnOnce() -> T) -> Result<T, Fault> {
    let (mut body, mut result) = (Some(body), None);
    catch_dyn(rules, &mut || result = body.take().map(|body| body()))?;
    Ok(result.expect("the body has run"))
}

/// [`catch`] for a body with no result. Not being generic, it is compiled once rather than for every scene.
pub fn catch_dyn(rules: &[Rule], body: &mut dyn FnMut()) -> Result<(), Fault> {
    unwind(body).map_err(|(fault, rule)| Fault {
        rule: rule.and_then(|index| rules.get(usize::from(index))).map(|rule| rule.id.into()),
        ..fault
    })
}

/// Runs code that needs an extra-credit rule. If that is unwritten, the window says so and the scene carries on.
///
/// An unwritten rule costs microseconds here, so wrap a whole loop rather than each call in it.
pub fn attempt<T>(body: impl FnOnce() -> T) -> Option<T> {
    let (mut body, mut result) = (Some(body), None);
    attempt_dyn(&mut || result = body.take().map(|body| body()));
    result
}

fn attempt_dyn(body: &mut dyn FnMut()) {
    match unwind(body) {
        Ok(()) => {}
        Err((fault, Some(rule))) if fault.kind == FaultKind::Unwritten => {
            SKIPPED.with_borrow_mut(|skipped| skipped.insert(rule));
        }
        Err((fault, rule)) => rethrow(fault, rule),
    }
}

fn rethrow(fault: Fault, rule: Option<u16>) -> ! {
    if !CATCHING.get() {
        panic!("{fault}");
    }
    set_running(rule);
    panic::resume_unwind(Box::new(fault))
}

/// The rule that a thread is in as it hands work to others. A fault that is in no other rule is laid to it.
#[derive(Clone, Copy)]
pub struct Caller(Option<u16>);

/// What went wrong in a piece of work: a fault with its rule, and the rules that [`attempt`] skipped.
pub struct Setback {
    fault: Option<(Fault, Option<u16>)>,
    skipped: BTreeSet<u16>,
}

impl Caller {
    pub fn here() -> Self {
        Self(RUNNING.get())
    }

    /// Does a piece of the caller's work on this thread.
    pub fn run(self, work: &mut dyn FnMut()) -> Option<Setback> {
        let (own_rule, own_skipped) = (set_running(self.0), SKIPPED.take());
        let fault = unwind(work).err();
        set_running(own_rule);
        let skipped = SKIPPED.replace(own_skipped);
        (fault.is_some() || !skipped.is_empty()).then_some(Setback { fault, skipped })
    }
}

/// On the caller's thread: records the rules that its pieces skipped, and raises the first of their faults.
pub fn pass_on(setbacks: Vec<Setback>) {
    SKIPPED.with_borrow_mut(|skipped| skipped.extend(setbacks.iter().flat_map(|setback| &setback.skipped)));
    if let Some((fault, rule)) = setbacks.into_iter().find_map(|setback| setback.fault) {
        rethrow(fault, rule);
    }
}

/// The rules that [`attempt`] has found unwritten since [`forget_skipped`].
pub fn skipped(rules: &[Rule]) -> Vec<String> {
    SKIPPED.with_borrow(|skipped| skipped.iter().map(|&index| rules[usize::from(index)].id.into()).collect())
}

pub fn forget_skipped() {
    SKIPPED.take();
}

fn unwind(body: &mut dyn FnMut()) -> Result<(), (Fault, Option<u16>)> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let ordinary = panic::take_hook();
        panic::set_hook(Box::new(
            move |info| if CATCHING.get() { LAST_PANIC.set(Some(describe(info))) } else { ordinary(info) },
        ));
    });
    let (outer_rule, was_catching) = (RUNNING.get(), CATCHING.replace(true));
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    CATCHING.set(was_catching);
    result.map_err(|payload| {
        let fault = payload.downcast::<Fault>().map(|fault| *fault).ok().or_else(|| LAST_PANIC.take());
        (fault.unwrap_or_else(|| Fault::new(FaultKind::Panic, "no message")), set_running(outer_rule))
    })
}

fn describe(info: &panic::PanicHookInfo) -> Fault {
    let payload = info.payload();
    let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    let message: String = message.unwrap_or("no message").chars().take(500).collect();
    let is_todo = message.starts_with("not yet implemented") && RUNNING.get().is_some();
    let location = info.location().map(|at| Location { file: at.file().replace('\\', "/"), line: at.line() });
    Fault { location, ..Fault::new(if is_todo { FaultKind::Unwritten } else { FaultKind::Panic }, message) }
}
