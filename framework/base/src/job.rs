//! What `xtask` asks of a homework's judge program, as JSON on its standard input.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Program;
use crate::report::CheckResult;
use crate::rules::{RuleInfo, Swap};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Job {
    /// Gives an [`Outline`](crate::outline::Outline).
    Outline,
    /// Gives a [`Report`](crate::report::Report).
    Grade(Grading),
    /// Gives the first failing case of the check named in `only`.
    Case(Grading),
    /// Gives the same case as an [`Excerpt`].
    Excerpt(Grading),
    /// Writes snapshots from another seed, and gives `null`.
    Record { solution: Program, seed: u64, folder: PathBuf },
    /// Gives [`GhostFindings`](crate::proof::GhostFindings). With a `solution`, each ghost is held to its run.
    Ghosts { solution: Option<Program>, snapshots: PathBuf },
    /// Gives a [`Proof`](crate::proof::Proof). `public` adds the committed snapshots in that folder to the fresh seeds.
    Selfcheck { solution: Program, public: Option<PathBuf>, seeds: Range<u64> },
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Grading {
    pub worker: Program,
    pub swaps: Vec<Swap>,
    pub snapshots: PathBuf,
    /// The rule files that did not compile, each with the reason.
    pub broken: BTreeMap<String, String>,
    /// Report only this check, and pass on the output of only one call of its probe.
    pub only: Option<String>,
    /// Bytes that each check may print.
    pub output: usize,
    /// Whether the report keeps each check's outputs, which are bulky.
    pub evidence: bool,
}

/// A check's first bad case or, if it passes, its first case.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Excerpt {
    pub result: CheckResult,
    pub rule: RuleInfo,
    /// Which case it is, counted from 0.
    pub case: usize,
    /// The input, as JSON that is laid out for reading.
    pub input: String,
    /// The solution's rows likewise, unless the check has only laws.
    pub expected: Option<String>,
}
