//! One case of a check, run and judged inside a student's own test or under their debugger. No mark comes from here.
//!
//! A student's crate can name nothing of a homework's checks but `given::serve`. So the case is left where the `serve`
//! of the checks' layer looks first, and that unwinds with its verdict instead of serving.

use std::cell::Cell;
use std::panic;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How long a test waits for a rule, in short spells, so that a stop in a debugger counts as one.
const SPELL: Duration = Duration::from_millis(20);
const SPELLS: u32 = 300;
/// The stack that a worker's main thread usually has.
const STACK: usize = 8 << 20;

/// Runs a check's probe on one input, and panics with the grader's message if the results are wrong.
///
/// `cargo xtask grade HW --check ID --as-test` writes a test that uses this. Both texts are JSON. Without `expected`,
/// the results are held only to the check's laws.
#[macro_export]
macro_rules! assert_case {
    (check: $check:expr, input: $input:expr $(, expected: $expected:expr)? $(,)?) => {
        $crate::case::Case { check: $check, input: $input, expected: None$(.or(Some($expected)))? }
            .assert($crate::serve_rules!())
    };
}

/// Like [`assert_case!`], but with no time limit, and it prints the verdict.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_case {
    (check: $check:expr, input: $input:expr $(, expected: $expected:expr)? $(,)?) => {
        $crate::case::Case { check: $check, input: $input, expected: None$(.or(Some($expected)))? }
            .report($crate::serve_rules!())
    };
}

#[doc(hidden)]
#[macro_export]
#[allow(clippy::crate_in_macro_def, reason = "the rules are in the student's crate")]
macro_rules! serve_rules {
    () => {
        || {
            use crate::rules;
            ::given::serve(::given::rule_table!(), Vec::new())
        }
    };
}

#[derive(Debug, Clone, Copy)]
pub struct Case {
    pub check: &'static str,
    pub input: &'static str,
    pub expected: Option<&'static str>,
}

/// What was wrong with a case, if anything was.
struct Judged(Option<String>);

thread_local! {
    static WAITING: Cell<Option<Case>> = const { Cell::new(None) };
}

/// If a case is waiting, gives it to `judge` and does not return. `judge` says what was wrong.
pub fn answer_waiting(judge: &dyn Fn(Case) -> Option<String>) {
    if let Some(case) = WAITING.take() {
        panic::resume_unwind(Box::new(Judged(judge(case))));
    }
}

impl Case {
    // Being inline, this is compiled only into the tests that call it.
    #[inline]
    #[track_caller]
    pub fn assert(self, serve: fn()) {
        let (sender, receiver) = mpsc::channel();
        let thread = std::thread::Builder::new().name(self.check.into()).stack_size(STACK);
        thread.spawn(move || sender.send(self.failure(serve))).expect("a thread can be started");
        let mut answers = (0..SPELLS).map(|_| receiver.recv_timeout(SPELL));
        let failure = match answers.find(|answer| *answer != Err(RecvTimeoutError::Timeout)) {
            Some(answer) => answer.expect("the case is judged"),
            None => Some(format!("The rule is still running after {:?}; is there an endless loop?", SPELL * SPELLS)),
        };
        if let Some(failure) = failure {
            panic!("`{}` fails on this case.\n{failure}", self.check);
        }
    }

    pub fn report(self, serve: fn()) {
        match self.failure(serve) {
            Some(failure) => println!("`{}` fails on this case.\n{failure}", self.check),
            None => println!("`{}` passes on this case.", self.check),
        }
    }

    fn failure(self, serve: fn()) -> Option<String> {
        WAITING.set(Some(self));
        let payload = panic::catch_unwind(serve).expect_err("`given::serve` calls `grading::serve`");
        payload.downcast::<Judged>().unwrap_or_else(|other| panic::resume_unwind(other)).0
    }
}
