//! Tells a slow rule from an endless one, by whether it has been seen to take its time and then return.

use std::collections::BTreeMap;
use std::time::Duration;

use base::process::note::Entry;
use base::threads;

/// A call that returns after this long shows that its rule can be slow.
const LONG_CALL: Duration = Duration::from_millis(40);

/// What looks at a worker's note have shown, over the worker's life.
#[derive(Default)]
pub struct Pace {
    /// The longest call of each rule that was seen to end.
    longest_finished: BTreeMap<usize, Duration>,
    /// How many looks found each rule running during the present request.
    sightings: BTreeMap<usize, u32>,
    /// The call that the last look found on each thread.
    calls: [Option<Call>; threads::MAX],
}

/// A call of a rule, and the time charged when it was first and last seen.
#[derive(Clone, Copy)]
struct Call {
    rule: usize,
    returns: u64,
    first: Duration,
    last: Duration,
}

impl Call {
    fn length(&self) -> Duration {
        self.last.saturating_sub(self.first)
    }
}

impl Pace {
    /// Takes note of a look at each thread, at which the present request had been `charged` so much time.
    pub fn look(&mut self, threads: &[Entry], charged: Duration) {
        for (thread, &Entry { rule, returns, .. }) in threads.iter().enumerate() {
            match (&mut self.calls[thread], rule) {
                (Some(call), Some(rule)) if call.returns == returns => (call.rule, call.last) = (rule, charged),
                _ => {
                    self.end_call(thread);
                    self.calls[thread] = rule.map(|rule| Call { rule, returns, first: charged, last: charged });
                }
            }
            if let Some(rule) = rule {
                *self.sightings.entry(rule).or_default() += 1;
            }
        }
    }

    pub fn request_answered(&mut self) {
        (0..threads::MAX).for_each(|thread| self.end_call(thread));
        self.sightings.clear();
    }

    fn end_call(&mut self, thread: usize) {
        if let Some(call) = self.calls[thread].take() {
            let longest = self.longest_finished.entry(call.rule).or_default();
            *longest = (*longest).max(call.length());
        }
    }

    /// The rule of a call that has taken most of the `limit`. Helpers come first, since the main thread waits for them.
    pub fn stuck_rule(&self, limit: Duration) -> Option<usize> {
        self.calls.iter().flatten().rfind(|call| call.length() >= limit / 2).map(|call| call.rule)
    }

    /// The rule that has used up the `limit` by being slow. `None` if it may never return, or if no rule is to blame.
    pub fn slow_rule(&self, limit: Duration) -> Option<usize> {
        match self.stuck_rule(limit) {
            Some(rule) => self.longest_finished.get(&rule).filter(|longest| **longest >= LONG_CALL).map(|_| rule),
            None => self.sightings.iter().max_by_key(|(_, count)| **count).map(|(rule, _)| *rule),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks every 20 ms at calls of one rule that last so many milliseconds each.
    fn is_slow(calls: &[u64]) -> bool {
        let (mut pace, mut now) = (Pace::default(), 0);
        for (returns, &length) in (0..).zip(calls) {
            for look in (now..now + length).filter(|time| time % 20 == 0) {
                pace.look(&[Entry { rule: Some(4), returns, ended: false }], Duration::from_millis(look));
            }
            now += length;
        }
        pace.slow_rule(Duration::from_secs(3)) == Some(4)
    }

    #[test]
    fn only_a_rule_that_has_returned_slowly_is_called_slow() {
        assert!(is_slow(&[1; 3000]) && is_slow(&[30, 480, 2490]));
        assert!(!is_slow(&[3000]) && !is_slow(&[[1; 200].as_slice(), &[2800]].concat()));
    }

    #[test]
    fn a_stuck_helper_is_blamed_and_not_the_rule_that_waits_for_it() {
        let mut pace = Pace::default();
        for look in 0..150 {
            let in_rule = |rule, returns| Entry { rule: Some(rule), returns, ended: false };
            pace.look(&[in_rule(1, 0), in_rule(2, 0), in_rule(3, look)], Duration::from_millis(20 * look));
        }
        let limit = Duration::from_secs(3);
        assert_eq!((pace.stuck_rule(limit), pace.slow_rule(limit)), (Some(2), None));
    }
}
