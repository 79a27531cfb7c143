//! `run` and `render` with `--submission`: a student's rules in the viewer, confined.

use std::path::Path;

use anyhow::{Context, Result, bail};
use base::launch::{Film, Launch, OpenOptions};
use base::text::printable;
use tempfile::TempDir;
use xtask::Outcome;
use xtask::cli::{Run, SceneArgs, Trust};
use xtask::commands::report_broken;
use xtask::commands::run::{failing_case, launch, window_launch};
use xtask::compile::{Build, Sources};
use xtask::kit::{Homework, Kit};
use xtask::project::Assets;
use xtask::viewer::Viewer;

use crate::class::{Marks, Record};
use crate::examiner::{self, Examiner};
use crate::process::Confinement;
use crate::seed;
use crate::upload::{self, Expected, Unpacker};

pub fn run(kit: &Kit, args: &Run) -> Result<Outcome> {
    let homework = kit.homework(&args.scene.homework)?;
    let path = args.submission.as_deref().context("name a submission")?;
    let mut student = Student::build(&homework, path, args.trust)?;
    let mut case = None;
    if let Some(check) = &args.check {
        let seed_file =
            if is_among_marks(path) { Marks::seed_file_in(&path.join("../..")) } else { seed::course_file(kit) };
        if let Some(secret) = seed::read(&seed_file)? {
            student.examiner.use_seed(&homework, secret, &student.workshop.path().join("snapshots"))?;
        }
        case = Some(failing_case(&student.examiner.judge, &student.build, check, &args.scene.swaps)?);
    }
    let opening = student.allow(case.as_ref().map_or_else(|| args.scene.opening(), |case| case.opening.clone()))?;
    let launch = window_launch(&homework, args, student.build.program.clone(), false, opening, case.as_ref())?;
    let solution = if homework.has_solution() { Some(homework.solution()?) } else { None };
    Viewer::start(kit, &Launch { autosave: None, solution, ..launch })?.wait()
}

pub fn render(
    kit: &Kit,
    scene: &SceneArgs,
    path: &Path,
    trust: Trust,
    film: Film,
    size: Option<[u32; 2]>,
) -> Result<Outcome> {
    let homework = kit.homework(&scene.homework)?;
    let mut student = Student::build(&homework, path, trust)?;
    let opening = student.allow(scene.opening())?;
    let launch = launch(&homework, student.build.program.clone(), false, opening)?;
    Viewer::start(kit, &Launch { autosave: None, film: Some(film), size, ..launch })?.wait()
}

/// A student's rules, built in a folder that lasts as long as this does.
struct Student {
    examiner: Examiner,
    build: Build,
    workshop: TempDir,
}

impl Student {
    fn build(homework: &Homework, path: &Path, trust: Trust) -> Result<Self> {
        let confinement = Confinement::choose(trust.unconfined, &[&homework.kit.root, path])?;
        let workshop = examiner::workshop(homework)?;
        let (sources, assets) = sources_in(homework, path, workshop.path())?;
        let examiner = Examiner::new(homework, workshop.path(), confinement)?;
        let build = examiner.build_with(&sources, &assets, workshop.path(), Vec::new())?;
        homework.require_whole(&build)?;
        report_broken(&build.findings);
        Ok(Self { examiner, build, workshop })
    }

    /// A confined worker stands in a folder of its own, and reads only the files that the scene is opened on.
    fn allow(&mut self, opening: OpenOptions) -> Result<OpenOptions> {
        let files = opening.files.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        self.build.program.wrapper = self.examiner.confinement.worker(files.clone())?;
        Ok(OpenOptions { files, ..opening })
    }
}

fn is_among_marks(path: &Path) -> bool {
    path.join(Record::FILE).exists()
}

fn sources_in(homework: &Homework, path: &Path, scratch: &Path) -> Result<(Sources, Assets)> {
    if is_among_marks(path) {
        if let Ok(theirs) = Marks::homework_in(&path.join("../..")) {
            let theirs = homework.kit.homework_by_id(&theirs)?;
            anyhow::ensure!(theirs.id == homework.id, "{} is work for {}", path.display(), theirs.name());
        }
        let mut record = Record::load(path)?;
        let attempt = record.attempts.swap_remove(record.counted);
        let assets = attempt.assets_in(path);
        return Ok((attempt.sources.context("this student's upload could not be read")?, assets));
    }
    let (expected, mut unpacker) = (Expected::of(homework)?, Unpacker::for_student(scratch)?);
    let [submission] = &upload::split(path, expected.spellings(), false, &mut unpacker)?[..] else {
        bail!(
            "{} holds several students; grade it, and name one's folder under `students` among the marks",
            path.display()
        );
    };
    let work = expected.work_in(&submission.whole().files, &mut unpacker);
    let sources =
        work.sources.with_context(|| format!("{}: {}", path.display(), printable(&work.doubts.join("; "))))?;
    // The unpacker deletes its files when it is dropped.
    let kept = scratch.join("kept");
    for (name, file) in &work.assets.0 {
        base::file::copy(file, &kept.join(name))?;
    }
    Ok((sources, Assets(work.assets.0.into_keys().map(|name| (name.clone(), kept.join(name))).collect())))
}
