//! `selfcheck`: proves that a homework's grader is sound.

use std::collections::VecDeque;
use std::ops::Range;

use anyhow::Result;
use base::job::Job;
use base::outline::Outline;
use base::proof::{GhostFindings, Proof};
use base::report::Status;

use crate::compile::{self, Sources};
use crate::judge::Judge;
use crate::kit::{Homework, Kit};
use crate::{Outcome, cargo, emit, outline};

const REQUIRED_POINTS: u32 = 100;
/// One homework's proof often waits for its workers, and so leaves cores idle.
const HOMEWORKS_AT_ONCE: usize = 3;

/// How far the ghosts are examined.
#[derive(Clone, Copy, PartialEq)]
pub enum Ghosts {
    /// Each is read, and compared with the solution's motion.
    Replay,
    /// For a caller whose tests have just compared them.
    ReadOnly,
}

/// What was found of one homework.
struct Soundness {
    report: String,
    is_sound: bool,
}

pub fn run(kit: &Kit, id: Option<&str>, seeds: Range<u64>, ghosts: Ghosts) -> Result<Outcome> {
    let homeworks = if id.is_some() { kit.chosen(id)? } else { kit.homeworks()? };
    anyhow::ensure!(!homeworks.iter().any(Homework::is_open), "an open assignment has no checks to prove");
    let solutions = homeworks.iter().filter(|homework| homework.has_solution()).map(Homework::solution_target);
    cargo::build_all(kit, &homeworks.iter().map(Homework::judge_target).chain(solutions).collect::<Vec<_>>())?;
    std::thread::scope(|scope| {
        let mut waiting = homeworks.iter().map(|homework| scope.spawn(|| examine(homework, &seeds, ghosts)));
        let mut running: VecDeque<_> = waiting.by_ref().take(HOMEWORKS_AT_ONCE).collect();
        let mut unsound = Vec::new();
        for homework in &homeworks {
            let oldest = running.pop_front().expect("each homework is started before its turn");
            let Soundness { report, is_sound } = oldest.join().expect("examining a homework does not panic")?;
            running.extend(waiting.next());
            emit(report)?;
            unsound.extend((!is_sound).then_some(homework.id.as_str()));
        }
        if homeworks.len() > 1 && !unsound.is_empty() {
            emit(format!("Not sound: {}. Each reason is marked ✗ above.\n", unsound.join(", ")))?;
        }
        Ok(Outcome::done_if(unsound.is_empty()))
    })
}

fn examine(homework: &Homework, seeds: &Range<u64>, ghosts: Ghosts) -> Result<Soundness> {
    let judge = Judge::of(homework)?;
    let outline = judge.outline()?;
    let solution = (ghosts == Ghosts::Replay && homework.has_solution()).then(|| homework.solution()).transpose()?;
    let ghost_job = Job::Ghosts { solution, snapshots: homework.snapshots() };
    // Playing the ghosts takes long and fills only one core, so the rest runs beside it.
    let (ghosts, skeleton_problems, proof) = std::thread::scope(|scope| {
        let ghosts = scope.spawn(|| judge.ask::<GhostFindings>(&ghost_job));
        let skeleton_problems = skeleton_scores_nothing(homework, &judge)?;
        let proof = homework.has_known_mistakes().then(|| prove(homework, &judge, seeds)).transpose()?;
        anyhow::Ok((ghosts.join().expect("asking the judge does not panic")?, skeleton_problems, proof))
    })?;
    let note = |text: &String| format!("○ {}: {text}\n", homework.id);
    let mut report: String = ghosts.notes.iter().chain(&lost_bookmarks(homework, &outline)).map(note).collect();
    let mut problems = [paperwork(homework, &outline)?, skeleton_problems, ghosts.problems].concat();
    let summary = if let Some(proof) = proof {
        problems.extend(skeleton_is_in_step(homework, &outline)?);
        problems.extend(coverage(&outline, &proof).into_iter().chain(proof.problems()));
        report += &margins(&outline, &proof);
        report.extend(proof.notes.iter().map(note));
        let mistakes = proof.variants.iter().filter(|variant| variant.nudge.is_some()).count();
        let (correct, seeds) = (proof.variants.len() - mistakes, seeds.end - seeds.start);
        let counted = |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!(
            "the solution, {} and {}, on {}",
            counted(correct as u64, "other correct answer"),
            counted(mistakes as u64, "known mistake"),
            counted(seeds, "fresh seed")
        )
    } else {
        "the skeleton and the handout; this copy has no known mistakes to try".into()
    };
    let is_sound = problems.is_empty();
    report.extend(problems.iter().map(|problem| format!("✗ {}: {problem}\n", homework.id)));
    report += &format!("{}: {} ({summary})\n\n", homework.id, if is_sound { "sound" } else { "NOT SOUND" });
    Ok(Soundness { report, is_sound })
}

/// Collects a sentence for each condition that does not hold.
#[derive(Default)]
struct Problems(Vec<String>);

impl Problems {
    fn require(&mut self, holds: bool, problem: String) {
        self.0.extend((!holds).then_some(problem));
    }
}

/// Checks the points, the hints, the outline, the handout and its pictures.
fn paperwork(homework: &Homework, outline: &Outline) -> Result<Vec<String>> {
    let mut problems = Problems::default();
    let handout = base::text::read(&homework.folder().join("README.md")).unwrap_or_default();
    let required: u32 = outline.tasks.iter().filter(|task| !task.extra).map(|task| task.points).sum();
    problems.require(
        required == REQUIRED_POINTS,
        format!("the required points add up to {required}, not {REQUIRED_POINTS}"),
    );
    for rule in &outline.rules {
        let (id, tasks) = (&rule.id, outline.tasks.iter().filter(|task| task.rule == rule.id).collect::<Vec<_>>());
        problems.require(tasks.len() == 1, format!("`{id}` has {} tasks, not one", tasks.len()));
        for task in tasks {
            problems.require(task.points > 0, format!("`{id}` has no check that earns points"));
            problems.require(task.hints.len() >= 2, format!("`{id}` has fewer than two hints"));
            let points = task.points.to_string();
            let names_it = |line: &str| {
                line.contains(&format!("`{id}`"))
                    && line.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == points)
            };
            problems.require(
                handout.lines().any(names_it),
                format!("no line of the handout gives `{id}` with its {points} points"),
            );
        }
    }
    problems.require(
        !outline::path(homework).exists() || outline::recorded(homework).as_ref() == Some(outline),
        format!("the recorded outline is out of date; run `cargo xtask record {}`", homework.id),
    );
    for file in super::sync::unused_snapshots(homework, outline) {
        problems.0.push(format!("no check or scene uses {}; delete it", homework.kit.shown(&file)));
    }
    for scene in &outline.scenes {
        let picture = format!("pictures/{}.png", scene.id);
        problems.require(
            handout.contains(&picture) && homework.folder().join(&picture).exists(),
            format!(
                "the handout does not show {picture}; `cargo xtask render {} {} --solution --out {}` makes it",
                homework.name(),
                scene.id,
                homework.kit.shown(&homework.folder().join(&picture))
            ),
        );
    }
    Ok(problems.0)
}

/// Notes on the lecture's bookmarks whose scene is gone. They cost no student a mark.
fn lost_bookmarks(homework: &Homework, outline: &Outline) -> Vec<String> {
    let path = homework.solution_folder().join(base::launch::LECTURE);
    let mut notes = Vec::new();
    for (number, line) in base::text::content_lines(&base::text::read(&path).unwrap_or_default()) {
        if let ["scene", id] = line.split_whitespace().collect::<Vec<_>>()[..]
            && outline.scenes.iter().all(|scene| scene.id != id)
        {
            notes.push(format!("{}:{number}: there is no scene {}", homework.kit.shown(&path), base::text::quoted(id)));
        }
    }
    notes
}

fn skeleton_scores_nothing(homework: &Homework, judge: &Judge) -> Result<Vec<String>> {
    let mut problems = Problems::default();
    let build = compile::build(homework, &homework.skeleton())?;
    problems.require(
        build.findings.warnings.is_empty(),
        format!("the skeleton has warnings:\n{}", build.findings.warnings),
    );
    for check in judge.grade_quietly(&build)?.checks {
        problems.require(
            check.status == Status::Todo,
            format!("on the skeleton, `{}` is {:?} rather than Todo", check.id, check.status),
        );
    }
    Ok(problems.0)
}

fn skeleton_is_in_step(homework: &Homework, outline: &Outline) -> Result<Vec<String>> {
    let mut problems = Problems::default();
    let generated = super::sync::generate(homework)?;
    problems.require(
        generated.skeleton == Sources::read(&homework.skeleton())?,
        "the skeleton is out of step; run `cargo xtask sync`".into(),
    );
    let mut marked: Vec<_> = generated.answers.iter().map(|(id, _)| id).collect();
    let mut declared: Vec<_> = outline.rules.iter().map(|rule| &rule.id).collect();
    marked.sort();
    declared.sort();
    problems
        .require(marked == declared, format!("the markers name {marked:?}, but the table of rules has {declared:?}"));
    problems.require(
        homework.solution_folder().join("README.md").exists(),
        "the solution has no README.md with its derivation".into(),
    );
    Ok(problems.0)
}

fn coverage(outline: &Outline, proof: &Proof) -> Vec<String> {
    let mut problems = Problems::default();
    for task in &outline.tasks {
        let count = |mistakes: bool| {
            proof
                .variants
                .iter()
                .filter(|variant| variant.rule == task.rule && variant.nudge.is_some() == mistakes)
                .count()
        };
        let (rule, wanted) = (&task.rule, if task.extra { 1 } else { 2 });
        problems
            .require(count(true) >= wanted, format!("`{rule}` has {} known mistakes, and needs {wanted}", count(true)));
        problems.require(count(false) >= 1, format!("`{rule}` has no differently written correct answer"));
    }
    problems.0
}

/// Shares the seeds among the cores.
fn prove(homework: &Homework, judge: &Judge, seeds: &Range<u64>) -> Result<Proof> {
    let solution = homework.solution()?;
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let boundary = |part: u64| seeds.start + (seeds.end - seeds.start) / cores * part;
    let job = |part: u64| Job::Selfcheck {
        solution: solution.clone(),
        public: (part == 0).then(|| homework.snapshots()),
        seeds: boundary(part)..if part + 1 == cores { seeds.end } else { boundary(part + 1) },
    };
    std::thread::scope(|scope| {
        let parts: Vec<_> = (0..cores).map(job).map(|job| scope.spawn(move || judge.ask::<Proof>(&job))).collect();
        parts.into_iter().try_fold(Proof::default(), |mut proof, part| {
            proof.merge(part.join().expect("asking the judge does not panic")?);
            Ok(proof)
        })
    })
}

fn margins(outline: &Outline, proof: &Proof) -> String {
    let ratio = |value: f64| match value {
        0.0 => "0".into(),
        f64::MAX => "outright".into(),
        _ => format!("{value:.1e}"),
    };
    let mut table = format!(
        "{:<44}{:>15}{:>15}{:>15}\n",
        format!("{}: error / tolerance", outline.id),
        "worst correct",
        "five digits",
        "closest wrong"
    );
    for (check, margin) in
        outline.tasks.iter().flat_map(|task| &task.checks).filter_map(|id| proof.margins.get_key_value(id))
    {
        table += &format!(
            "  {check:<42}{:>15}{:>15}{:>15}\n",
            ratio(margin.worst_correct),
            ratio(proof.rounded.get(check).copied().unwrap_or_default()),
            margin.closest_wrong.map_or("none".into(), ratio)
        );
    }
    table
}
