//! `run HW --submission PATH`: a student's rules in the window, confined.

use std::path::Path;

use anyhow::{Context, Result, bail};
use base::text::printable;
use xtask::Outcome;
use xtask::cli::Run;
use xtask::commands::report_broken;
use xtask::commands::run::{failing_case, window_launch};
use xtask::compile::Sources;
use xtask::kit::{Homework, Kit};
use xtask::viewer::Viewer;

use crate::class::{Marks, Record};
use crate::examiner::{self, Examiner};
use crate::process::Confinement;
use crate::seed;
use crate::upload::{self, Expected, Unpacker};

pub fn run(kit: &Kit, args: &Run) -> Result<Outcome> {
    let (homework, path) =
        (kit.homework(&args.scene.homework)?, args.submission.as_deref().context("name a submission")?);
    let confinement = Confinement::choose(args.trust.unconfined, &[&kit.root, path])?;
    let workshop = examiner::workshop(&homework)?;
    let (sources, seed_file) = if path.join(Record::FILE).exists() {
        let sources = Record::load(path)?.sources.context("this student's upload could not be read")?;
        (sources, Marks::seed_file_in(&path.join("../..")))
    } else {
        (sources_in(&homework, path, workshop.path())?, seed::course_file(kit))
    };
    let mut examiner = Examiner::new(&homework, workshop.path(), confinement)?;
    if let Some(secret) = seed::read(&seed_file)?.filter(|_| args.check.is_some()) {
        examiner.use_seed(&homework, secret, &workshop.path().join("snapshots"))?;
    }
    let mut build = examiner.build(&sources, workshop.path(), Vec::new())?;
    report_broken(&build.findings);
    let case = args
        .check
        .as_deref()
        .map(|check| failing_case(&examiner.judge, &build, check, &args.scene.swaps))
        .transpose()?;

    // A confined worker stands in a folder of its own, and reads only the files that the scene is opened on.
    let opening = case.as_ref().map_or_else(|| args.scene.opening(), |case| case.opening.clone());
    let files = opening.files.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    build.program.wrapper = examiner.confinement.worker(files.clone())?;
    let mut launch = window_launch(
        &homework,
        args,
        build.program,
        false,
        base::launch::OpenOptions { files, ..opening },
        case.as_ref(),
    )?;
    launch.autosave = None;
    if homework.has_solution() {
        launch.solution = Some(homework.solution()?);
    }
    Viewer::start(kit, &launch)?.wait()
}

fn sources_in(homework: &Homework, path: &Path, scratch: &Path) -> Result<Sources> {
    let mut unpacker = Unpacker::for_student(scratch)?;
    let [submission] = &upload::split(path, &homework.id, false, &mut unpacker)?[..] else {
        bail!(
            "{} holds several students; grade it, and name one's folder under `students` among the marks",
            path.display()
        );
    };
    let work = Expected::of(homework)?.work_in(&submission.files, &mut unpacker);
    work.sources.with_context(|| format!("{}: {}", path.display(), printable(&work.doubts.join("; "))))
}
