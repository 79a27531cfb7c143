//! Builds and grades one student's rule files, confined.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base::Program;
use base::job::{Grading, Job};
use base::report::{CheckResult, Report, Status};
use serde::{Deserialize, Serialize};
use xtask::cargo::{Artifacts, Compiler};
use xtask::compile::{self, Build, Rustc, Sources};
use xtask::judge::Judge;
use xtask::kit::Homework;
use xtask::project::Assets;

use crate::process::Confinement;
use crate::{files, refusals};

/// Everything that grading needs, gathered outside the checkout's sources.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Examiner {
    pub judge: Judge,
    pub confinement: Confinement,
    /// The compiler's own folder.
    pub toolchain: PathBuf,
    skeleton: Sources,
    main: String,
    rules_folder: String,
    /// The `given` library and those that it needs, all in one folder. None of them holds the solution.
    given: Artifacts,
}

impl Examiner {
    /// Keeps what it needs in `folder`. It judges by the students' own snapshots until it is given others.
    pub fn new(homework: &Homework, folder: &Path, confinement: Confinement) -> Result<Self> {
        let mut given = homework.given()?;
        let libraries = folder.join("libraries");
        let gathered = |file: &PathBuf| libraries.join(file.file_name().unwrap_or_default());
        for file in &mut given.libraries {
            files::link_or_copy(file, &gathered(file))?;
            *file = gathered(file);
        }
        given.library = given.library.as_ref().map(gathered);
        given.library_metadata = given.library_metadata.as_ref().map(gathered);

        let mut rustc = Command::new(given.compiler.program());
        let output =
            rustc.current_dir(&homework.kit.root).arg("--print=sysroot").output().context("cannot start rustc")?;
        ensure!(output.status.success(), "rustc could not say where it is installed");
        let skeleton = Sources::read(&homework.skeleton())?;
        let mut examiner = Self {
            judge: Judge::of(homework)?,
            confinement,
            toolchain: String::from_utf8(output.stdout)?.trim().into(),
            main: skeleton.worker_main(),
            skeleton,
            rules_folder: homework.kit.shown(&homework.rules()),
            given,
        };
        examiner.choose_linker(&folder.join("linker"))?;
        Ok(examiner)
    }

    /// The user's own linker and flags may need files that a confined compiler cannot read. The defaults then serve.
    fn choose_linker(&mut self, stage: &Path) -> Result<()> {
        if !self.given.compiler.settings().is_empty() {
            let rustc = Rustc { main: "fn main() {}".into(), ..self.rustc(stage)? };
            if rustc.link(&Sources::default())?.is_err() {
                (self.given.compiler.linker, self.given.compiler.user_flags) = (None, Vec::new());
            }
        }
        Ok(())
    }

    fn rustc(&self, stage: &Path) -> Result<Rustc> {
        let mut rustc = Rustc::against(&self.given, self.main.clone(), self.rules_folder.clone(), stage.to_owned())?;
        let Compiler { linker, native_paths, .. } = &self.given.compiler;
        let mut readable = vec![self.toolchain.clone(), rustc.dependencies.clone()];
        readable.extend(linker.iter().filter(|linker| linker.is_absolute()).cloned());
        readable.extend(native_paths.iter().filter_map(|path| path.rsplit('=').next()).map(PathBuf::from));
        let confinement = self.confinement.clone();
        rustc.runner = Box::new(move |command| confinement.compile(&command, readable.clone()));
        rustc.compiler = self.toolchain.join("bin/rustc").into();
        // A class keeps every core busy already, and one unit is the least work in all.
        rustc.flags.push("-Ccodegen-units=1".into());
        Ok(rustc)
    }

    /// Records snapshots from `seed` into `folder`, and judges by those.
    pub fn use_seed(&mut self, homework: &Homework, seed: u64, folder: &Path) -> Result<()> {
        self.judge.ask::<()>(&Job::Record { solution: homework.solution()?, seed, folder: folder.to_owned() })?;
        self.judge.snapshots = folder.to_owned();
        Ok(())
    }

    /// Changes whenever the same files might get other marks.
    pub fn fingerprint(&self) -> Result<String> {
        let snapshots = files::walk(&self.judge.snapshots, |_| true)?.into_iter().map(|(_, path)| path);
        let paths = [self.judge.program.clone()].into_iter().chain(snapshots);
        let hashes = paths.map(|path| files::read(&path).map(files::hash)).collect::<Result<Vec<_>>>()?;
        Ok(files::hash(serde_json::to_vec(&(hashes, &self.judge.terms, &self.skeleton, &self.main))?))
    }

    /// Builds in `stage`. The worker may read `readable`, and nothing else but the system's libraries.
    pub fn build(&self, sources: &Sources, stage: &Path, readable: Vec<PathBuf>) -> Result<Build> {
        self.build_with(sources, &Assets::default(), stage, readable)
    }

    /// The same, for code that may include `assets`.
    pub fn build_with(
        &self,
        sources: &Sources,
        assets: &Assets,
        stage: &Path,
        readable: Vec<PathBuf>,
    ) -> Result<Build> {
        let rustc = self.rustc(&stage.join("build"))?;
        rustc.stage_assets(assets)?;
        let findings = compile::build_what_compiles(&rustc, sources, &self.skeleton)?;
        let folder = stage.join("rules");
        sources.over(&self.skeleton, |_| true).write(&folder)?;
        let wrapper = self.confinement.worker(readable)?;
        let program =
            Program { path: rustc.output(), rules_folder: self.rules_folder.clone(), sources: folder, wrapper };
        Ok(Build { program, findings })
    }

    /// A report with each check's outputs. What the rules print is dropped.
    pub fn grade(&self, build: &Build) -> Result<Report> {
        self.judge.grade(Grading { output: 0, evidence: true, ..self.judge.grading(build, None) })
    }

    /// A sentence for each rule that may have lost points only because it was confined.
    pub fn doubts(&self, report: &Report, sources: &Sources) -> Vec<String> {
        match self.confinement {
            _ if report.is_unscored() => first_faults(report),
            Confinement::None => Vec::new(),
            _ => refusals::suspected(report, sources),
        }
    }

    /// A machine on which the skeleton cannot be built and run confined would give every student a zero.
    pub fn try_skeleton(&self, stage: &Path) -> Result<()> {
        let tried = self.build(&self.skeleton, stage, Vec::new()).and_then(|build| self.grade(&build));
        let report = tried.context("this machine cannot build and run even the skeleton as grading does")?;
        match report.checks.iter().find(|check| check.status != status_of_skeleton(&report)) {
            Some(check) => anyhow::bail!("even on the skeleton, `{}` fails: {}", check.id, check.message),
            None => Ok(()),
        }
    }
}

/// A sentence for each of a project's scenes that does not run, or the first of its compiler's errors.
fn first_faults(report: &Report) -> Vec<String> {
    let failed = report.checks.iter().filter(|check| check.status != Status::Pass);
    let sentence = |check: &CheckResult| {
        let cause = check.message.lines().take(2).map(str::trim).collect::<Vec<_>>().join(" ");
        match check.status {
            Status::BuildError => format!("does not compile: {cause}"),
            _ => format!("{} does not run: {cause}", base::text::quoted(&check.id)),
        }
    };
    failed.map(sentence).collect()
}

/// How every check in a skeleton's `report` should end: a project's example runs, and a rule is unwritten.
pub fn status_of_skeleton(report: &Report) -> Status {
    if report.is_unscored() { Status::Pass } else { Status::Todo }
}

/// A folder for one command's builds, which is deleted when it is dropped.
pub fn workshop(homework: &Homework) -> Result<tempfile::TempDir> {
    std::fs::create_dir_all(homework.kit.cache())?;
    Ok(tempfile::Builder::new().prefix("staff-").tempdir_in(homework.kit.cache())?)
}
