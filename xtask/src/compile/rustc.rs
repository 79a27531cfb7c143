//! One run of the compiler on a staged copy of the rule files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Sources, diagnostics};
use crate::cargo::Artifacts;
use crate::kit::Homework;
use crate::project::{self, Assets};

/// Runs the compiler, perhaps under limits. Returns whether it succeeded, and its standard error.
pub type Runner = Box<dyn Fn(Command) -> Result<(bool, String)>>;

pub struct Rustc {
    /// The worker's `main.rs`, which is never the student's. It is empty for a project, whose files have their own.
    pub main: String,
    pub given: PathBuf,
    /// A folder of libraries that `given` needs. The `flags` may name more.
    pub dependencies: PathBuf,
    /// The folder of the rule files, as messages name it.
    pub rules_folder: String,
    /// The only folder that the compiler writes to.
    pub stage: PathBuf,
    pub compiler: OsString,
    pub flags: Vec<OsString>,
    pub runner: Runner,
}

impl Rustc {
    pub fn new(homework: &Homework, stage: PathBuf) -> Result<Self> {
        let main = Sources::read(&homework.skeleton())?.worker_main();
        Self::against(&homework.given()?, main, homework.kit.shown(&homework.rules()), stage)
    }

    /// Compiles against the libraries of a homework's `given` crate, in the way that they were compiled.
    pub fn against(given: &Artifacts, main: String, rules_folder: String, stage: PathBuf) -> Result<Self> {
        let library = given.library.clone().context("the `given` crate has no library")?;
        let dependencies = library.parent().context("a library lies in a folder")?.to_owned();
        let mut flags = given.compiler.settings();
        flags.push(format!("--target={}", given.compiler.target).into());
        flags.extend(given.library_metadata.iter().map(|file| joined("--extern=given=", file)));
        if main.is_empty() {
            // The code that serde derives for a scene's state names its crate.
            let is_serde =
                |file: &&PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("libserde-"));
            flags.extend(given.libraries.iter().filter(is_serde).map(|file| joined("--extern=serde=", file)));
        }
        let folders: BTreeSet<_> = given.libraries.iter().filter_map(|file| file.parent()).collect();
        let others = folders.into_iter().filter(|folder| *folder != dependencies);
        flags.extend(others.map(|folder| joined("-Ldependency=", folder)));
        flags.extend(given.compiler.native_paths.iter().map(|path| format!("-L{path}").into()));
        let runner: Runner = Box::new(|mut command| {
            let output = command.output().context("cannot start rustc")?;
            Ok((output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned()))
        });
        let compiler = given.compiler.program();
        Ok(Self { main, given: library, dependencies, rules_folder, stage, compiler, flags, runner })
    }

    /// Saves time in a stage that is used again and again.
    pub fn incremental(mut self) -> Self {
        self.flags.push("-Cincremental=incremental".into());
        self
    }

    /// Builds the tests of the files that `skeleton` has, in place of the worker.
    pub fn for_tests(mut self, skeleton: &Sources) -> Self {
        self.main = skeleton.worker_main().replacen("fn main()", "#[allow(dead_code)]\nfn main()", 1);
        self.flags.push("--test".into());
        self
    }

    pub fn is_for_project(&self) -> bool {
        self.main.is_empty()
    }

    /// Puts a project's assets where its code can include them.
    pub fn stage_assets(&self, assets: &Assets) -> Result<()> {
        let folder = self.stage.join(&self.rules_folder).with_file_name(project::ASSETS);
        if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        Ok(assets.0.iter().try_for_each(|(name, path)| base::file::copy(path, &folder.join(name)))?)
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
        // A file would be moved into place from another folder, which Landlock forbids before Linux 5.19.
        self.run(sources, "--emit=metadata=-")
    }

    /// Gives the path of the root file within the stage, or why these sources have none.
    fn stage_sources(&self, sources: &Sources) -> Result<Result<String, String>> {
        // The stage mirrors the checkout, so that messages and panics name the student's real files.
        let rules = self.stage.join(&self.rules_folder);
        if rules.exists() {
            std::fs::remove_dir_all(&rules)?;
        }
        if self.is_for_project() {
            sources.write(&rules)?;
            let main = format!("{}/{}", self.rules_folder, project::MAIN);
            return Ok(if sources.0.contains_key(project::MAIN) {
                Ok(main)
            } else {
                Err(format!("there is no {main}"))
            });
        }
        let (files, main_text) = match sources.linked_to(&self.main) {
            Ok(linked) => linked,
            Err(error) => return Ok(Err(error.to_string())),
        };
        files.write(&rules)?;
        let main = format!("{}main.rs", self.rules_folder.trim_end_matches("rules"));
        base::file::write_whole(&self.stage.join(&main), main_text)?;
        Ok(Ok(main))
    }

    fn run(&self, sources: &Sources, emit: &str) -> Result<Result<String, String>> {
        let main = match self.stage_sources(sources)? {
            Ok(main) => main,
            Err(cause) => return Ok(Err(format!("error: {cause}"))),
        };
        let mut command = Command::new(&self.compiler);
        command.current_dir(&self.stage).args([&main, emit, "--edition=2024", "--crate-name=worker"]);
        // The last setting counts, so the user's flags cannot change what a rule computes.
        command.args(&self.flags).args(["-Copt-level=2", "-Coverflow-checks=on", "-Cdebug-assertions=off"]);
        command.args(["-Cstrip=debuginfo", "-Cembed-bitcode=no", "--error-format=json"]);
        // A lint never costs points, even where the student denies it.
        if !self.flags.iter().any(|flag| flag.to_string_lossy().starts_with("--cap-lints")) {
            command.arg("--cap-lints=warn");
        }
        command.arg(joined("--extern=given=", &self.given)).arg(joined("-Ldependency=", &self.dependencies));
        let (succeeded, messages) = (self.runner)(command)?;
        Ok(if succeeded {
            Ok(diagnostics::warnings(&messages))
        } else {
            Err(diagnostics::errors(&messages, self.is_for_project()))
        })
    }
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}
