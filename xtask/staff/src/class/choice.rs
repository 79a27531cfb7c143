//! Which of a student's attempts counts, and what about that needs a look.

use base::number;

use super::lateness::Lateness;
use super::newest::{compare, newest};
use super::record::{Attempt, Record, Route};
use super::scheme::Scheme;
use crate::files;

/// A reason for a person to look.
#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub text: String,
    /// Whether the mark stays out of the roster until then, because uploading it would be a guess.
    pub holds_back: bool,
}

impl Doubt {
    pub fn new(text: impl Into<String>, holds_back: bool) -> Self {
        Self { text: text.into(), holds_back }
    }
}

/// A record's attempts, with what is needed to weigh them.
pub struct Candidates<'a> {
    pub record: &'a Record,
    pub scheme: &'a Scheme,
    /// How late each attempt is.
    pub lateness: &'a [Lateness],
    /// Whether a roster shows that only one student has this name.
    pub has_no_namesake: bool,
}

impl Candidates<'_> {
    /// The newest attempt that came before the cut-off or, if none did, the newest of all.
    pub fn default_choice(&self) -> usize {
        let all = 0..self.record.attempts.len();
        let in_time = newest(self.record, all.clone().filter(|index| !self.is_past_cutoff(*index)));
        in_time.or(newest(self.record, all)).unwrap_or(0)
    }

    /// Why the default choice may be the wrong one.
    pub fn doubts(&self, chosen: usize) -> Vec<Doubt> {
        let (record, mut doubts) = (self.record, Vec::new());
        let attempt = &record.attempts[chosen];
        let arrival = &record.attempts[record.unpatched(chosen)].arrival;
        if arrival.route == Route::Name && record.identity.lms.is_some() && !self.has_no_namesake {
            doubts.push(Doubt::new("it replaces their LMS upload, matched only by name", false));
        }
        for (index, other) in record.attempts.iter().enumerate().filter(|(index, _)| *index != chosen) {
            if !record.replaced.contains(&other.hash) || other.patch_of.is_some() {
                doubts.extend(self.doubt_beside(chosen, index));
            }
        }
        if let Some(last) = doubts.last_mut() {
            let patch = if self.lacks(attempt).is_empty() { "" } else { ", or grade it again with --patch" };
            last.text += &format!(" (attempt {} counts; settle it under `attempt`{patch})", chosen + 1);
        }
        doubts
    }

    fn doubt_beside(&self, chosen: usize, index: usize) -> Option<Doubt> {
        let (attempt, other, name) = (&self.record.attempts[chosen], &self.record.attempts[index], index + 1);
        if self.is_past_cutoff(index) && !self.is_past_cutoff(chosen) {
            return Some(Doubt::new(format!("attempt {name} came after the cut-off"), false));
        }
        let (own, theirs) = (&self.record.attempts[self.record.unpatched(chosen)].arrival, &other.arrival);
        let differs = !attempt.has_same_rules(other);
        let are_both_by_name = own.route == Route::Name && theirs.route == Route::Name && other.patch_of.is_none();
        let came_together = own.shares_name && theirs.shares_name;
        let is_elsewhere = own.place != theirs.place && !theirs.place.is_empty();
        if differs && are_both_by_name && is_elsewhere && (came_together || !self.has_no_namesake) {
            let (own, theirs) = (own.short_place(), theirs.short_place());
            let text = format!("`{own}` and `{theirs}` may be two students' work; if so, name each after their login");
            return Some(Doubt::new(text, came_together));
        }

        let (before, after) = (self.points(index), self.points(chosen));
        let drop = (after < before).then(|| format!("lowers the mark from {} to {}", shown(before), shown(after)));
        let lacking = self.lacking(attempt, other);
        let is_certain = compare(self.record, chosen, index).is_certain;
        let mut findings = Vec::new();
        if !is_certain && (differs || drop.is_some()) {
            findings.push("may be older".to_owned());
        }
        if !lacking.is_empty() {
            findings.push(format!("lacks {}", lacking.join(", ")));
        }
        // What a student withdraws through the LMS is their own doing, but a file passed on by hand may be a patch.
        let holds_back = drop.is_some() && (!is_certain || !lacking.is_empty() && own.route != Route::Lms);
        findings.extend(drop);
        let text = format!("beside attempt {name}, this one {}", findings.join(" and "));
        (!findings.is_empty()).then(|| Doubt::new(text, holds_back))
    }

    fn lacks(&self, attempt: &Attempt) -> Vec<String> {
        self.record.attempts.iter().flat_map(|other| self.lacking(attempt, other)).collect()
    }

    /// The student's own work that `other` has and `attempt` does not.
    fn lacking(&self, attempt: &Attempt, other: &Attempt) -> Vec<String> {
        let is_lacking = |(name, hash): &(&str, &str)| {
            let is_edited = self.scheme.skeleton.0.get(*name).is_some_and(|text| files::hash(text) != *hash);
            is_edited && attempt.rule_hashes().all(|(own, _)| own != *name)
        };
        let mut lacking: Vec<_> = other.rule_hashes().filter(is_lacking).map(|(name, _)| name.to_owned()).collect();
        if attempt.written.is_empty() && !other.written.is_empty() {
            lacking.push("the written work".into());
        }
        lacking
    }

    /// The checks' points with the extra credit, less any penalty.
    fn points(&self, index: usize) -> Option<f64> {
        let report = self.record.attempts[index].report()?;
        let late = self.scheme.deadline.as_ref().zip(self.lateness[index].days);
        Some((report.score + report.extra_credit) * (1.0 - late.map_or(0.0, |(deadline, days)| deadline.penalty(days))))
    }

    fn is_past_cutoff(&self, index: usize) -> bool {
        let late = self.scheme.deadline.as_ref().zip(self.lateness[index].days);
        late.is_some_and(|(deadline, days)| deadline.is_past_cutoff(days))
    }
}

fn shown(points: Option<f64>) -> String {
    points.map_or("none".into(), |points| number(points, 6))
}
