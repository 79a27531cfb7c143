//! One run of the compiler on a staged copy of the rule files.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Sources, diagnostics};
use crate::kit::Homework;

/// Runs the compiler, perhaps under limits. Returns whether it succeeded, and its standard error.
pub type Runner = Box<dyn Fn(Command) -> Result<(bool, String)>>;

pub struct Rustc {
    /// The worker's `main.rs`, which is never the student's.
    pub main: String,
    pub given: PathBuf,
    pub dependencies: PathBuf,
    /// As messages name it.
    pub rules_folder: String,
    /// The only folder that the compiler writes to.
    pub stage: PathBuf,
    pub compiler: OsString,
    pub flags: Vec<OsString>,
    pub runner: Runner,
}

impl Rustc {
    pub fn new(homework: &Homework, stage: PathBuf) -> Result<Self> {
        Ok(Self {
            main: sim::text::read(&homework.folder().join("src/main.rs"))?,
            given: homework.given()?.library.context("the `given` crate has no library")?,
            dependencies: homework.kit.target.join("deps"),
            rules_folder: homework.kit.shown(&homework.rules()),
            stage,
            compiler: std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()),
            flags: vec!["-Copt-level=2".into()],
            runner: Box::new(|mut command| {
                let output = command.output().context("cannot start rustc")?;
                Ok((output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned()))
            }),
        })
    }

    /// For a stage that is used again and again.
    pub fn incremental(mut self) -> Self {
        self.flags.push("-Cincremental=incremental".into());
        self
    }

    /// Where [`link`](Self::link) leaves the worker.
    pub fn output(&self) -> PathBuf {
        self.stage.join(format!("worker{}", std::env::consts::EXE_SUFFIX))
    }

    /// Gives the warnings if the files compile, and the errors if they do not.
    pub fn link(&self, sources: &Sources) -> Result<Result<String, String>> {
        self.run(sources, "--emit=link")
    }

    /// Like [`link`](Self::link), but makes no program.
    pub fn check(&self, sources: &Sources) -> Result<Result<String, String>> {
        self.run(sources, "--emit=metadata")
    }

    fn run(&self, sources: &Sources, emit: &str) -> Result<Result<String, String>> {
        // The stage mirrors the checkout, so that messages and panics name the student's real files.
        let main = format!("{}main.rs", self.rules_folder.trim_end_matches("rules"));
        let rules = self.stage.join(&self.rules_folder);
        if rules.exists() {
            std::fs::remove_dir_all(&rules)?;
        }
        sources.write(&rules)?;
        sim::file::write_whole(&self.stage.join(&main), sources.declared_in(&self.main))?;

        let labelled =
            |label: &str, path: &PathBuf| [label.as_ref(), path.as_os_str()].into_iter().collect::<OsString>();
        let mut command = Command::new(&self.compiler);
        command.current_dir(&self.stage).args([
            &main,
            emit,
            "--edition=2024",
            "--crate-name=worker",
            "--error-format=json",
        ]);
        command
            .args(["-Coverflow-checks=on", "-Cdebug-assertions=off", "-Cstrip=debuginfo", "-Cembed-bitcode=no"])
            .args(&self.flags);
        command
            .arg("--extern")
            .arg(labelled("given=", &self.given))
            .arg("-L")
            .arg(labelled("dependency=", &self.dependencies));
        let (succeeded, messages) = (self.runner)(command)?;
        Ok(if succeeded { Ok(diagnostics::warnings(&messages)) } else { Err(diagnostics::errors(&messages)) })
    }
}
