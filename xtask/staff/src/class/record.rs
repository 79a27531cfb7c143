//! What is kept about one student: enough to explain their mark, and to grade them again without their upload.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base::report::Report;
use serde::{Deserialize, Serialize};
use xtask::compile::Sources;

use super::marks::VERSION;
use crate::html::Plot;
use crate::upload::Identity;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// Names their folder, and their row among the TA's marks.
    pub id: String,
    pub identity: Identity,
    pub late: bool,
    pub upload: Upload,
    /// Uploads that a later one replaced, and that must not come back when the first download is graded again.
    pub replaced: Vec<Upload>,
    pub notes: Vec<String>,
    pub doubts: Vec<String>,
    /// The SHA-256 of each file that counts.
    pub hashes: BTreeMap<String, String>,
    pub sources: Option<Sources>,
    pub graded: Option<Graded>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    /// Of everything in it that counts.
    pub hash: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub kit_version: String,
    /// Of the checks, the snapshots and the points.
    pub fingerprint: String,
    pub report: Report,
    /// By check.
    pub plots: BTreeMap<String, Vec<Plot>>,
    /// Why the report may do the student an injustice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
}

impl Record {
    pub const FILE: &str = "record.json";

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        let text = base::text::read(&path)?;
        let read = || -> Result<Self> {
            let value: serde_json::Value = serde_json::from_str(&text)?;
            ensure!(
                value["version"] == VERSION,
                "it is version {}, and this kit reads version {VERSION}",
                value["version"]
            );
            let record: Self = serde_json::from_value(value)?;
            let is_plain = |name: &String| {
                name.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']))
            };
            ensure!(
                record.sources.iter().flat_map(|sources| sources.0.keys()).all(is_plain),
                "it names a file outside its folder"
            );
            Ok(Self { id: folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into(), ..record })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        Ok(base::file::write_whole(&folder.join(Self::FILE), serde_json::to_vec(self)?)?)
    }

    pub fn report(&self) -> Option<&Report> {
        self.graded.as_ref().map(|graded| &graded.report)
    }
}
