//! Where things are in a checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use scene::host::Program;

use crate::cargo::{self, Artifacts, Target};
use crate::course::Course;

#[derive(Debug, Clone)]
pub struct Kit {
    pub root: PathBuf,
    /// Cargo's folder for the `kit` profile.
    pub target: PathBuf,
    /// The user's settings, backups and unsaved edits. Unlike `target`, it is not safe to delete.
    pub state: PathBuf,
}

impl Kit {
    pub fn find() -> Result<Self> {
        let program = std::env::current_exe()?;
        // Cargo sets the variable when it runs a program. No path is compiled in, so a checkout can be moved.
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        let mut folders = package.ancestors().chain(program.ancestors());
        let root = folders.find(|folder| folder.is_absolute() && folder.join("xtask/Cargo.toml").exists());
        let root = root.context("start this with `cargo xtask`, inside the kit")?.to_owned();
        // Test programs lie one folder deeper.
        let target = program
            .ancestors()
            .skip(1)
            .find(|folder| !folder.ends_with("deps"))
            .context("a program lies in a folder")?
            .to_owned();
        let state = std::env::var_os("NOETHER_STATE").map_or_else(|| root.join(".noether"), PathBuf::from);
        Ok(Self { root, target, state })
    }

    /// For what can be made again.
    pub fn cache(&self) -> PathBuf {
        self.target.join("noether")
    }

    /// In order of number.
    pub fn homeworks(&self) -> Result<Vec<Homework>> {
        let folders =
            std::fs::read_dir(self.root.join("assignments")).context("cannot read the assignments folder")?.flatten();
        let mut ids: Vec<_> = folders
            .filter(|entry| entry.path().join("given/Cargo.toml").exists())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        ids.sort_by_key(|id| (id.len(), id.clone()));
        Ok(ids.into_iter().map(|id| Homework { kit: self.clone(), id }).collect())
    }

    pub fn homework(&self, id: &str) -> Result<Homework> {
        let all = self.homeworks()?;
        let ids: Vec<_> = all.iter().map(|homework| homework.id.as_str()).collect();
        let found = all.iter().find(|homework| homework.id.eq_ignore_ascii_case(id)).cloned();
        found.with_context(|| {
            format!("there is no homework {}; choose one of {}", sim::text::quoted(id), ids.join(", "))
        })
    }

    /// The named homework, or all that the course offers.
    pub fn chosen(&self, id: Option<&str>) -> Result<Vec<Homework>> {
        if let Some(id) = id {
            return Ok(vec![self.homework(id)?]);
        }
        let course = Course::load(self)?;
        Ok(self.homeworks()?.into_iter().filter(|homework| course.offers(&homework.id)).collect())
    }

    /// The named homeworks or, with none, all that the course offers.
    pub fn several(&self, ids: &[String]) -> Result<Vec<Homework>> {
        if ids.is_empty() { self.chosen(None) } else { ids.iter().map(|id| self.homework(id)).collect() }
    }

    /// A path as messages show it.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }
}

#[derive(Debug, Clone)]
pub struct Homework {
    pub kit: Kit,
    pub id: String,
}

impl Homework {
    pub fn folder(&self) -> PathBuf {
        self.kit.root.join("assignments").join(&self.id)
    }

    pub fn rules(&self) -> PathBuf {
        self.folder().join("src/rules")
    }

    pub fn skeleton(&self) -> PathBuf {
        self.folder().join("skeleton")
    }

    pub fn snapshots(&self) -> PathBuf {
        self.kit.root.join("tests/snapshots").join(&self.id)
    }

    pub fn solution_folder(&self) -> PathBuf {
        self.kit.root.join("solutions").join(&self.id)
    }

    pub fn solution_rules(&self) -> PathBuf {
        self.solution_folder().join("src/rules")
    }

    pub fn has_solution(&self) -> bool {
        self.solution_folder().join("Cargo.toml").exists()
    }

    /// False in a students' copy, even one that has the solution.
    pub fn has_known_mistakes(&self) -> bool {
        ["src/variants", "src/variants.rs"].iter().any(|name| self.solution_folder().join(name).exists())
    }

    /// Where a student keeps a README, derivations, pictures and films to hand in.
    pub fn written(&self) -> PathBuf {
        self.folder().join("written")
    }

    pub fn require_solution(&self) -> Result<()> {
        let id = &self.id;
        ensure!(
            self.has_solution(),
            "this copy has no solution for {id}; `cargo xtask run {id}` shows the correct motion as a ghost"
        );
        Ok(())
    }

    pub fn judge_target(&self) -> Target {
        Target { package: format!("{}-given", self.id), program: format!("{}-judge", self.id) }
    }

    pub fn solution_target(&self) -> Target {
        Target { package: format!("{}-solution", self.id), program: format!("{}-solution", self.id) }
    }

    /// Builds the judge program and the library that rules are compiled against.
    pub fn given(&self) -> Result<Artifacts> {
        cargo::build(&self.kit, &self.judge_target())
    }

    /// Builds the solution's worker.
    pub fn solution(&self) -> Result<Program> {
        self.require_solution()?;
        let path = cargo::build(&self.kit, &self.solution_target())?.program;
        let sources = self.solution_rules();
        Ok(Program { rules_folder: self.kit.shown(&sources), sources, ..Program::at(path) })
    }
}
