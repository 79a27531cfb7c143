//! A built worker.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Location;
use crate::rules::RuleInfo;

/// A worker program, and where its rules came from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub path: PathBuf,
    /// The folder of its rule files as messages name it, such as `assignments/hw6/src/rules`.
    pub rules_folder: String,
    /// Where those files can be read.
    pub sources: PathBuf,
    /// A command that confines the program. It gets the program's path as its last argument; the folder that holds
    /// that path is the program's scratch space.
    pub wrapper: Vec<OsString>,
}

impl Program {
    /// A program with no rule files.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The line on which a rule's function begins.
    pub fn locate(&self, rule: &RuleInfo) -> Location {
        let source = crate::text::read(&self.sources.join(&rule.file)).unwrap_or_default();
        let signature = format!("pub fn {}(", rule.function);
        let index = source.lines().position(|line| line.trim_start().starts_with(&signature)).unwrap_or(0);
        Location { file: format!("{}/{}", self.rules_folder, rule.file), line: index as u32 + 1 }
    }
}
