//! Changes one input at a time, and compares a rule with what the solution did then.
//!
//! Students have no solution to run, so its results are recorded. Each is stored as a fingerprint, which is one weighted
//! sum of its numbers: enough to recognise the result, and too little to rebuild it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use grading::CheckSpec;
use grading::snapshot::{Case, Experiments, Fingerprints, Snapshot};
use serde_json::Value;

use super::changes::{self, Change, Experiment};
use super::{fields, listed, units};
use crate::marking::Trial;
use crate::prober::Prober;

/// A slow rule gets fewer experiments, so that they never hold up a verdict for long.
const TIME_LIMIT: Duration = Duration::from_millis(250);

/// The cases to experiment on. Results with no floats agree by chance too easily, so those use every case.
pub fn chosen_cases(cases: &[Case]) -> Vec<usize> {
    let count = cases.len();
    if count <= 3 || is_discrete(cases) { (0..count).collect() } else { vec![1, count / 2, count - 1] }
}

pub fn is_discrete(cases: &[Case]) -> bool {
    cases.iter().all(|case| fields::of_rows(&case.rows).is_empty())
}

/// A weighted sum of the numbers, and how far from it the sum of the same numbers may be after rounding.
fn fingerprint(rows: &[Value]) -> (f64, f64) {
    let (mut sum, mut size) = (0.0, 0.0);
    for (index, number) in fields::numbers(rows).into_iter().enumerate() {
        // No two weights are alike, and the 0.37 tells a 0 from a number that is missing.
        let weight = 1.0 + ((index + 1) as f64).sqrt().fract() + (index as f64 * 0.618_034).fract();
        sum += weight * (number + 0.37);
        size += weight * (number.abs() + 0.37);
    }
    (sum, 3e-6 * size)
}

fn matches(results: &[Vec<Value>], recorded: &[f64]) -> bool {
    let is_same = |(rows, recorded): (&Vec<Value>, &f64)| {
        let (sum, allowed) = fingerprint(rows);
        (sum - recorded).abs() <= allowed
    };
    results.len() == recorded.len() && results.iter().zip(recorded).all(is_same)
}

fn stored(results: &[Vec<Value>]) -> Vec<f64> {
    results.iter().map(|rows| format!("{:.6e}", fingerprint(rows).0).parse().unwrap_or_default()).collect()
}

/// Runs a rule on changed inputs.
pub(super) struct Runner<'a> {
    check: &'a CheckSpec,
    pub inputs: Vec<&'a Value>,
    rule: &'a mut dyn Prober,
    /// No more is run after this.
    deadline: Option<Instant>,
}

impl<'a> Runner<'a> {
    fn new(check: &'a CheckSpec, snapshot: &'a Snapshot, cases: &[usize], rule: &'a mut dyn Prober) -> Self {
        Self { check, inputs: cases.iter().map(|&case| &snapshot.cases[case].input).collect(), rule, deadline: None }
    }

    /// The results on each case, if the change suits them all and the rule gets through them all.
    pub fn run(&mut self, change: &dyn Fn(&Value) -> Option<Value>) -> Option<Vec<Vec<Value>>> {
        let mut results = Vec::new();
        for input in &self.inputs {
            if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return None;
            }
            results.push(self.rule.probe(self.check, &change(input)?).ok()?);
        }
        Some(results)
    }

    fn experiment(&mut self, experiment: &Experiment) -> Option<Vec<Vec<Value>>> {
        self.run(&|input| experiment.apply(input))
    }

    /// The experiments that suit any of the cases.
    fn experiments(&self) -> Vec<Experiment> {
        let mut all: Vec<Experiment> = Vec::new();
        for experiment in self.inputs.iter().rev().flat_map(|input| changes::experiments(input)) {
            if !all.iter().any(|known| known.field == experiment.field && known.change == experiment.change) {
                all.push(experiment);
            }
        }
        all
    }

    /// Whether the results hold nothing but zeros and copies of inputs, as after a step of no time.
    fn is_trivial(&self, results: &[Vec<Value>]) -> bool {
        self.inputs.iter().zip(results).all(|(&input, rows)| {
            let given = fields::numbers(std::slice::from_ref(input));
            fields::numbers(rows).iter().all(|number| *number == 0.0 || given.contains(number))
        })
    }
}

pub fn record(check: &CheckSpec, snapshot: &Snapshot, solution: &mut dyn Prober) -> Experiments {
    let cases = chosen_cases(&snapshot.cases);
    let unchanged: Vec<_> = cases.iter().map(|&case| snapshot.cases[case].rows.clone()).collect();
    let mut runner = Runner::new(check, snapshot, &cases, solution);
    let mut fingerprints = Fingerprints::new();
    for experiment in runner.experiments() {
        let Some(results) = runner.experiment(&experiment) else { continue };
        let is_empty = matches!(experiment.change, Change::Zero | Change::Flat) && runner.is_trivial(&results);
        if !is_empty && !matches(&results, &stored(&unchanged)) {
            fingerprints.insert(experiment.key(), stored(&results));
        }
    }
    let units = units::obeyed(&mut runner, &unchanged);
    Experiments { cases, solution: fingerprints, mistakes: BTreeMap::new(), units }
}

/// What a known mistake gives with each input neutral, where that does not make it right.
pub fn record_mistake(
    check: &CheckSpec,
    snapshot: &Snapshot,
    recorded: &Experiments,
    mistake: &mut dyn Prober,
) -> Fingerprints {
    let mut fingerprints = Fingerprints::new();

    let mut runner = Runner::new(check, snapshot, &recorded.cases, mistake);
    for experiment in runner.experiments() {
        let Some(right) = recorded.solution.get(&experiment.key()) else { continue };
        if matches!(experiment.change, Change::One | Change::NoRotation)
            && let Some(results) = runner.experiment(&experiment)
            && !matches(&results, right)
        {
            fingerprints.insert(experiment.key(), stored(&results));
        }
    }
    fingerprints
}

pub(super) fn clues(check: &CheckSpec, snapshot: &Snapshot, trial: &Trial, rule: &mut dyn Prober) -> Vec<String> {
    let Some(recorded) = &snapshot.experiments else { return Vec::new() };
    // A couple of cases, or a handful of indices or truth values, would fit too many experiments by chance.
    let count: usize = snapshot.cases.iter().map(|case| fields::numbers(&case.rows).len()).sum();
    let is_weak = recorded.cases.len() < 3 || is_discrete(&snapshot.cases) && count < 40;
    if is_weak || !trial.failed_cases().any(|case| recorded.cases.contains(&case)) {
        return Vec::new();
    }
    let own: Vec<_> = recorded.cases.iter().map(|&case| trial.outputs[case].clone()).collect();
    let mut runner = Runner::new(check, snapshot, &recorded.cases, rule);
    runner.deadline = Some(Instant::now() + TIME_LIMIT);
    let mut experiments = runner.experiments();
    experiments.retain(|experiment| recorded.solution.contains_key(&experiment.key()));
    let right = |experiment: &Experiment| &recorded.solution[&experiment.key()];

    let explains = |experiment: &&Experiment| matches(&own, right(experiment));
    let explanations: Vec<_> = experiments.iter().filter(explains).map(Experiment::condition).collect();
    // Many changes that all fit would each be a guess.
    if (1..=3).contains(&explanations.len()) {
        return vec![format!("Your numbers are what a right answer gives when {}.", explanations.join(", or when "))];
    }

    let (mut ignored, mut right_when, mut known) = (Vec::new(), Vec::new(), None);
    for experiment in experiments.iter().filter(|tried| tried.is_neutral || tried.change == Change::Doubled) {
        let Some(results) = runner.experiment(experiment) else { continue };
        if !experiment.is_neutral {
            if results == own && !is_discrete(&snapshot.cases) {
                ignored.push(format!("`{}`", experiment.field));
            }
        } else if matches(&results, right(experiment)) {
            right_when.push(experiment.condition());
        } else if known.is_none() {
            known = known_mistake(snapshot, recorded, experiment, &results);
        }
    }
    let mut clues = Vec::new();
    if (1..=3).contains(&ignored.len()) {
        clues.push(format!("Your result does not depend on {} here, and it should.", listed(&ignored)));
    }
    if (1..=3).contains(&right_when.len()) {
        clues.push(format!("Your rule is right when {}. Look at what that hides.", right_when.join(", or when ")));
    } else if right_when.is_empty() {
        clues.extend(known);
    }
    clues.extend(units::clue(&mut runner, &recorded.units, &own));
    clues
}

fn known_mistake(
    snapshot: &Snapshot,
    recorded: &Experiments,
    experiment: &Experiment,
    results: &[Vec<Value>],
) -> Option<String> {
    let mut fitting = snapshot.mistakes.iter().filter(|mistake| {
        let fingerprints = recorded.mistakes.get(&mistake.name).and_then(|all| all.get(&experiment.key()));
        fingerprints.is_some_and(|fingerprints| matches(results, fingerprints))
    });
    let mistake = fitting.next()?;
    fitting.next().is_none().then(|| {
        format!(
            "There seem to be two mistakes. When {}, only a known one is left: {}. {}",
            experiment.condition(),
            mistake.name,
            mistake.nudge
        )
    })
}
