use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

/// The Rust files of a `rules` folder, by their paths within it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Sources(pub BTreeMap<String, String>);

impl Sources {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut sources = Self::default();
        let mut folders = vec![String::new()];
        while let Some(prefix) = folders.pop() {
            let here = folder.join(&prefix);
            for entry in
                std::fs::read_dir(&here).with_context(|| format!("cannot read the folder {}", here.display()))?
            {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                // Editors keep locks and swap files under names that begin with a dot.
                if name.starts_with('.') {
                    continue;
                }
                if entry.file_type()?.is_dir() {
                    folders.push(format!("{prefix}{name}/"));
                } else if name.ends_with(".rs") {
                    sources.0.insert(format!("{prefix}{name}"), sim::text::read(&entry.path())?);
                }
            }
        }
        Ok(sources)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        Ok(self.0.iter().try_for_each(|(name, text)| sim::file::write_whole(&folder.join(name), text))?)
    }

    /// Whether some file declares the module that the file `name` would hold, or reaches for it as a neighbour.
    pub fn mentions_module(&self, name: &str) -> bool {
        let path = name.trim_end_matches(".rs").trim_end_matches("/mod");
        let module = path.rsplit('/').next().unwrap_or(path);
        let phrases =
            [format!("mod {module};"), format!("\"{name}\""), format!("super::{module}"), format!("rules::{module}")];
        self.0.values().any(|text| phrases.iter().any(|phrase| text.contains(phrase)))
    }

    /// `main`, with the student's own new files declared beside the rule files that use them.
    pub fn declared_in(&self, main: &str) -> String {
        let stem = |name: &String| name.trim_end_matches(".rs").trim_end_matches("/mod").to_owned();
        let mut main = main.to_owned();
        loop {
            let is_declared = |name: &String| main.contains(&format!("mod {};", stem(name)));
            let is_used = |name: &String| {
                let texts = self.0.iter().filter(|(user, _)| is_declared(user)).map(|(_, text)| text);
                texts
                    .into_iter()
                    .any(|text| ["super", "rules"].iter().any(|path| text.contains(&format!("{path}::{}", stem(name)))))
            };
            let new = self.0.keys().find(|name| !stem(name).contains('/') && !is_declared(name) && is_used(name));
            match new.filter(|_| main.contains("mod rules {")) {
                Some(name) => main = main.replacen("mod rules {", &format!("mod rules {{ pub mod {};", stem(name)), 1),
                None => return main,
            }
        }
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
