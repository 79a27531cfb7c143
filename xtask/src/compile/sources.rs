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
