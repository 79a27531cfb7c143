//! `grade HW SUBMISSION… --out DIR`: a class, from the LMS download to the LMS upload.

mod kept_roster;
mod marking;
mod marks;
mod outputs;
mod pages;
mod record;
mod roster;
mod rows;
mod ta_marks;

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use base::text::printable;
use indicatif::{ProgressBar, ProgressStyle};
pub use marks::Marks;
pub use record::Record;
pub use rows::{Row, Standing};
use xtask::cli::Grade;
use xtask::course::Course;
use xtask::kit::{Homework, Kit};
use xtask::{Outcome, emit};

use crate::examiner::{self, Examiner};
use crate::process::Confinement;
use crate::seed;
use crate::upload::MARKS_INDEX as INDEX;
use crate::upload::{self, Expected, Unpacker};
use marking::{Job, Marker, Progress};
use roster::Roster;
use ta_marks::TaMarks;

pub fn run(kit: &Kit, args: &Grade) -> Result<Outcome> {
    let homework = kit.homework(args.homework.as_deref().context("name the homework")?)?;
    let out = args.out.as_deref().context("name a folder with --out")?;
    homework.require_solution().context("a class is graded on fresh inputs, which only the solution can answer")?;
    Course::load(kit)?.check_names(kit)?;
    ensure!(!args.submissions.is_empty() || out.join(INDEX).exists(), "name the submissions to grade");
    if let Some(absent) = args.submissions.iter().find(|path| !path.exists()) {
        anyhow::bail!("{}: no such file or folder", absent.display());
    }
    let given =
        args.roster.as_deref().map(|path| Roster::read(path, &homework.id, args.column.as_deref())).transpose()?;
    let secrets: Vec<_> = args.submissions.iter().map(AsRef::as_ref).chain([kit.root.as_path(), out]).collect();
    let confinement = Confinement::choose(args.trust.unconfined, &secrets)?;
    let marks = Marks::open(out, &homework.id)?;
    // A slip in the TA's file should show now, rather than after the wait.
    TaMarks::read(&marks)?;
    let roster = match args.roster.as_deref() {
        Some(path) => kept_roster::keep(&marks, path, args.column.as_deref()).map(|()| given)?,
        None => kept_roster::recall(&marks, &homework.id)?,
    };

    let progress = mark_everyone(&homework, args, &marks, confinement)?;
    let count = |wanted: fn(&Progress) -> bool| progress.iter().filter(|progress| wanted(progress)).count();
    let unchanged = count(|progress| matches!(progress, Progress::Unchanged));
    let mut text = format!("{}: {} graded, {unchanged} unchanged\n", homework.id, progress.len() - unchanged);
    let mut changes: Vec<_> = progress.iter().filter_map(Progress::change).collect();
    if !changes.is_empty() {
        changes.sort_unstable();
        text += &format!("\nMarks that changed:\n  {}\n", changes.join("\n  "));
    }
    let is_recalled = roster.is_some() && args.roster.is_none();
    text += &outputs::write(&homework, &marks, roster)?;
    if is_recalled {
        text += "\nThe roster is the one given earlier. If the LMS has changed since, give a new one with --roster.\n";
    }
    emit(printable(&text))?;
    Ok(Outcome::Done)
}

fn mark_everyone(homework: &Homework, args: &Grade, marks: &Marks, confinement: Confinement) -> Result<Vec<Progress>> {
    let workshop = examiner::workshop(homework)?;
    let mut unpacker = Unpacker::for_class(&marks.scratch())?;
    let uploads = args
        .submissions
        .iter()
        .map(|path| upload::split(path, &homework.id, args.submissions.len() > 1, &mut unpacker));
    let jobs = Job::plan(marks, uploads.collect::<Result<Vec<_>>>()?.concat())?;

    let secret = seed::choose(&homework.kit, args.secret, seed::read(&marks.seed_file())?)?;
    seed::write(&marks.seed_file(), secret)?;
    let mut examiner = Examiner::new(homework, workshop.path(), confinement)?;
    examiner.use_seed(homework, secret, &workshop.path().join("snapshots"))?;
    let marker = Marker::new(homework, marks, examiner, Expected::of(homework)?, workshop.path())?;

    let bar = ProgressBar::new(jobs.len() as u64)
        .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left")?);
    bar.tick();
    let threads = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let queue = Mutex::new(jobs.into_iter());
    let next = || queue.lock().expect("taking a job does not panic").next();
    let work = || -> Result<Vec<Progress>> {
        let marked = std::iter::from_fn(next).map(|job| marker.mark(job).inspect(|_| bar.inc(1)));
        // An error is the machine's and not a student's, so the other threads stop too.
        marked.collect::<Result<_>>().inspect_err(|_| while next().is_some() {})
    };
    let progress = std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        running.into_iter().map(|thread| thread.join().expect("marking does not panic")).collect::<Result<Vec<_>>>()
    });
    bar.finish_and_clear();
    Ok(progress?.into_iter().flatten().collect())
}
