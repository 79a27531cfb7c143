//! What one user has chosen in one checkout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::kit::Kit;

const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Settings {
    version: u32,
    /// The homeworks whose scenes run the solution.
    #[serde(default)]
    pub solutions: BTreeSet<String>,
    /// How many hints have been given, by `homework/rule`.
    #[serde(default)]
    pub hints: BTreeMap<String, usize>,
    /// The Rust that the last `release` pinned, which the autograder then uses too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pinned_rust: Option<String>,
}

fn path(kit: &Kit) -> PathBuf {
    kit.state.join("settings.json")
}

impl Settings {
    pub fn load(kit: &Kit) -> Result<Self> {
        let path = path(kit);
        if !path.exists() {
            return Ok(Self {
                version: VERSION,
                solutions: BTreeSet::new(),
                hints: BTreeMap::new(),
                pinned_rust: None,
            });
        }
        let settings: Self = serde_json::from_str(&base::text::read(&path)?)
            .with_context(|| format!("{} is damaged; delete it to return to the defaults", path.display()))?;
        ensure!(
            settings.version == VERSION,
            "{} is version {}, and this kit reads version {VERSION}",
            path.display(),
            settings.version
        );
        Ok(settings)
    }

    pub fn save(&self, kit: &Kit) -> Result<()> {
        Ok(base::file::write_whole(&path(kit), serde_json::to_string_pretty(self)? + "\n")?)
    }
}
