//! `mutants.toml`: the mutants of a solution that ought to keep their points.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub const FILE: &str = "mutants.toml";
const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Excuses {
    version: u32,
    equivalent: Vec<Excuse>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Excuse {
    rule: String,
    why: String,
    /// Each as [`Mutant::change`](crate::mutation::Mutant::change) gives it.
    changes: Vec<String>,
}

/// Each excused change, after its rule.
pub fn load(path: &Path) -> Result<BTreeSet<(String, String)>> {
    if !path.exists() {
        return Ok(BTreeSet::new());
    }
    let name = path.display().to_string();
    let file: Excuses = toml::from_str(&base::text::read(path)?).with_context(|| name.clone())?;
    ensure!(file.version == VERSION, "{name}: this kit reads version {VERSION}, not {}", file.version);
    let mut excused = BTreeSet::new();
    for Excuse { rule, why, changes } in file.equivalent {
        ensure!(!why.trim().is_empty(), "{name}: say why the mutants of `{rule}` are equivalent");
        excused.extend(changes.into_iter().map(|change| (rule.clone(), change)));
    }
    Ok(excused)
}
