//! Tells a slow rule from an endless one, by whether it has been seen to take its time and then return.

use std::collections::BTreeMap;
use std::time::Duration;

use base::process::note::Entry;

/// A call that returns after this long shows that its rule can be slow.
const LONG_CALL: Duration = Duration::from_millis(40);

/// What looks at a worker's note have shown, over the worker's life.
#[derive(Default)]
pub struct Pace {
    /// The longest call of each rule that was seen to end.
    longest_finished: BTreeMap<usize, Duration>,
    /// How many looks found each rule running during the present request.
    sightings: BTreeMap<usize, u32>,
    /// The call that the last look found, and the time charged when it was first and last seen.
    call: Option<(Entry, Duration, Duration)>,
}

impl Pace {
    /// Takes note of a look, at which the present request had been `charged` so much time.
    pub fn look(&mut self, entry: Entry, charged: Duration) {
        match &mut self.call {
            Some((seen, _, last)) if seen.returns == entry.returns && entry.rule.is_some() => *last = charged,
            _ => {
                self.end_call();
                self.call = Some((entry, charged, charged));
            }
        }
        if let Some(rule) = entry.rule {
            *self.sightings.entry(rule).or_default() += 1;
        }
    }

    pub fn request_answered(&mut self) {
        self.end_call();
        self.sightings.clear();
    }

    fn end_call(&mut self) {
        if let Some((Entry { rule: Some(rule), .. }, first, last)) = self.call.take() {
            let longest = self.longest_finished.entry(rule).or_default();
            *longest = (*longest).max(last.saturating_sub(first));
        }
    }

    /// The rule that has used up the `limit` by being slow. `None` if it may never return, or if no rule is to blame.
    pub fn slow_rule(&self, limit: Duration) -> Option<usize> {
        let (entry, first, last) = self.call?;
        if last.saturating_sub(first) < limit / 2 {
            return self.sightings.iter().max_by_key(|(_, count)| **count).map(|(rule, _)| *rule);
        }
        entry.rule.filter(|rule| self.longest_finished.get(rule).is_some_and(|longest| *longest >= LONG_CALL))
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
                pace.look(Entry { rule: Some(4), frame: 0, returns }, Duration::from_millis(look));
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
}
