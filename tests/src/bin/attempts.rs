//! Grades a folder of labelled attempts, and prints what each is told: `attempts FOLDER [HW…]`.
//!
//! Whether an explanation leads to the bug is for the reader to say, so each is printed beside its attempt's label.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tests::attempts;
use xtask::kit::Kit;
use xtask::{Outcome, emit};

fn main() -> ExitCode {
    xtask::finish(run())
}

fn run() -> Result<Outcome> {
    let (kit, mut arguments) = (Kit::find()?, std::env::args().skip(1));
    let folder = PathBuf::from(arguments.next().context("name a folder that has an index.csv")?);
    let homeworks: Vec<_> = arguments.collect();
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for attempt in attempts::list(&folder)? {
        if !homeworks.is_empty() && !homeworks.contains(&attempt.homework) {
            continue;
        }
        let marks = attempt.grade(&kit, &folder)?;
        let symbol = if attempt.is_right() == (marks.lost() == 0.0) { '✓' } else { '✗' };
        emit(format!("{symbol} {} ({}: {}) loses {}\n", attempt.name, attempt.kind, attempt.what, marks.lost()))?;
        for sentence in marks.explanations() {
            emit(format!("    {sentence}\n"))?;
        }
        if attempt.is_right() { right.push(marks) } else { wrong.push(marks) }
    }
    let full_marks = right.iter().filter(|marks| marks.lost() == 0.0).count();
    let caught = wrong.iter().filter(|marks| marks.lost() > 0.0).count();
    let named = wrong.iter().filter(|marks| marks.is_named()).count();
    let clued = wrong.iter().filter(|marks| !marks.is_named() && marks.has_clue()).count();
    emit(format!(
        "{full_marks} of {} right answers get full marks. {caught} of {} wrong ones lose points: {named} are named, and \
         {clued} more get a clue.\n",
        right.len(),
        wrong.len()
    ))?;
    Ok(Outcome::done_if(full_marks == right.len() && caught == wrong.len()))
}
