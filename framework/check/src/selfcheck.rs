//! Tests the grader: correct answers must pass and known mistakes must fail, on any seed and with room to spare.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context as _, Result};
use scene::rules::VariantInfo;
use serde::{Deserialize, Serialize};

use crate::Task;
use crate::judge::{Trial, grade_task};
use crate::prober::{Prober, swap_for};
use crate::record::record;
use crate::report::{CheckResult, Status};
use crate::snapshot::Snapshots;

/// The share of a rounding tolerance that a correct answer may use.
const ROUNDING_SHARE: f64 = 0.01;

/// What a run of `selfcheck` found. Runs on different seeds can be [merged](Self::merge).
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Proof {
    pub variants: Vec<VariantInfo>,
    /// By check.
    pub margins: BTreeMap<String, Margin>,
    /// For each mistake: each set of checks that it was seen to fail, with one seed on which it did.
    failures: BTreeMap<String, BTreeMap<String, String>>,
    /// Each problem, with one seed that shows it.
    problems: BTreeMap<String, String>,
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
    fn merge(&mut self, other: Self) {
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

    fn note_correct(&mut self, name: &str, seed: &str, graded: &[(CheckResult, Trial)]) {
        for (result, trial) in graded {
            let worst_rounding =
                trial.verdicts.iter().map(|verdict| verdict.worst_rounding).fold(0.0, f64::max).min(f64::MAX);
            let margin = Margin { worst_correct: worst(trial), worst_rounding, closest_wrong: None };
            self.margins.entry(result.id.clone()).or_default().merge(margin);
            if result.status != Status::Pass {
                self.problems
                    .entry(format!("{name} fails `{}`", result.id))
                    .or_insert_with(|| format!("{seed}: {}", result.message));
            }
        }
    }

    fn note_mistake(&mut self, variant: &VariantInfo, seed: &str, graded: &[(CheckResult, Trial)]) {
        let name = describe(variant);
        let failed: Vec<_> = graded.iter().filter(|(result, _)| result.status != Status::Pass).collect();
        for (result, trial) in &failed {
            let closest_wrong = Some(if trial.fault.is_some() { f64::MAX } else { worst(trial) });
            self.margins.entry(result.id.clone()).or_default().merge(Margin { closest_wrong, ..Margin::default() });
        }
        let ids: Vec<_> = failed.iter().map(|(result, _)| result.id.as_str()).collect();
        self.failures.entry(name.clone()).or_default().entry(ids.join(", ")).or_insert_with(|| seed.into());
        let named: BTreeSet<_> = failed.iter().map(|(result, _)| result.mistake.as_deref()).collect();
        if failed.is_empty() {
            self.problems.entry(format!("{name} loses no points")).or_insert_with(|| seed.into());
        } else if let Some(other) = named.into_iter().find(|named| *named != Some(&variant.name)) {
            self.problems
                .entry(format!("{name} is named as \"{}\"", other.unwrap_or("nothing")))
                .or_insert_with(|| seed.into());
        }
    }
}

/// Finite, because JSON has no infinity.
fn worst(trial: &Trial) -> f64 {
    trial.verdicts.iter().map(|verdict| verdict.worst).fold(0.0, f64::max).min(f64::MAX)
}

fn describe(variant: &VariantInfo) -> String {
    let kind = if variant.nudge.is_some() { "mistake" } else { "correct answer" };
    format!("the {kind} \"{}\" of `{}`", variant.name, variant.rule)
}

pub(crate) fn prove<R>(
    tasks: &[Task<R>],
    solution: &mut dyn Prober<R>,
    public: Option<Snapshots>,
    seeds: Range<u64>,
) -> Result<Proof> {
    let mut proof = Proof { variants: solution.variants()?, ..Proof::default() };
    if let Some(snapshots) = public {
        try_everything(&mut proof, tasks, solution, &snapshots, None)?;
    }
    for seed in seeds {
        let snapshots = record(tasks, seed, solution).with_context(|| format!("on seed {seed}"))?;
        try_everything(&mut proof, tasks, solution, &snapshots, Some(seed))?;
    }
    Ok(proof)
}

fn try_everything<R>(
    proof: &mut Proof,
    tasks: &[Task<R>],
    solution: &mut dyn Prober<R>,
    snapshots: &Snapshots,
    seed: Option<u64>,
) -> Result<()> {
    let seed_name = seed.map_or("the committed snapshots".into(), |seed| format!("seed {seed}"));
    solution.swap(Vec::new());
    for task in tasks {
        proof.note_correct("the solution", &seed_name, &grade_task(task, snapshots, solution)?);
    }
    for variant in proof.variants.clone() {
        solution.swap(swap_for(&variant));
        // A change to one rule must cost no other rule anything. One seed is enough to show that.
        for task in tasks.iter().filter(|task| task.rule == variant.rule || seed.is_none()) {
            let graded = grade_task(task, snapshots, solution)?;
            if task.rule == variant.rule && variant.nudge.is_some() {
                proof.note_mistake(&variant, &seed_name, &graded);
            } else {
                proof.note_correct(&describe(&variant), &seed_name, &graded);
            }
        }
    }
    Ok(())
}
