//! Finds the checkout, and the homeworks in it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use base::Program;

use crate::cargo::{self, Artifacts, Target};
use crate::course::Course;
pub use crate::folders::Kit;

/// The environment variable by which `xtask` tells the programs that it starts where it is.
pub const XTASK_VARIABLE: &str = "NOETHER_XTASK";

impl Kit {
    pub fn find() -> Result<Self> {
        let program = std::env::current_exe()?;
        // Cargo sets the variable when it runs a program. No path is compiled in, so a checkout can be moved.
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        let mut folders = package.ancestors().chain(program.ancestors());
        let root = folders.find(|folder| folder.is_absolute() && folder.join("xtask/Cargo.toml").exists());
        let root = root.context("start this with `cargo xtask`, inside the kit")?.to_owned();
        let xtask = match std::env::var_os(XTASK_VARIABLE) {
            _ if program.file_stem().is_some_and(|name| name == "xtask") => program,
            Some(path) => path.into(),
            None => Self::ask_cargo_once(&root)?,
        };
        let target = xtask.parent().context("a program lies in a folder")?.to_owned();
        let state = std::env::var_os("NOETHER_STATE").map_or_else(|| root.join(".noether"), PathBuf::from);
        Ok(Self { root, target, state })
    }

    fn ask_cargo_once(root: &Path) -> Result<PathBuf> {
        static XTASK: OnceLock<Result<PathBuf, String>> = OnceLock::new();
        let found = XTASK.get_or_init(|| cargo::find_xtask(root).map_err(|error| format!("{error:#}")));
        found.clone().map_err(anyhow::Error::msg)
    }

    /// Every homework in the checkout that is made of rules.
    pub fn homeworks(&self) -> Result<Vec<Homework>> {
        Ok(self.assignments()?.into_iter().filter(|homework| !homework.is_open()).collect())
    }

    /// Those in order of number, and then the open assignments.
    pub fn assignments(&self) -> Result<Vec<Homework>> {
        let folders =
            std::fs::read_dir(self.root.join("assignments")).context("cannot read the assignments folder")?.flatten();
        let mut ids: Vec<_> = folders
            .filter(|entry| entry.path().join("given/Cargo.toml").exists())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        ids.sort_by_key(|id| (id.len(), id.clone()));
        let mut all: Vec<_> = ids.iter().map(|id| Homework { kit: self.clone(), id: id.clone() }).collect();
        all.retain(|homework| !homework.is_copy_of_any(&ids));
        all.sort_by_cached_key(Homework::is_open);
        Ok(all)
    }

    /// The homework that a user means. The course's own names come before the kit's ids.
    pub fn homework(&self, name: &str) -> Result<Homework> {
        self.homework_by_id(Course::load(self)?.id_named(name).unwrap_or(name))
    }

    pub fn homework_by_id(&self, id: &str) -> Result<Homework> {
        let all = self.assignments()?;
        let found = all.iter().find(|homework| homework.id.eq_ignore_ascii_case(id)).cloned();
        found.with_context(|| {
            let names: std::collections::BTreeSet<_> = all.iter().map(Homework::name).collect();
            format!(
                "there is no homework {}; choose one of {}",
                base::text::quoted(id),
                Vec::from_iter(names).join(", ")
            )
        })
    }

    /// The named homework, or all that the course offers and that are made of rules.
    pub fn chosen(&self, id: Option<&str>) -> Result<Vec<Homework>> {
        match id {
            Some(id) => Ok(vec![self.homework(id)?]),
            None => Ok(self.offered()?.into_iter().filter(|homework| !homework.is_open()).collect()),
        }
    }

    /// Every assignment that the course offers, in the order of its own names.
    pub fn offered(&self) -> Result<Vec<Homework>> {
        let course = Course::load(self)?;
        let mut offered: Vec<_> =
            self.assignments()?.into_iter().filter(|homework| course.offers(&homework.id)).collect();
        offered.sort_by_cached_key(|homework| {
            let name = course.name_of(&homework.id);
            (homework.is_open(), name.len(), name)
        });
        Ok(offered)
    }

    /// The named homeworks or, with none, all that the course offers.
    pub fn several(&self, ids: &[String]) -> Result<Vec<Homework>> {
        if ids.is_empty() { self.chosen(None) } else { ids.iter().map(|id| self.homework(id)).collect() }
    }
}

#[derive(Debug, Clone)]
pub struct Homework {
    pub kit: Kit,
    pub id: String,
}

impl Homework {
    /// What the course calls this homework, in commands and reports. Folders and stored files keep the kit's id.
    pub fn name(&self) -> String {
        Course::load(&self.kit).map_or_else(|_| self.id.clone(), |course| course.name_of(&self.id))
    }

    pub fn folder(&self) -> PathBuf {
        self.kit.root.join("assignments").join(&self.id)
    }

    /// Whether the folder is someone's backup, and so still holds another homework's package.
    fn is_copy_of_any(&self, ids: &[String]) -> bool {
        let manifest = std::fs::read_to_string(self.folder().join("given/Cargo.toml")).unwrap_or_default();
        let names = |id: &String| manifest.contains(&format!("\"{id}-given\""));
        !names(&self.id) && ids.iter().any(names)
    }

    /// A warning, if someone has made a folder under the course's name for this homework, where no command looks.
    pub fn stray_namesake(&self) -> Option<String> {
        let name = self.name();
        let is_stray = self.folder().with_file_name(&name).is_dir() && self.kit.homework_by_id(&name).is_err();
        is_stray.then(|| format!("nothing in assignments/{name} counts; {name}'s folder is assignments/{}", self.id))
    }

    /// The folder of the student's code.
    pub fn rules(&self) -> PathBuf {
        self.folder().join(if self.is_open() { "src" } else { "src/rules" })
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
        let id = self.name();
        ensure!(!self.is_open(), "{id} is an open assignment, which has no solution");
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
        Target::named(&format!("{}-solution", self.id))
    }

    /// What cargo must build before a scene can run: the solution, or the library that a student's rules need.
    pub fn worker_target(&self, solution: bool) -> Result<Target> {
        if solution {
            self.require_solution()?;
            return Ok(self.solution_target());
        }
        Ok(self.judge_target())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_under_the_courses_name_is_no_homework_and_is_pointed_out() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_owned();
        let kit = Kit { target: root.join("target"), state: root.join("state"), root };
        let write = |name: &str, text: &str| base::file::write_whole(&kit.root.join(name), text).unwrap();
        write("course.toml", "version = 1\n[homework.hw2]\nname = 'ps1'");
        write("assignments/hw2/given/Cargo.toml", "name = \"hw2-given\"");
        let warning = || kit.homework("ps1").unwrap().stray_namesake();
        assert_eq!(warning(), None);

        write("assignments/ps1/given/Cargo.toml", "name = \"hw2-given\"");
        assert_eq!(kit.assignments().unwrap().len(), 1);
        assert_eq!(warning().unwrap(), "nothing in assignments/ps1 counts; ps1's folder is assignments/hw2");

        write("assignments/ps1/given/Cargo.toml", "name = \"ps1-given\"");
        assert_eq!(warning(), None);
    }
}
