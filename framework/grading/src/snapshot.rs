//! Recorded numbers, stored as JSON inside insta's `.snap` files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use authoring::ghost::{self, Ghost};
pub use base::snapshot_names::{PUBLIC_SEED, check_name, ghost_name};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Tolerance;

/// Version 1 has no experiments, and holds a mistake only under the first check that it fails.
pub const VERSION: u32 = 2;

/// Ghosts are stored to five digits, and the last of them may differ on another machine.
pub const GHOST_TOLERANCE: Tolerance = Tolerance::approximate(1e-6, 2e-4);

/// A homework's snapshots, by check.
pub type Snapshots = BTreeMap<String, Snapshot>;

/// One check's inputs, the solution's outputs, and the outputs by which known mistakes are recognised.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub version: u32,
    pub cases: Vec<Case>,
    pub mistakes: Vec<KnownMistake>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub experiments: Option<Experiments>,
}

/// What the solution gives when one input is changed, from which the judge works out clues.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Experiments {
    /// The cases whose inputs were changed.
    pub cases: Vec<usize>,
    pub solution: Fingerprints,
    /// The same for each known mistake, by its name.
    pub mistakes: BTreeMap<String, Fingerprints>,
    /// The units whose change only rescales the solution's results.
    pub units: Vec<String>,
    /// The changes that leave the solution's results as they were.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unnoticed: Vec<String>,
}

/// For each change to an input: one weighted sum of the results for each case.
pub type Fingerprints = BTreeMap<String, Vec<f64>>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Case {
    pub input: Value,
    pub rows: Vec<Value>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KnownMistake {
    pub name: String,
    pub nudge: String,
    /// Some cases, each with what it gives. No rows means NaN or a panic.
    pub cases: Vec<(usize, Vec<Value>)>,
}

pub fn load(folder: &Path, check: &str) -> Result<Snapshot> {
    read(&path(folder, &check_name(check)), VERSION)
}

pub fn load_ghost(folder: &Path, scene: &str) -> Result<Ghost> {
    read(&path(folder, &ghost_name(scene)), ghost::VERSION)
}

/// Writes a snapshot that needs no review, such as one from the staff's seed.
pub fn save(folder: &Path, check: &str, snapshot: &Snapshot) -> Result<()> {
    let text = format!("---\nsource: cargo xtask grade\n---\n{}\n", to_text(&serde_json::to_value(snapshot)?));
    Ok(base::file::write_whole(&path(folder, &check_name(check)), text)?)
}

fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.snap"))
}

/// What every version of a snapshot or ghost has in common.
#[derive(Deserialize)]
struct Versioned {
    #[serde(default)]
    version: Value,
}

fn read<T: DeserializeOwned>(path: &Path, version: u32) -> Result<T> {
    let read = || -> Result<T> {
        let text = std::fs::read_to_string(path)?;
        // insta's header lies between two lines of dashes.
        let body = text.splitn(3, "---").nth(2).context("it has no header")?;
        let Versioned { version: found } = serde_json::from_str(body)?;
        ensure!(
            found.as_u64().is_some_and(|found| (1..=version.into()).contains(&found)),
            "its format is version {found}, and this kit reads up to version {version}",
        );
        Ok(serde_json::from_str(body)?)
    };
    read().with_context(|| {
        let remedy = "`git restore` brings back a changed one, and staff make a new one with `cargo xtask record`";
        format!("cannot read the snapshot {} ({remedy})", path.display())
    })
}

/// JSON with short values on one line, so that a review shows which numbers moved.
pub fn to_text(value: &Value) -> String {
    fn indented(value: &Value, depth: usize) -> String {
        let compact = value.to_string();
        let (brackets, items): (_, Vec<_>) = match value {
            _ if compact.len() <= 240 || depth >= 5 => return compact,
            Value::Array(items) if !items.iter().all(Value::is_number) => {
                ("[]", items.iter().map(|item| indented(item, depth + 1)).collect())
            }
            Value::Object(fields) => (
                "{}",
                fields
                    .iter()
                    .map(|(key, field)| format!("{}: {}", Value::from(key.as_str()), indented(field, depth + 1)))
                    .collect(),
            ),
            _ => return compact,
        };
        let (margin, (open, close)) = (" ".repeat(depth), brackets.split_at(1));
        format!("{open}\n{margin} {}\n{margin}{close}", items.join(&format!(",\n{margin} ")))
    }
    indented(value, 0)
}
