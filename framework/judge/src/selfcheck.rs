//! Tests the grader: correct answers must pass and known mistakes must fail, on any seed and with room to spare.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context as _, Result};
use base::proof::{Margin, Proof};
use base::report::{CheckResult, Status};
use base::rules::VariantInfo;
use grading::TaskSpec;
use grading::snapshot::Snapshots;

use crate::Standard;
use crate::clues::fields;
use crate::marking::{Trial, grade_task};
use crate::memory::Remembering;
use crate::prober::{Prober, swap_for};
use crate::record::record_cases;
use crate::rounding::Rounded;

fn note_correct(proof: &mut Proof, name: &str, seed: &str, graded: &[(CheckResult, Trial)]) {
    for (result, trial) in graded {
        let worst_rounding =
            trial.verdicts.iter().map(|verdict| verdict.worst_rounding).fold(0.0, f64::max).min(f64::MAX);
        let margin = Margin { worst_correct: worst(trial), worst_rounding, closest_wrong: None };
        proof.margins.entry(result.id.clone()).or_default().merge(margin);
        if result.status != Status::Pass {
            proof
                .problems
                .entry(format!("{name} fails `{}`", result.id))
                .or_insert_with(|| format!("{seed}: {}", result.message));
        }
    }
}

fn note_mistake(proof: &mut Proof, variant: &VariantInfo, seed: &str, graded: &[(CheckResult, Trial)]) {
    let name = describe(variant);
    let failed: Vec<_> = graded.iter().filter(|(result, _)| result.status != Status::Pass).collect();
    for (result, trial) in &failed {
        let closest_wrong = Some(if trial.fault.is_some() { f64::MAX } else { worst(trial) });
        proof.margins.entry(result.id.clone()).or_default().merge(Margin { closest_wrong, ..Margin::default() });
    }
    let ids: Vec<_> = failed.iter().map(|(result, _)| result.id.as_str()).collect();
    proof.failures.entry(name.clone()).or_default().entry(ids.join(", ")).or_insert_with(|| seed.into());
    let named: BTreeSet<_> = failed.iter().map(|(result, _)| result.mistake.as_deref()).collect();
    if failed.is_empty() {
        proof.problems.entry(format!("{name} loses no points")).or_insert_with(|| seed.into());
    } else if let Some(other) = named.into_iter().find(|named| *named != Some(&variant.name)) {
        proof
            .problems
            .entry(format!("{name} is named as \"{}\"", other.unwrap_or("nothing")))
            .or_insert_with(|| seed.into());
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

pub(crate) fn prove(
    tasks: &[TaskSpec],
    solution: &mut dyn Prober,
    public: Option<Snapshots>,
    seeds: Range<u64>,
    standard: Standard,
) -> Result<Proof> {
    let mut proof = Proof { variants: solution.variants()?, ..Proof::default() };
    if let Some(snapshots) = public {
        try_everything(&mut proof, tasks, solution, &snapshots, None)?;
        try_rounding(&mut proof, tasks, solution, &snapshots, "the committed snapshots", standard)?;
        note_hard_examples(&mut proof, &snapshots);
    }
    for seed in seeds {
        let solution = &mut Remembering::new(solution);
        let snapshots = record_cases(tasks, seed, standard, solution).with_context(|| format!("on seed {seed}"))?;
        try_everything(&mut proof, tasks, solution, &snapshots, Some(seed))?;
        try_rounding(&mut proof, tasks, solution, &snapshots, &format!("seed {seed}"), standard)?;
    }
    Ok(proof)
}

/// An answer that is right to five digits must earn full marks.
fn try_rounding(
    proof: &mut Proof,
    tasks: &[TaskSpec],
    solution: &mut dyn Prober,
    snapshots: &Snapshots,
    seed: &str,
    standard: Standard,
) -> Result<()> {
    solution.swap(Vec::new());
    for (task, factor) in tasks.iter().flat_map(|task| [(task, 1.0 - 1e-5), (task, 1.0 + 1e-5)]) {
        for (result, trial) in grade_task(task, snapshots, &mut Rounded { exact: solution, factor }, None)? {
            let largest = proof.rounded.entry(result.id.clone()).or_default();
            *largest = largest.max(worst(&trial));
            if result.status == Status::Pass {
                continue;
            }
            if standard == Standard::FirstRelease {
                proof.notes.insert(format!(
                    "`{}` takes points from an answer that is right to five digits; see `Tolerance::FIVE_DIGITS`",
                    task.rule
                ));
            } else {
                let problem = format!("the solution fails `{}` when it is rounded to five digits", result.id);
                proof.problems.entry(problem).or_insert_with(|| format!("{seed}: {}", result.message));
            }
        }
    }
    Ok(())
}

/// Notes the checks whose first case has numbers of more than three digits.
fn note_hard_examples(proof: &mut Proof, snapshots: &Snapshots) {
    let is_short = |number: &f64| base::number(*number, 3).parse() == Ok(*number);
    let mut hard = Vec::new();
    for (check, snapshot) in snapshots {
        if !fields::of(&snapshot.cases[0].input).iter().flat_map(|field| &field.numbers).all(is_short) {
            hard.push(format!("`{check}`"));
        }
    }
    if !hard.is_empty() {
        proof
            .notes
            .insert(format!("the first case cannot be worked by hand in {}; see `Check::example`", hard.join(", ")));
    }
}

fn try_everything(
    proof: &mut Proof,
    tasks: &[TaskSpec],
    solution: &mut dyn Prober,
    snapshots: &Snapshots,
    seed: Option<u64>,
) -> Result<()> {
    let seed_name = seed.map_or("the committed snapshots".into(), |seed| format!("seed {seed}"));
    solution.swap(Vec::new());
    for task in tasks {
        note_correct(proof, "the solution", &seed_name, &grade_task(task, snapshots, solution, None)?);
    }
    for variant in proof.variants.clone() {
        solution.swap(swap_for(&variant));
        // A change to one rule must cost no other rule anything. One seed is enough to show that.
        for task in tasks.iter().filter(|task| task.rule == variant.rule || seed.is_none()) {
            let graded = grade_task(task, snapshots, solution, None)?;
            if task.rule == variant.rule && variant.nudge.is_some() {
                note_mistake(proof, &variant, &seed_name, &graded);
            } else {
                note_correct(proof, &describe(&variant), &seed_name, &graded);
            }
        }
    }
    Ok(())
}
