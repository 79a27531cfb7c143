//! What students hand in, from the shape in which it arrives to the rule files that are graded.

mod archive;
mod attempts;
mod project;
mod students;
mod submission;
mod work;

use std::path::PathBuf;

pub use archive::{MAX_SUBMISSION_BYTES, Unpacker};
use serde::{Deserialize, Serialize};
pub use students::split;
pub use submission::{HandIn, Submission};
pub use work::{Expected, Work};

/// The file that says which homework a folder of marks is for. Such a folder is never taken for a submission.
pub const MARKS_INDEX: &str = "marks.json";

/// A file of an upload. Its name is only ever text: its contents lie where the TA put them, or under a number.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The path within the upload, with `/` between folders. An archive counts as a folder.
    pub name: String,
    pub contents: Contents,
    /// When the file last changed, in seconds since 1970.
    pub modified: u64,
}

#[derive(Debug, Clone)]
pub enum Contents {
    At(PathBuf),
    /// Why it could not be unpacked.
    Unreadable(String),
    /// A folder or a link, which shows only that someone handed something in.
    None,
}

impl Entry {
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

/// What `submit` says about the zip file that it packs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    /// The kit's own id for the homework, whatever the course calls it.
    pub homework: String,
    pub name: String,
    /// The other members, if it is a team's work.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<String>,
    /// When it was packed, in seconds since 1970 on the student's clock.
    pub packed: u64,
}

impl Manifest {
    pub const FILE: &str = "submission.json";
    pub const VERSION: u32 = 2;

    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.partners)
    }
}

/// Splits off the number that a second upload or download gains: `a-1` and `a (1)` give `a` and 1.
fn without_copy_number(stem: &str) -> (&str, u32) {
    let bracketed = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match bracketed.or(stem.rsplit_once('-')).map(|(rest, number)| (rest, number.len(), number.parse())) {
        Some((rest, 1..=2, Ok(number))) if !rest.is_empty() => (rest.trim_end(), number),
        _ => (stem, 0),
    }
}
