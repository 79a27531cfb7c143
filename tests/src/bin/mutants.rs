//! Grades every mutant that cargo-mutants finds in the solutions' rules: `mutants [--explain] [HW[/RULE]…]`.
//!
//! A build for each would take hours. So all of a homework's mutants go into one worker, which chooses among them by
//! the name of its own file, and the homework's real judge grades each.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use base::Program;
use base::job::Grading;
use base::outline::Outline;
use base::report::Status;
use base::rules::Swap;
use tests::attempts::Marks;
use tests::excuses;
use tests::mutation::{self, Mutant};
use xtask::compile::Build;
use xtask::judge::Judge;
use xtask::kit::{Homework, Kit};
use xtask::{Outcome, emit};

fn main() -> ExitCode {
    xtask::finish(run())
}

fn run() -> Result<Outcome> {
    let (kit, mut ids) = (Kit::find()?, std::env::args().skip(1).collect::<Vec<_>>());
    let explains = ids.iter().any(|id| id == "--explain");
    ids.retain(|id| id != "--explain");
    let mut is_sound = true;
    if ids.is_empty() {
        ids = kit.homeworks()?.into_iter().map(|homework| homework.id).collect();
    }
    // A homework that is named with no rule has all of its rules tried.
    let mut chosen: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for id in &ids {
        let (homework, rule) =
            id.split_once('/').map_or((id.as_str(), None), |(homework, rule)| (homework, Some(rule)));
        chosen.entry(homework).or_default().extend(rule);
    }
    for (homework, rules) in chosen {
        is_sound &= try_homework(&kit.homework(homework)?, &rules, explains)?;
    }
    Ok(Outcome::done_if(is_sound))
}

/// Whether the survivors are exactly the mutants that have an excuse. If it `explains`, it prints what each is told.
fn try_homework(homework: &Homework, rules: &[&str], explains: bool) -> Result<bool> {
    homework.require_solution()?;
    let (judge, mut excused) = (Judge::of(homework)?, excuses::load(&homework.solution_folder().join(excuses::FILE))?);
    let outline = judge.outline()?;
    rules.iter().try_for_each(|rule| outline.rule(rule).map(drop))?;
    let is_chosen = |rule: &str| rules.is_empty() || rules.contains(&rule);
    let mut listed = mutation::list(homework, &outline)?;
    listed.retain(|mutant| is_chosen(&mutant.rule.id));
    excused.retain(|(rule, _)| is_chosen(rule));
    let (worker, viable) = mutation::build(homework, &listed)?;
    let report = judge.grade_quietly(&Build { program: worker.clone(), findings: Default::default() })?;
    ensure!(report.checks.iter().all(|check| check.status == Status::Pass), "{}'s solution loses points", homework.id);

    let (mut survivors, mut named, mut clued, mut crashed) = (Vec::new(), 0, 0, 0);
    for &index in &viable {
        let marks = grade(&judge, &outline, &worker, index, &listed[index])?;
        if marks.lost() == 0.0 {
            survivors.push(&listed[index]);
            continue;
        }
        if marks.is_named() {
            named += 1;
        } else if marks.has_clue() {
            clued += 1;
        } else if marks.crashed() {
            crashed += 1;
        }
        if explains {
            let lines: String = marks.explanations().iter().map(|sentence| format!("    {sentence}\n")).collect();
            emit(format!("{}: {}\n{lines}", listed[index].rule.id, listed[index].change))?;
        }
    }
    let key = |mutant: &Mutant| (mutant.rule.id.clone(), mutant.change.clone());
    let unexcused: Vec<_> = survivors.iter().filter(|mutant| !excused.contains(&key(mutant))).collect();
    for Mutant { rule, line, change, .. } in &unexcused {
        emit(format!("✗ {}:{line}: `{}` keeps its points with: {change}\n", rule.file, rule.id))?;
    }
    let stale = &excused - &survivors.iter().map(|mutant| key(mutant)).collect();
    for (rule, change) in &stale {
        emit(format!("✗ {}: `{rule}` has no such survivor: {change}\n", excuses::FILE))?;
    }
    emit(format!(
        "{}: {} mutants, {} compile, {} lose points ({named} named, {clued} with a clue, {crashed} with only a panic or a \
         timeout), {} equivalent, {} missed\n",
        homework.id,
        listed.len(),
        viable.len(),
        viable.len() - survivors.len(),
        survivors.len() - unexcused.len(),
        unexcused.len()
    ))?;
    Ok(unexcused.is_empty() && stale.is_empty())
}

/// The mutant's marks for its own rule.
fn grade(judge: &Judge, outline: &Outline, worker: &Program, index: usize, mutant: &Mutant) -> Result<Marks> {
    let path = worker.path.with_file_name(format!("{index}{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(&worker.path, &path)?;
    // The judge does not run the rules of a file that it is told is broken, and soon gives up on unwritten ones.
    let siblings = outline.rules.iter().filter(|rule| rule.id != mutant.rule.id);
    let others = outline.rules.iter().filter(|rule| rule.file != mutant.rule.file);
    let report = judge.grade(Grading {
        worker: Program { path: path.clone(), ..worker.clone() },
        swaps: siblings.map(|rule| Swap { rule: rule.id.clone(), variant: None }).collect(),
        snapshots: judge.snapshots.clone(),
        broken: others.map(|rule| (rule.file.clone(), String::new())).collect(),
        ..Grading::default()
    });
    std::fs::remove_file(path)?;
    Ok(Marks::of(&report?.checks, &mutant.rule.id))
}
