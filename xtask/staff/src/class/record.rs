//! What is kept about one student: enough to explain their mark, and to grade them again without their uploads.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base::report::Report;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use xtask::compile::Sources;
use xtask::project::Assets;

use super::clips::Clip;
use crate::html::Plot;
use crate::identity::Identity;

pub const VERSION: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The name of their folder, and of their row among the TA's marks.
    pub id: String,
    pub identity: Identity,
    /// Every attempt, in the order in which grading first met them. People count them from 1.
    pub attempts: Vec<Attempt>,
    /// The index of the attempt that counted when the marks were last written, or of a newer one that came since.
    pub counted: usize,
    /// The hashes of uploads that were set aside, and so are older than any other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// A hash of all that counts in the upload.
    pub hash: String,
    pub arrival: Arrival,
    /// The index of the attempt over which this one's files were laid.
    pub patch_of: Option<usize>,
    /// The names that were given to `submit`.
    pub names: Vec<String>,
    pub notes: Vec<String>,
    /// Why a person should look at it.
    pub doubts: Vec<String>,
    /// The SHA-256 of each file that counts.
    pub hashes: BTreeMap<String, String>,
    /// The path of each piece of written work within the student's folder, by its name.
    pub written: BTreeMap<String, String>,
    pub sources: Option<Sources>,
    /// The path of each of a project's assets within the student's folder, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub assets: BTreeMap<String, String>,
    pub graded: Option<Graded>,
}

/// How and when an attempt came. A time of 0 is unknown, and the others are in seconds since 1970.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub route: Route,
    /// The path of the file or folder.
    pub place: String,
    /// Whether another upload came under the same name in the same run.
    pub shares_name: bool,
    /// The LMS's number, which is higher for a later upload.
    pub order: u64,
    /// When `submit` packed it, by the student's clock.
    pub packed: u64,
    /// The earliest and the latest time that its files have had. Downloading or copying them may renew it.
    pub first_modified: u64,
    pub last_modified: u64,
    /// Whether the LMS called it late.
    pub late: bool,
    /// When it was handed in, by the LMS's clock.
    pub submitted: Option<DateTime>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    Lms,
    /// The TA named it after the student's id.
    Id,
    /// Only its name says whose it is.
    #[default]
    Name,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub kit_version: String,
    /// A hash of the checks, the snapshots and the points.
    pub fingerprint: String,
    pub report: Report,
    /// The plots of each check, by its id.
    pub plots: BTreeMap<String, Vec<Plot>>,
    /// Why the report may do the student an injustice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// A clip of each of a project's scenes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clips: Vec<Clip>,
}

impl Record {
    pub const FILE: &str = "record.json";

    pub fn new(id: String, identity: Identity) -> Self {
        Self { version: VERSION, id, identity, attempts: Vec::new(), counted: 0, replaced: Vec::new() }
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        let read = || -> Result<Self> {
            let record = Self::parse(&std::fs::read(&path)?)?;
            record.check()?;
            Ok(Self { id: folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into(), ..record })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let current = serde_json::from_slice::<Self>(bytes);
        let version = match &current {
            Ok(record) => record.version,
            Err(_) => serde_json::from_slice::<Versioned>(bytes)?.version,
        };
        match version {
            1 => super::released::read_record(bytes),
            VERSION => Ok(current?),
            _ => bail!("it is version {version}, and this kit reads up to version {VERSION}"),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(self.counted < self.attempts.len(), "it lacks the attempt that counts");
        for (index, attempt) in self.attempts.iter().enumerate() {
            let code = attempt.sources.iter().flat_map(|sources| sources.0.keys());
            let mut names =
                code.chain(attempt.written.values()).chain(attempt.assets.keys()).chain(attempt.assets.values());
            ensure!(names.all(|name| crate::files::is_plain_path(name)), "it names a file outside its folder");
            ensure!(attempt.patch_of.is_none_or(|base| base < index), "a patch comes before what it patches");
        }
        Ok(())
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        Ok(base::file::write_whole(&folder.join(Self::FILE), serde_json::to_vec(self)?)?)
    }

    /// Drops the code, plots and messages, so that a whole class's records take little memory.
    pub fn summarised(mut self) -> Self {
        for attempt in &mut self.attempts {
            attempt.sources = None;
            if let Some(graded) = &mut attempt.graded {
                graded.plots.clear();
                graded.report.checks.iter_mut().for_each(|check| check.message = String::new());
            }
        }
        self
    }

    /// The index of the upload that an attempt is, or that it patches.
    pub fn unpatched(&self, mut index: usize) -> usize {
        while let Some(base) = self.attempts[index].patch_of {
            index = base;
        }
        index
    }
}

impl Attempt {
    pub fn report(&self) -> Option<&Report> {
        self.graded.as_ref().map(|graded| &graded.report)
    }

    /// `folder` is the student's own.
    pub fn assets_in(&self, folder: &Path) -> Assets {
        Assets(self.assets.iter().map(|(name, path)| (name.clone(), folder.join(path))).collect())
    }

    pub fn clips(&self) -> &[Clip] {
        self.graded.as_ref().map_or(&[], |graded| &graded.clips)
    }

    /// The name and hash of each rule file.
    pub fn rule_hashes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.hashes.iter().filter_map(|(name, hash)| Some((name.strip_prefix("rules/")?, hash.as_str())))
    }

    pub fn has_same_rules(&self, other: &Self) -> bool {
        self.rule_hashes().eq(other.rule_hashes())
    }
}

impl Arrival {
    /// The file or folder, with the folder that it lay in.
    pub fn short_place(&self) -> String {
        let parts: Vec<_> = self.place.split(['/', '\\']).collect();
        parts[parts.len().saturating_sub(2)..].join("/")
    }
}
