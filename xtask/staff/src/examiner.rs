//! Builds and grades one student's rule files, confined.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use check::job::{Grading, Job};
use check::report::Report;
use scene::host::Program;
use serde::{Deserialize, Serialize};
use xtask::compile::{self, Build, Rustc, Sources};
use xtask::judge::Judge;
use xtask::kit::Homework;

use crate::files;
use crate::process::Confinement;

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
    /// The `given` library and those that it needs. The solution is a program, so none of them holds it.
    libraries: PathBuf,
    given: PathBuf,
}

impl Examiner {
    /// Keeps what it needs in `folder`. It judges by the students' own snapshots until it is given others.
    pub fn new(homework: &Homework, folder: &Path, confinement: Confinement) -> Result<Self> {
        let Rustc { main, given, dependencies, rules_folder, compiler, .. } = Rustc::new(homework, PathBuf::new())?;
        let libraries = folder.join("libraries");
        for entry in std::fs::read_dir(dependencies)?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_library = [".rlib", ".rmeta", std::env::consts::DLL_SUFFIX].iter().any(|end| name.ends_with(end));
            // A check of the workspace leaves metadata with no library beside it.
            let is_whole = !name.ends_with(".rmeta") || entry.path().with_extension("rlib").exists();
            if is_library && is_whole {
                files::link_or_copy(&entry.path(), &libraries.join(name))?;
            }
        }
        let own_given = libraries.join("libgiven.rlib");
        files::link_or_copy(&given, &own_given)?;

        let mut print = Command::new(compiler);
        let output =
            print.current_dir(&homework.kit.root).arg("--print=sysroot").output().context("cannot start rustc")?;
        ensure!(output.status.success(), "rustc could not say where it is installed");
        Ok(Self {
            judge: Judge::of(homework)?,
            confinement,
            toolchain: String::from_utf8(output.stdout)?.trim().into(),
            skeleton: Sources::read(&homework.skeleton())?,
            main,
            rules_folder,
            libraries,
            given: own_given,
        })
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
        let (confinement, tools) = (self.confinement.clone(), vec![self.toolchain.clone(), self.libraries.clone()]);
        let rustc = Rustc {
            main: self.main.clone(),
            given: self.given.clone(),
            dependencies: self.libraries.clone(),
            rules_folder: self.rules_folder.clone(),
            stage: stage.join("build"),
            compiler: self.toolchain.join("bin/rustc").into(),
            // A class keeps every core busy already, and one unit is the least work in all.
            flags: ["-Copt-level=2", "-Ccodegen-units=1", "--cap-lints=allow"].map(Into::into).into(),
            runner: Box::new(move |command| confinement.compile(&command, tools.clone())),
        };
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

    /// A machine on which the skeleton cannot be built and run confined would give every student a zero.
    pub fn try_skeleton(&self, stage: &Path) -> Result<()> {
        let tried = self.build(&self.skeleton, stage, Vec::new()).and_then(|build| self.grade(&build));
        let report = tried.context("this machine cannot build and run even the skeleton as grading does")?;
        match report.checks.iter().find(|check| check.status != check::report::Status::Todo) {
            Some(check) => anyhow::bail!("on the skeleton, `{}` should be unwritten, but: {}", check.id, check.message),
            None => Ok(()),
        }
    }
}

/// A folder for one command's builds, which is deleted when it is dropped.
pub fn workshop(homework: &Homework) -> Result<tempfile::TempDir> {
    std::fs::create_dir_all(homework.kit.cache())?;
    Ok(tempfile::Builder::new().prefix("staff-").tempdir_in(homework.kit.cache())?)
}
