//! A set of rule files, held in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::modules::{self, Modules};
use super::references::References;
use crate::syntax::has_tests;

/// The Rust files of a `rules` folder, by their paths within it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Sources(pub BTreeMap<String, String>);

/// Everything in `folder` that is named like a Rust file, by its path within it. Some may be links that lead nowhere.
pub fn rust_files(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    ensure!(folder.is_dir(), "cannot read the folder {}: there is no such folder", folder.display());
    // Editors keep locks and swap files under names that begin with a dot.
    let is_visible = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_visible) {
        let entry = entry.with_context(|| format!("cannot read the folder {}", folder.display()))?;
        let name = base::file::with_slashes(entry.path().strip_prefix(folder)?);
        if name.ends_with(".rs") && !entry.file_type().is_dir() {
            files.insert(name, entry.into_path());
        }
    }
    Ok(files)
}

/// The `main.rs` that lies beside a `rules` folder.
pub fn main_beside(folder: &Path) -> PathBuf {
    folder.join("../main.rs")
}

impl Sources {
    /// Passes over links that lead nowhere.
    pub fn read(folder: &Path) -> Result<Self> {
        let files = rust_files(folder)?.into_iter().filter(|(_, path)| path.is_file());
        Ok(Self(files.map(|(name, path)| Ok((name, base::text::read(&path)?))).collect::<Result<_>>()?))
    }

    /// A student's folder, with the names that their `main.rs` gives to its files.
    pub fn read_work(folder: &Path) -> Result<Self> {
        let mut sources = Self::read(folder)?;
        if let Some(names) = base::text::read(&main_beside(folder)).ok().and_then(|main| modules::names_in(&main)) {
            sources.0.entry(modules::NAMES.into()).or_insert(names);
        }
        Ok(sources)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        Ok(self.0.iter().try_for_each(|(name, text)| base::file::write_whole(&folder.join(name), text))?)
    }

    /// The lines that declare the files at the top of the folder as modules.
    pub fn module_list(&self) -> String {
        let stems = self.0.keys().map(|file| file.trim_end_matches(".rs").trim_end_matches("/mod"));
        stems.filter(|stem| !stem.contains('/')).map(|stem| format!("    pub mod {stem};\n")).collect()
    }

    /// The `main.rs` of a worker whose skeleton this is. The one in the checkout serves only cargo and the editor.
    pub fn worker_main(&self) -> String {
        format!(
            "#[allow(unused_variables, unused_mut, unreachable_code)]\nmod rules {{\n{}}}\n#[allow(unused_imports)]\nuse rules::*;\n\n\
             fn main() {{\n    given::serve(given::rule_table!(), Vec::new())\n}}\n",
            self.module_list()
        )
    }

    /// The files that `main` needs, and `main` with the student's own modules declared beside the rule files.
    pub fn linked_to(&self, main: &str) -> Result<(Self, String)> {
        let declared = References::of(main, 0).declarations.into_iter();
        let candidates = declared.flat_map(|module| [format!("{}.rs", module.name), format!("{}/mod.rs", module.name)]);
        let roots = Self(candidates.filter_map(|file| Some((file.clone(), self.0.get(&file)?.clone()))).collect());
        let Modules { files, siblings } = Modules::resolve(roots, |file| Ok(self.0.get(file).cloned()))?;
        let declare = |(name, file): (&String, &String)| match file.strip_suffix(".rs") == Some(name) {
            true => format!(" pub mod r#{name};"),
            false => format!(" #[path = \"{file}\"] pub mod r#{name};"),
        };
        let opening = format!("mod rules {{{}", siblings.iter().map(declare).collect::<String>());
        Ok((files, main.replacen("mod rules {", &opening, 1)))
    }

    /// This skeleton, with an empty file for each of `own` that has tests and that no rule uses, such as a `tests.rs`.
    pub fn with_room_for_tests(mut self, own: &Self) -> Result<Self> {
        let (used, _) = own.over(&self, |_| true).linked_to(&self.worker_main())?;
        let is_name = |stem: &str| {
            stem.starts_with(|c: char| c.is_ascii_alphabetic())
                && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        for (file, text) in &own.0 {
            if !used.0.contains_key(file) && is_name(file.trim_end_matches(".rs")) && has_tests(text) {
                self.0.insert(file.clone(), String::new());
            }
        }
        Ok(self)
    }

    /// The files of `skeleton` that are present here and differ.
    pub fn changed_from<'a>(&'a self, skeleton: &'a Self) -> impl Iterator<Item = &'a str> {
        skeleton
            .0
            .iter()
            .filter(|(name, text)| self.0.get(*name).is_some_and(|own| own != *text))
            .map(|(name, _)| name.as_str())
    }

    /// `skeleton` with the `chosen` files replaced by these. Files that it lacks are modules of the others, and come too.
    pub fn over(&self, skeleton: &Self, chosen: impl Fn(&str) -> bool) -> Self {
        let own = self.0.iter().filter(|(name, _)| chosen(name) || !skeleton.0.contains_key(*name));
        Self(skeleton.0.iter().chain(own).map(|(name, text)| (name.clone(), text.clone())).collect())
    }
}
