//! Decides which known mistake, if any, each failed check of a rule shows.

use base::FaultKind;
use grading::snapshot::{KnownMistake, Snapshot};
use grading::{CheckSpec, Tolerance, compare};

use crate::clues::fields;
use crate::marking::Trial;

/// One check of a rule, and what happened when it was run.
pub(crate) struct Run<'a> {
    pub check: &'a CheckSpec,
    pub snapshot: &'a Snapshot,
    pub trial: Trial,
}

impl Run<'_> {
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
        self.trial.first_bad_case().is_some() && mistake.cases.iter().all(is_same)
    }
}

/// The mistake that the check at `index` shows.
pub(crate) fn mistake<'a>(runs: &[Run<'a>], index: usize) -> Option<&'a KnownMistake> {
    let run = &runs[index];
    if run.snapshot.version == 1 {
        // These snapshots hold a mistake only under the first check that it fails, so its name is carried on from there.
        return runs[..=index].iter().find_map(|run| run.snapshot.mistakes.iter().find(|known| run.follows(known)));
    }
    let mut best = None;
    for candidate in run.snapshot.mistakes.iter().filter(|known| run.follows(known)) {
        let mut records = Vec::new();
        for run in runs {
            let record = run.snapshot.mistakes.iter().find(|known| known.name == candidate.name);
            records.extend(record.map(|record| (record, run.follows(record))));
        }
        let mut is_complete = records.iter().all(|(_, followed)| *followed);
        if records.iter().flat_map(|(record, _)| &record.cases).all(|(_, rows)| rows.is_empty()) {
            // One NaN is like any other, so it must also be the only thing that is wrong.
            is_complete &= runs.iter().filter(|run| run.trial.first_bad_case().is_some()).count() == records.len();
        }
        // A second mistake may hide this one in other checks. Then only floats are evidence enough, and not mere zeros.
        let (first, follows_first) = records[0];
        let floats = first.cases.iter().flat_map(|(_, rows)| fields::of_rows(rows));
        let is_distinctive = floats.filter(|field| !field.is_zero()).count() >= 2;
        let cases: usize = records.iter().filter(|(_, followed)| *followed).map(|(record, _)| record.cases.len()).sum();
        let evidence = (is_complete, cases);
        if (is_complete || follows_first && is_distinctive) && best.is_none_or(|(_, most)| evidence > most) {
            best = Some((candidate, evidence));
        }
    }
    best.map(|(mistake, _)| mistake)
}
