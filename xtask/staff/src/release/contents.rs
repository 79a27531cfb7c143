//! The files of a students' copy. Only what is named here goes in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask::commands::sync;
use xtask::compile::Sources;
use xtask::course::{self, Course};
use xtask::judge::Judge;
use xtask::kit::{Homework, Kit};
use xtask::{cargo, outline};

use super::{Toolchain, workspace};
use crate::files;

pub const SOURCE_FOLDERS: [&str; 7] = ["framework", "xtask", "assets", "assignments", "solutions", "tests", "docs"];

const ROOT_FILES: [&str; 8] = [
    "Cargo.lock",
    ".cargo/config.toml",
    ".gitignore",
    ".gitattributes",
    "rustfmt.toml",
    "LICENSE-MIT",
    "LICENSE-APACHE",
    "solutions/README.md",
];
const STAFF_PAGES: [&str; 7] =
    ["tas.md", "instructors.md", "syllabi.md", "upgrading.md", "writing-a-homework.md", "performance.md", "pictures/"];

/// Each file's bytes by its path, with `/` between folders.
#[derive(Default)]
pub struct Contents(BTreeMap<String, Vec<u8>>);

impl Contents {
    pub fn gather(
        kit: &Kit,
        homeworks: &BTreeSet<String>,
        solutions: &BTreeSet<String>,
        toolchain: &Toolchain,
    ) -> Result<Self> {
        let mut contents = Self::default();
        contents.add(Toolchain::FILE, toolchain.pin());
        for name in ROOT_FILES {
            contents.add(name, files::read(&kit.root.join(name))?);
        }
        if kit.root.join(course::FILE).exists() {
            contents.add(course::FILE, course::for_students(&base::text::read(&kit.root.join(course::FILE))?)?);
        }
        let manifest = base::text::read(&kit.root.join("Cargo.toml"))?;
        contents.add("Cargo.toml", workspace::with_members(&manifest, homeworks)?);
        for folder in ["framework", "xtask", "assets"] {
            contents.add_folder(kit, folder, |name| !name.starts_with(crate::new::TEMPLATE))?;
        }
        contents.add_manual(kit)?;

        let mut homeworks: Vec<_> =
            kit.assignments()?.into_iter().filter(|homework| homeworks.contains(&homework.id)).collect();
        homeworks.sort_by_cached_key(|homework| (homework.is_open(), homework.name().len(), homework.name()));
        cargo::build_all(kit, &homeworks.iter().map(Homework::judge_target).collect::<Vec<_>>())?;
        let mut table = String::new();
        for homework in &homeworks {
            let (id, judge) = (&homework.id, Judge::of(homework)?);
            contents.add_homework(homework)?;
            if solutions.contains(id) {
                contents.add_solution(homework)?;
            }
            let (name, title) = (homework.name(), judge.outline()?.title);
            let folder = if name == *id { String::new() } else { format!(", in `assignments/{id}/`") };
            table += &format!("- [{name}: {title}](assignments/{id}/README.md){folder}\n");
        }
        let course = Course::load(kit)?.name.unwrap_or("Noether".into());
        let first = &homeworks.first().context("the course offers no homework")?.name();
        let readme =
            include_str!("../../texts/students.md").replace("{homeworks}\n", &table).replace("{homework}", first);
        contents.add("README.md", readme.replace("{course}", &course));
        contents.add_editor_settings(&homeworks)?;
        Ok(contents)
    }

    /// Returns what it replaces.
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Option<Vec<u8>> {
        self.0.insert(name.into(), bytes.into())
    }

    pub fn remove_folder(&mut self, folder: &str) {
        self.0.retain(|name, _| !name.starts_with(folder));
    }

    pub fn get(&self, name: &str) -> Option<&Vec<u8>> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.0.iter()
    }

    /// Makes `folder` hold just these files, and drops from `Cargo.lock` the crates that are left out.
    pub fn stage(&mut self, kit: &Kit, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder)?;
        for (name, path) in files::walk(folder, |_| true)? {
            if !self.0.contains_key(&name) {
                std::fs::remove_file(path)?;
            }
        }
        // An empty folder among the members would stop cargo.
        for entry in ["assignments", "solutions"]
            .iter()
            .flat_map(|name| std::fs::read_dir(folder.join(name)))
            .flatten()
            .flatten()
        {
            if entry.path().is_dir() && files::walk(&entry.path(), |_| true)?.is_empty() {
                files::remove_folder(&entry.path())?;
            }
        }
        for (name, bytes) in
            self.0.iter().filter(|(name, bytes)| std::fs::read(folder.join(name)).ok().as_ref() != Some(bytes))
        {
            // The tools keep their times, so that their builds are reused. A homework is really built again, since
            // it may include a file that is not here.
            let original = kit.root.join(name);
            if ["framework/", "xtask/"].iter().any(|folder| name.starts_with(folder))
                && std::fs::read(&original).ok().as_ref() == Some(bytes)
            {
                base::file::copy(&original, &folder.join(name))?;
            } else {
                base::file::write_whole(&folder.join(name), bytes)?;
            }
        }
        cargo::update_lock(folder)?;
        let (lock, whole) =
            (base::text::read(&folder.join("Cargo.lock"))?, base::text::read(&kit.root.join("Cargo.lock"))?);
        let is_new = |line: &&str| line.starts_with("checksum") && !whole.contains(line);
        ensure!(
            !lock.lines().any(|line| is_new(&line)),
            "the students' copy would need a crate that Cargo.lock does not have"
        );
        let manifest = workspace::without_idle_settings(&base::text::read(&folder.join("Cargo.toml"))?, &lock);
        base::file::write_whole(&folder.join("Cargo.toml"), &manifest)?;
        self.add("Cargo.toml", manifest);
        self.add("Cargo.lock", lock);
        Ok(())
    }

    /// What VS Code needs to run, grade, test and debug, and to check rules without a build of its own.
    fn add_editor_settings(&mut self, homeworks: &[Homework]) -> Result<()> {
        let names = serde_json::to_string(&homeworks.iter().map(Homework::name).collect::<Vec<_>>())?;
        let tasks = include_str!("../../texts/vscode/tasks.json");
        self.add(".vscode/tasks.json", tasks.replace("\"options\": []", &format!("\"options\": {names}")));
        self.add(".vscode/launch.json", include_str!("../../texts/vscode/launch.json"));
        self.add(".vscode/settings.json", include_str!("../../texts/vscode/settings.json"));
        self.add(".vscode/extensions.json", include_str!("../../texts/vscode/extensions.json"));
        Ok(())
    }

    fn add_folder(&mut self, kit: &Kit, folder: &str, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        for (name, path) in files::walk(&kit.root.join(folder), files::is_authored)? {
            let name = format!("{folder}/{name}");
            if is_wanted(&name) {
                self.add(&name, files::read(&path)?);
            }
        }
        Ok(())
    }

    /// Its commands use the course's names, since the kit's id may stand for another homework there.
    fn add_manual(&mut self, kit: &Kit) -> Result<()> {
        self.add_folder(kit, "docs", |name| !STAFF_PAGES.iter().any(|page| name.starts_with(&format!("docs/{page}"))))?;
        for (name, bytes) in self.0.iter_mut().filter(|(name, _)| name.starts_with("docs/") && name.ends_with(".md")) {
            *bytes = super::handout::under_course_names(kit, &kit.root.join(name))?.into();
        }
        Ok(())
    }

    fn add_homework(&mut self, homework: &Homework) -> Result<()> {
        let (kit, folder) = (&homework.kit, format!("assignments/{}", homework.id));
        let skeleton = Sources::read(&homework.skeleton())?;
        ensure!(
            homework.is_open() || sync::generate(homework)?.skeleton == skeleton,
            "the skeleton of {} is out of step; run `cargo xtask sync`",
            homework.id
        );
        // The instructor's own `src/rules` may hold anything, so it is never read.
        let parts = ["Cargo.toml", "README.md", "pictures/", "given/", "skeleton/", "src/main.rs"];
        self.add_folder(kit, &folder, |name| parts.iter().any(|part| name.starts_with(&format!("{folder}/{part}"))))?;
        let code = base::file::with_slashes(homework.rules().strip_prefix(&kit.root)?);
        for (name, text) in skeleton.0 {
            self.add(&format!("{code}/{name}"), text);
        }
        if !homework.is_open() {
            self.add_folder(kit, &format!("tests/snapshots/{}", homework.id), |name| name.ends_with(".snap"))?;
        }
        self.add(&kit.shown(&outline::path(homework)), outline::to_text(outline::as_released(homework)?)?);

        self.add(&format!("{folder}/README.md"), super::handout::for_course(homework)?);
        Ok(())
    }

    /// The rules and their derivation, without the known mistakes and the tests.
    fn add_solution(&mut self, homework: &Homework) -> Result<()> {
        let (id, folder) = (&homework.id, format!("solutions/{}", homework.id));
        self.add_folder(&homework.kit, &folder, |name| {
            name.contains("/src/rules/") || name == format!("{folder}/README.md")
        })?;
        self.add(&format!("{folder}/src/main.rs"), files::read(&homework.folder().join("src/main.rs"))?);
        self.add(&format!("{folder}/Cargo.toml"), include_str!("../../texts/solution.toml").replace("{homework}", id));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_calls_each_homework_what_the_course_does() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_owned();
        for (name, text) in [
            ("assignments/hw2/given/Cargo.toml", ""),
            ("course.toml", "version = 1\n[homework.hw2]\nname = 'hw5'"),
            ("docs/toy-format.md", "cargo xtask run hw2 tinkertoy assignments/hw2/my.toy"),
        ] {
            base::file::write_whole(&root.join(name), text).unwrap();
        }
        let mut contents = Contents::default();
        contents.add_manual(&Kit { target: root.join("target"), state: root.join("state"), root }).unwrap();
        assert_eq!(
            contents.get("docs/toy-format.md").unwrap(),
            b"cargo xtask run hw5 tinkertoy assignments/hw2/my.toy"
        );
    }
}
