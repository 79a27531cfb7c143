//! Decides which known mistake, if any, each failed check of a rule shows.
//!
//! Different mistakes often give the same numbers in one small check, so a name rests on all of a rule's checks.

use base::FaultKind;
use grading::snapshot::{KnownMistake, Snapshot};
use grading::{CheckSpec, Tolerance, compare};

use crate::clues::{experiments, fields};
use crate::marking::Trial;
use crate::record;

/// So many whole numbers or truth values do not all agree by chance.
const MANY_NUMBERS: usize = 30;

/// One check of a rule, and what happened when it was run.
pub(crate) struct Run<'a> {
    pub check: &'a CheckSpec,
    pub snapshot: &'a Snapshot,
    pub trial: Trial,
}

impl<'a> Run<'a> {
    pub fn has_failed(&self) -> bool {
        self.trial.first_bad_case().is_some()
    }

    /// What the mistake called `name` gives here, if it fails this check.
    pub fn record_of(&self, name: &str) -> Option<&'a KnownMistake> {
        self.snapshot.mistakes.iter().find(|known| known.name == name)
    }

    fn follows(&self, mistake: &KnownMistake) -> bool {
        let tolerance = self.check.tolerance.unwrap_or(match self.snapshot.version {
            1 => Tolerance::rounding(1e-7, 1e-7),
            _ => Tolerance::FIVE_DIGITS,
        });
        let Trial { outputs, fault, .. } = &self.trial;
        let gave_up = fault.as_ref().is_some_and(|fault| matches!(fault.kind, FaultKind::NotFinite | FaultKind::Panic));
        let is_same = |(case, rows): &(usize, Vec<_>)| match outputs.get(*case) {
            Some(own) => compare::matches(own, rows, tolerance),
            None => rows.is_empty() && gave_up && *case == outputs.len(),
        };
        // Which cases are kept follows from which ones fail, so this also tests those that the mistake gets right.
        let fails_alike = || {
            let own = record::telling_cases(&self.trial, &self.snapshot.cases);
            own.iter().map(|(case, _)| case).eq(mistake.cases.iter().map(|(case, _)| case))
        };
        self.has_failed() && mistake.cases.iter().all(is_same) && (self.snapshot.version == 1 || fails_alike())
    }

    fn has_a_zero_input(&self) -> bool {
        self.snapshot.cases.iter().all(|case| fields::of(&case.input).iter().any(fields::Field::is_zero))
    }

    /// Whether only one calculation would give these results. NaN, zeros and copies of the input have many causes.
    fn is_distinctive(&self, mistake: &KnownMistake) -> bool {
        let cases = &self.snapshot.cases;
        if experiments::is_discrete(cases) {
            return mistake.cases.iter().map(|(_, rows)| fields::numbers(rows).len()).sum::<usize>() >= MANY_NUMBERS;
        }
        mistake.cases.iter().filter(|(case, rows)| !experiments::is_trivial(&cases[*case].input, rows)).count() >= 2
    }
}

/// How well a mistake fits a rule. The more telling fields come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The rule fails the same checks as the mistake, with the same numbers.
    is_exact: bool,
    /// An earlier check has named it.
    is_named: bool,
    /// Its numbers are found in every check that it fails.
    is_complete: bool,
    cases: usize,
}

/// The mistake that each of a rule's checks shows.
pub(crate) fn mistakes<'a>(runs: &[Run<'a>]) -> Vec<Option<&'a KnownMistake>> {
    let mut names = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        if run.snapshot.version == 1 {
            // These snapshots hold a mistake only under the first check that it fails, so its name is carried on.
            names.push(
                runs[..=index].iter().find_map(|run| run.snapshot.mistakes.iter().find(|known| run.follows(known))),
            );
            continue;
        }
        let candidates = run.snapshot.mistakes.iter().filter(|known| run.follows(known));
        let mut fits: Vec<_> = candidates.filter_map(|known| Some((fit(runs, &names, &known.name)?, known))).collect();
        fits.sort_by(|(first, _), (second, _)| second.cmp(first));
        names.push(match &fits[..] {
            [(best, _), (next, _), ..] if best == next && !best.is_exact => None,
            _ => fits.first().map(|(_, known)| *known),
        });
    }
    names
}

/// `None` if the evidence for the mistake called `name` is too thin, in the check after those that have `names`.
fn fit(runs: &[Run], names: &[Option<&KnownMistake>], name: &str) -> Option<Fit> {
    let is_named = names.iter().flatten().any(|known| known.name == name);
    let mut fit = Fit { is_exact: true, is_named, is_complete: true, cases: 0 };
    let (mut is_distinctive, mut explains_the_rest, mut has_company) = (false, true, false);
    for (index, run) in runs.iter().enumerate() {
        match run.record_of(name) {
            // A second mistake can hide this one, but would not put it right.
            Some(_) if !run.has_failed() => return None,
            Some(record) if run.follows(record) => {
                fit.cases += record.cases.len();
                is_distinctive |= run.is_distinctive(record);
            }
            Some(_) => (fit.is_complete, fit.is_exact) = (false, false),
            None if run.has_failed() => {
                (fit.is_exact, has_company) = (false, true);
                explains_the_rest &= names.get(index).is_some_and(Option::is_some);
            }
            None => {}
        }
    }
    // Whatever made an earlier check fail is the likelier cause here too.
    let follows_a_mystery = runs.iter().zip(names).any(|(run, name)| run.has_failed() && name.is_none());
    // Mistakes coincide where an input is zero, so there only a second mistake excuses other numbers elsewhere.
    let is_excused = has_company || !runs[names.len()].has_a_zero_input();
    let is_proved = fit.is_complete && explains_the_rest || is_distinctive && is_excused && !follows_a_mystery;
    (fit.is_exact || is_named || is_proved).then_some(fit)
}
