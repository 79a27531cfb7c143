use std::collections::HashSet;
use std::sync::Barrier;
use std::thread;

use base::blame::{self, attempt, catch};
use base::rules::Rule;
use base::{Fault, FaultKind};

use super::*;

const RULES: [Rule; 2] =
    [Rule { id: "drag", module: "forces", function: "drag" }, Rule { id: "lift", module: "forces", function: "lift" }];

fn in_rule(index: u16, body: impl FnOnce()) {
    let outer = blame::set_running(Some(index));
    body();
    blame::set_running(outer);
}

/// The one result that `body` has on each of several numbers of threads.
fn on_any_threads<T: Send + PartialEq + std::fmt::Debug>(body: impl Fn() -> T + Sync) -> T {
    let alone = body();
    for count in [1, 2, 3, 8] {
        assert_eq!(with_threads(count, &body), alone, "on {count} threads");
    }
    alone
}

/// Runs `work` within a loop of four pieces, on another thread than the caller's.
fn on_helper(work: impl Fn() + Sync) {
    let (caller, both) = (thread::current().id(), Barrier::new(2));
    let first_of = |hand: usize| 2 * hand;
    for_each(0..4, |index| {
        if index == first_of(0) || index == first_of(1) {
            both.wait();
            if thread::current().id() != caller {
                work();
            }
        }
    });
}

#[test]
fn a_sum_has_the_same_bits_on_any_threads() {
    let terms = |range: Range<usize>| range.map(|n| 1.0 / ((n + 1) as f64).powi(2)).sum::<f64>();
    let sum = on_any_threads(|| map(ranges(100_001, 1000), terms).iter().sum::<f64>());
    assert!((sum - std::f64::consts::PI.powi(2) / 6.0).abs() < 1.01e-5);
}

#[test]
fn results_keep_their_order_at_every_length() {
    for count in [0, 1, 7, 8, 9, 1000] {
        let rows = on_any_threads(|| collect(count, 2, |row| collect(9, 1, |column| 9 * row + column)));
        assert!(rows.into_iter().flatten().eq(0..9 * count));
    }
}

#[test]
fn a_small_loop_stays_on_its_thread() {
    let threads = with_threads(4, || map(0..MIN_PIECES - 1, |_| thread::current().id()));
    assert_eq!(HashSet::<_>::from_iter(threads).len(), 1);
}

#[test]
fn two_jobs_run_side_by_side() {
    let both = Barrier::new(2);
    let meet = |job: char| {
        both.wait();
        job
    };
    assert_eq!(with_threads(2, || side_by_side(['a', 'b'], meet)), ['a', 'b']);
}

#[test]
fn the_first_fault_is_raised_after_every_piece_has_run() {
    let (fault, done) = on_any_threads(|| {
        let mut done = [false; 40];
        let fault = catch(&RULES, || {
            for_each(done.iter_mut().enumerate(), |(index, done)| {
                in_rule(1, || assert!(index != 17, "stalled"));
                if index == 30 {
                    in_rule(0, || blame::raise(FaultKind::NotFinite));
                }
                *done = true;
            })
        });
        (fault.unwrap_err(), done)
    });
    assert_eq!(fault.summary(), "the rule `lift` panicked: stalled");
    assert!(fault.location.unwrap().file.ends_with("tests.rs"));
    assert_eq!(done.iter().filter(|done| **done).count(), 38);
}

#[test]
fn a_helper_blames_the_rule_that_the_loop_is_in() {
    let fault: Fault =
        with_threads(2, || catch(&RULES, || in_rule(0, || on_helper(|| panic!("stalled")))).unwrap_err());
    assert_eq!(fault.rule.as_deref(), Some("drag"));
}

#[test]
fn an_unwritten_rule_can_be_skipped_around_a_loop_or_within_it() {
    let unwritten = || in_rule(1, || blame::raise(FaultKind::Unwritten));
    let skipped_by =
        |body: &(dyn Fn() + Sync)| with_threads(2, || catch(&RULES, body).map(|()| blame::skipped(&RULES)).unwrap());
    assert_eq!(skipped_by(&|| assert_eq!(attempt(|| on_helper(unwritten)), None)), ["lift"]);
    assert_eq!(skipped_by(&|| on_helper(|| assert_eq!(attempt(unwritten), None))), ["lift"]);
}
