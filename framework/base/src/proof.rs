//! What `selfcheck` has found out about a grader.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::rules::VariantInfo;

/// The share of a rounding tolerance that a correct answer may use.
const ROUNDING_SHARE: f64 = 0.01;

/// What a run of `selfcheck` found. Runs on different seeds can be [merged](Self::merge).
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Proof {
    pub variants: Vec<VariantInfo>,
    /// By check.
    pub margins: BTreeMap<String, Margin>,
    /// For each mistake: each set of checks that it was seen to fail, with one seed on which it did.
    pub failures: BTreeMap<String, BTreeMap<String, String>>,
    /// Each problem, with one seed that shows it.
    pub problems: BTreeMap<String, String>,
    /// What an author should know, and may accept.
    #[serde(default)]
    pub notes: BTreeSet<String>,
    /// By check: the largest error of the solution when it is rounded to five digits, as a multiple of the tolerance.
    #[serde(default)]
    pub rounded: BTreeMap<String, f64>,
}

/// What `selfcheck` found out about a homework's ghosts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct GhostFindings {
    pub problems: Vec<String>,
    /// What an author should know, and may accept.
    pub notes: Vec<String>,
}

/// Errors as multiples of the tolerance: below 1 passes.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Margin {
    pub worst_correct: f64,
    /// The same, among tolerances that allow only for rounding.
    pub worst_rounding: f64,
    /// The closest that a failing mistake came to passing. `None` if no mistake fails the check.
    pub closest_wrong: Option<f64>,
}

impl Margin {
    pub fn merge(&mut self, other: Self) {
        self.worst_correct = self.worst_correct.max(other.worst_correct);
        self.worst_rounding = self.worst_rounding.max(other.worst_rounding);
        self.closest_wrong = self.closest_wrong.into_iter().chain(other.closest_wrong).reduce(f64::min);
    }
}

impl Proof {
    pub fn merge(&mut self, other: Self) {
        self.variants = other.variants;
        other.margins.into_iter().for_each(|(check, margin)| self.margins.entry(check).or_default().merge(margin));
        other.failures.into_iter().for_each(|(mistake, seen)| self.failures.entry(mistake).or_default().extend(seen));
        self.problems.extend(other.problems);
        self.notes.extend(other.notes);
        for (check, error) in other.rounded {
            let worst = self.rounded.entry(check).or_default();
            *worst = worst.max(error);
        }
    }

    /// Empty if the grader is sound.
    pub fn problems(&self) -> Vec<String> {
        let mut problems: Vec<_> =
            self.problems.iter().map(|(problem, example)| format!("{problem} ({example})")).collect();
        for (mistake, seen) in self.failures.iter().filter(|(_, seen)| seen.len() > 1) {
            let outcomes: Vec<_> = seen.iter().map(|(checks, seed)| format!("[{checks}] on {seed}")).collect();
            problems.push(format!(
                "{mistake} does not lose the same points on every seed: it fails {}",
                outcomes.join(" but ")
            ));
        }
        for (check, margin) in &self.margins {
            if margin.worst_rounding > ROUNDING_SHARE {
                let share = margin.worst_rounding;
                problems.push(format!("a correct answer uses {share:.1e} of the rounding tolerance of `{check}`; the limit is {ROUNDING_SHARE}"));
            }
            if margin.closest_wrong.is_none() {
                problems.push(format!("no known mistake fails `{check}`, so nothing shows that it can fail"));
            }
        }
        problems
    }
}
