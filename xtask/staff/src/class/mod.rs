//! `grade HW SUBMISSION… --out DIR`: a class, from the LMS download to the LMS upload.
//!
//! Uploads become attempts in each student's record (`plan`, `intake`, `marking`). Every run then works out the marks
//! afresh from the records, the roster and the TA's cells (`results`), so the order of the runs does not matter.

mod choice;
mod clips;
mod comment;
mod decision;
mod intake;
mod kept;
mod lateness;
mod marking;
mod marks;
mod newest;
mod outputs;
mod pages;
mod parallel;
mod parties;
mod plan;
mod record;
mod released;
mod results;
mod roster;
mod rows;
mod same_text;
mod scheme;
#[cfg(test)]
mod sequences;
mod summary;
mod ta_marks;
mod team_list;
pub mod totals;

use anyhow::{Context, Result, bail, ensure};
use base::text::printable;
use indicatif::{ProgressBar, ProgressStyle};
pub use lateness::Deadline;
pub use marks::Marks;
pub use record::Record;
use xtask::cli::Grade;
use xtask::kit::{Homework, Kit};
use xtask::{Outcome, emit};

use crate::examiner::{self, Examiner};
use crate::lms::Wanted;
use crate::process::Confinement;
use crate::seed;
use crate::upload::{self, Expected, MARKS_INDEX, Unpacker};
use intake::Intake;
use marking::{Builder, Progress};
use outputs::Outputs;
use results::Results;
use roster::Roster;
use same_text::Earlier;
use scheme::Scheme;

pub fn run(kit: &Kit, args: &Grade) -> Result<Outcome> {
    let homework = kit.homework(args.homework.as_deref().context("name the homework")?)?;
    let (name, out) = (homework.name(), args.out.as_deref().context("name a folder with --out")?);
    if !homework.is_open() {
        homework.require_solution().context("a class is graded on fresh inputs, which only the solution can answer")?;
    }
    ensure!(!args.submissions.is_empty() || out.join(MARKS_INDEX).exists(), "name the submissions to grade");
    if let Some(absent) = args.submissions.iter().chain(&args.earlier).find(|path| !path.exists()) {
        bail!("{}: no such file or folder", absent.display());
    }
    let wanted = Wanted { homework: &name, column: args.column.as_deref() };
    let given_roster = args.roster.as_deref().map(|path| Roster::read(path, &wanted)).transpose()?;
    let uploads = args.submissions.iter().chain(&args.earlier).map(AsRef::as_ref);
    let secrets: Vec<_> = uploads.chain([kit.root.as_path(), out]).collect();
    let confinement = Confinement::choose(args.trust.unconfined, &secrets)?;
    let (scheme, expected) = (Scheme::of(&homework)?, Expected::of(&homework)?);

    let marks = Marks::open(out, &homework.id)?;
    Results::check_ta_marks(&marks, &scheme)?;
    let teams = kept::teams(&marks, args.teams.as_deref())?;
    let earlier = Earlier::gather(&marks, &args.earlier, &expected)?;
    let roster = match given_roster {
        Some(roster) => Some(kept::keep_roster(&marks, roster, wanted.column)?),
        None => kept::roster(&marks.folder, &name)?,
    };
    let intake = Intake { marks: &marks, expected: &expected };
    let progress = mark_everyone(&homework, args, &intake, confinement)?;

    let results = Results::of(&marks, &scheme, roster.as_ref(), &teams)?;
    let mut text = summary::counts(&name, &progress) + &summary::changes(&marks, &results.rows, &progress);
    let mut remarks = results.remarks.clone();
    let filled = roster.as_ref().map(|roster| (roster.filled_name(), roster.fill(&results.rows)));
    if let Some((name, filled)) = &filled {
        text += &format!("\n{}\n", filled.summary);
        remarks.extend(summary::other_uploads(&marks, name)?);
        remarks.extend(filled.remarks.clone());
    }
    Outputs { marks: &marks, scheme: &scheme, results: &results, threads: threads(args) }.write(&earlier, &remarks)?;
    emit(printable(&text))?;
    if let Some((name, filled)) = &filled {
        base::file::write_keeping_old(&marks.folder.join(name), filled.sheet.to_bytes()?)?;
    }

    let mut text = summary::next_steps(&marks, &results.rows, &remarks, filled.as_ref().map(|(name, _)| name.as_str()));
    if let Some(roster) = roster.filter(|roster| roster.is_reused) {
        text += &format!("\nThe roster is the one given earlier. {}\n", roster.system.advice_on_reuse());
    }
    emit(printable(&text))?;
    Ok(Outcome::Done)
}

fn threads(args: &Grade) -> usize {
    args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

fn mark_everyone(
    homework: &Homework,
    args: &Grade,
    intake: &Intake,
    confinement: Confinement,
) -> Result<Vec<Progress>> {
    let (marks, workshop) = (intake.marks, examiner::workshop(homework)?);
    let mut unpacker = Unpacker::for_class(&marks.scratch())?;
    let mut uploads = Vec::new();
    for path in &args.submissions {
        uploads.extend(upload::split(path, intake.expected.spellings(), args.submissions.len() > 1, &mut unpacker)?);
    }
    let jobs = plan::plan(marks, uploads, args.patch)?;

    let mut examiner = Examiner::new(homework, workshop.path(), confinement)?;
    if !homework.is_open() {
        let secret = seed::choose(&homework.kit, args.secret, seed::read(&marks.seed_file())?)?;
        seed::write(&marks.seed_file(), secret)?;
        examiner.use_seed(homework, secret, &workshop.path().join("snapshots"))?;
    }
    let builder = Builder::new(homework, examiner, workshop.path())?;

    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style);
    bar.tick();
    let progress =
        parallel::map(&jobs, threads(args), |job| marking::mark(job, intake, &builder).inspect(|_| bar.inc(1)));
    bar.finish_and_clear();
    progress
}
