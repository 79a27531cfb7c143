//! Changes one input at a time, and compares a rule with what the solution did then.
//!
//! Students have no solution to run, so its results are recorded. Each is stored as a fingerprint, which is one weighted
//! sum of its numbers: enough to recognise the result, and too little to rebuild it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use grading::CheckSpec;
use grading::snapshot::{Case, Experiments, Fingerprints, Snapshot};
use serde_json::Value;

use super::changes::{self, Change, Experiment};
use super::runner::Runner;
use super::{fields, inputs, joined, units};
use crate::naming::Run;
use crate::prober::Prober;

/// The cases to experiment on. Results with no floats agree by chance too easily, so those use every case.
pub fn chosen_cases(cases: &[Case]) -> Vec<usize> {
    let count = cases.len();
    if count <= 3 || is_discrete(cases) { (0..count).collect() } else { vec![1, count / 2, count - 1] }
}

pub fn is_discrete(cases: &[Case]) -> bool {
    cases.iter().all(|case| fields::of_rows(&case.rows).is_empty())
}

/// A weighted sum of the numbers of a result.
pub(super) struct Fingerprint {
    pub sum: f64,
    /// What the sum would be if every number were 0.
    pub at_zero: f64,
    /// How far the sum of the same numbers may be from it after rounding.
    pub rounding: f64,
}

impl Fingerprint {
    pub fn of(rows: &[Value]) -> Self {
        // This tells a 0 from a number that is missing.
        const OFFSET: f64 = 0.37;
        let mut print = Self { sum: 0.0, at_zero: 0.0, rounding: 0.0 };
        for (index, number) in fields::numbers(rows).into_iter().enumerate() {
            // No two weights are alike.
            let weight = 1.0 + ((index + 1) as f64).sqrt().fract() + (index as f64 * 0.618_034).fract();
            print.sum += weight * (number + OFFSET);
            print.at_zero += weight * OFFSET;
            print.rounding += 3e-6 * weight * (number.abs() + OFFSET);
        }
        print
    }
}

pub(super) fn matches(results: &[Vec<Value>], recorded: &[f64]) -> bool {
    let is_same = |(rows, recorded): (&Vec<Value>, &f64)| {
        let print = Fingerprint::of(rows);
        (print.sum - recorded).abs() <= print.rounding
    };
    results.len() == recorded.len() && results.iter().zip(recorded).all(is_same)
}

fn stored(results: &[Vec<Value>]) -> Vec<f64> {
    results.iter().map(|rows| format!("{:.6e}", Fingerprint::of(rows).sum).parse().unwrap_or_default()).collect()
}

/// Whether the results hold nothing but zeros and copies of their input, as after a step of no time.
pub(crate) fn is_trivial(input: &Value, rows: &[Value]) -> bool {
    let given = fields::numbers(std::slice::from_ref(input));
    let is_given = |number: &f64| number.abs() < 1e-12 || given.iter().any(|other| (number - other).abs() < 1e-12);
    fields::of_rows(rows).iter().flat_map(|field| &field.numbers).all(is_given)
}

pub fn record(check: &CheckSpec, snapshot: &Snapshot, solution: &mut dyn Prober) -> Experiments {
    let cases = chosen_cases(&snapshot.cases);
    let inputs: Vec<_> = cases.iter().map(|&case| &snapshot.cases[case].input).collect();
    let unchanged: Vec<_> = cases.iter().map(|&case| snapshot.cases[case].rows.clone()).collect();
    let mut runner = Runner::for_staff(check, solution);
    let (mut fingerprints, mut unnoticed) = (Fingerprints::new(), Vec::new());
    for experiment in changes::experiments(&inputs::survey(&snapshot.cases)) {
        let Some(results) = runner.run_all(&inputs, &|input| experiment.apply(input)) else { continue };
        if !matches(&results, &stored(&unchanged)) {
            fingerprints.insert(experiment.key(), stored(&results));
        } else if matches!(experiment.change, Change::Doubled | Change::Conjugate) {
            unnoticed.push(experiment.key());
        }
    }
    let units = units::obeyed(&mut runner, &inputs, &unchanged);
    Experiments { cases, solution: fingerprints, mistakes: BTreeMap::new(), units, unnoticed }
}

/// What a known mistake gives with each input neutral, where that does not make it right.
pub fn record_mistake(
    check: &CheckSpec,
    snapshot: &Snapshot,
    recorded: &Experiments,
    mistake: &mut dyn Prober,
) -> Fingerprints {
    let inputs: Vec<_> = recorded.cases.iter().map(|&case| &snapshot.cases[case].input).collect();
    let (mut runner, mut fingerprints) = (Runner::for_staff(check, mistake), Fingerprints::new());
    for experiment in changes::experiments(&inputs::survey(&snapshot.cases)) {
        if matches!(experiment.change, Change::One | Change::NoRotation)
            && let Some(right) = recorded.solution.get(&experiment.key())
            && let Some(results) = runner.run_all(&inputs, &|input| experiment.apply(input))
            && !matches(&results, right)
        {
            fingerprints.insert(experiment.key(), stored(&results));
        }
    }
    fingerprints
}

/// A student's rule beside the recorded experiments of one check.
pub(super) struct Bench<'a> {
    pub snapshot: &'a Snapshot,
    pub recorded: &'a Experiments,
    pub experiments: Vec<Experiment>,
    /// For each case that was experimented on: its input, the rule's results and the solution's.
    pub inputs: Vec<&'a Value>,
    pub own: Vec<Vec<Value>>,
    pub expected: Vec<Vec<Value>>,
    /// The rule's results in each experiment that has been run, since several clues draw on the same ones.
    results: RefCell<BTreeMap<String, Option<Vec<Vec<Value>>>>>,
}

impl<'a> Bench<'a> {
    /// `None` where the experiments would prove nothing.
    pub fn new(run: &Run<'a>) -> Option<Self> {
        let Run { snapshot, trial, .. } = run;
        let recorded = snapshot.experiments.as_ref()?;
        // A couple of cases, or a handful of indices or truth values, would fit too many experiments by chance.
        let count: usize = snapshot.cases.iter().map(|case| fields::numbers(&case.rows).len()).sum();
        let is_weak = recorded.cases.len() < 3 || is_discrete(&snapshot.cases) && count < 40;
        if is_weak || !trial.failed_cases().any(|case| recorded.cases.contains(&case)) {
            return None;
        }
        Some(Self {
            snapshot,
            recorded,
            experiments: changes::experiments(&inputs::survey(&snapshot.cases)),
            inputs: recorded.cases.iter().map(|&case| &snapshot.cases[case].input).collect(),
            own: recorded.cases.iter().map(|&case| trial.outputs.get(case).cloned()).collect::<Option<_>>()?,
            expected: recorded.cases.iter().map(|&case| snapshot.cases[case].rows.clone()).collect(),
            results: RefCell::default(),
        })
    }

    /// The solution's fingerprints, if the experiment changed them.
    pub fn right(&self, experiment: &Experiment) -> Option<&'a [f64]> {
        self.recorded.solution.get(&experiment.key()).map(Vec::as_slice)
    }

    pub fn run(&self, runner: &mut Runner, experiment: &Experiment) -> Option<Vec<Vec<Value>>> {
        let run = || runner.run_all(&self.inputs, &|input| experiment.apply(input));
        self.results.borrow_mut().entry(experiment.key()).or_insert_with(run).clone()
    }

    /// Whether the error in a case is so large that no change to an input could make it pass for rounding.
    pub fn is_clearly_wrong(&self, case: usize) -> bool {
        const MARGIN: f64 = 50.0;
        let (own, expected) = (Fingerprint::of(&self.own[case]), Fingerprint::of(&self.expected[case]));
        (own.sum - expected.sum).abs() > MARGIN * expected.rounding
    }

    /// Whether an experiment that changes the solution's results leaves the rule's error as it was.
    pub fn keeps_its_error(&self, runner: &mut Runner, experiment: &Experiment) -> Option<bool> {
        let (right, results) = (self.right(experiment)?, self.run(runner, experiment)?);
        let is_kept = |case: usize| {
            let [own, expected, changed] =
                [&self.own[case], &self.expected[case], &results[case]].map(|rows| Fingerprint::of(rows));
            ((changed.sum - right[case]) - (own.sum - expected.sum)).abs() <= expected.rounding + changed.rounding
        };
        let mut cases = 0..self.own.len();
        (cases.clone().filter(|&case| self.is_clearly_wrong(case)).count() >= 2).then(|| cases.all(is_kept))
    }

    pub fn is_trivial(&self, results: &[Vec<Value>]) -> bool {
        !is_discrete(&self.snapshot.cases)
            && self.inputs.iter().zip(results).all(|(input, rows)| is_trivial(input, rows))
    }

    /// The change to an input that makes the solution give this rule's numbers.
    pub fn explanation(&self, runner: &mut Runner) -> Option<String> {
        let fits = |experiment: &&Experiment| self.right(experiment).is_some_and(|right| matches(&self.own, right));
        let mut fitting: Vec<_> = self.experiments.iter().filter(fits).collect();
        // Where only the ratio of two entries counts, inverting them is swapping them, which is the likelier slip.
        fitting.retain(|experiment| experiment.change != Change::Inverse || experiment.input.count != Some(2));
        if self.is_trivial(&self.own) {
            return None;
        }
        let mut in_tests: Vec<_> =
            fitting.iter().filter(|one| self.only_tips_a_test(runner, one)).map(|one| one.subject()).collect();
        in_tests.dedup();
        if (1..=3).contains(&in_tests.len()) {
            return Some(format!(
                "Your numbers are what a right answer gives when a test or a limit with {} goes the other way. Look at \
                 what yours compares, and whether it ever takes effect.",
                joined(&in_tests, "or")
            ));
        }
        let condition = |experiment: &Experiment| Experiment { is_neutral: false, ..experiment.clone() }.condition();
        let conditions: Vec<_> = fitting.into_iter().map(condition).collect();
        // Many changes that all fit would each be a guess.
        (1..=3)
            .contains(&conditions.len())
            .then(|| format!("Your numbers are what a right answer gives when {}.", conditions.join(", or when ")))
    }

    /// A rule that really doubled an input, or squared it, would notice a small change to it.
    fn only_tips_a_test(&self, runner: &mut Runner, experiment: &Experiment) -> bool {
        let nudged = |input: &Value| Some(fields::nudged(input, |name| name == experiment.input.name));
        experiment.change.is_of_size()
            && !is_discrete(&self.snapshot.cases)
            && runner.run_all(&self.inputs, &nudged).is_some_and(|results| results == self.own)
    }
}
