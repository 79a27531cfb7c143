//! Grades answers that somebody has labelled right or wrong, to see how fair the marks are and how often a failure is
//! explained.

use std::path::Path;

use anyhow::{Context, Result};
use base::report::{CheckResult, Status, total};
use serde::Deserialize;
use xtask::compile::{self, Sources};
use xtask::judge::Judge;
use xtask::kit::Kit;

use crate::test_dir::TestDir;

/// A row of a folder's `index.csv`. The attempt's rule files are in `HOMEWORK/NAME/`.
#[derive(Deserialize)]
pub struct Attempt {
    pub homework: String,
    pub name: String,
    pub rule: String,
    /// `right` or `wrong`.
    pub kind: String,
    pub what: String,
}

pub fn list(folder: &Path) -> Result<Vec<Attempt>> {
    let path = folder.join("index.csv");
    let read = || csv::Reader::from_path(&path)?.deserialize().collect::<Result<_, _>>();
    read().with_context(|| format!("cannot read {}", path.display()))
}

impl Attempt {
    pub fn is_right(&self) -> bool {
        self.kind == "right"
    }

    pub fn grade(&self, kit: &Kit, folder: &Path) -> Result<Marks> {
        let files = Sources::read(&folder.join(&self.homework).join(&self.name))?;
        Ok(Marks::of(&grade(kit, &self.homework, files)?, &self.rule))
    }
}

/// Grades the skeleton with `files` in place of its own.
pub fn grade(kit: &Kit, homework: &str, files: Sources) -> Result<Vec<CheckResult>> {
    let (dir, homework) = (TestDir::default(), kit.homework(homework)?);
    let mut sources = Sources::read(&homework.skeleton())?;
    sources.0.extend(files.0);
    dir.put("rules", &sources);
    Ok(Judge::of(&homework)?.grade_quietly(&compile::build(&homework, &dir.path("rules"))?)?.checks)
}

/// The results of one rule's checks.
#[derive(Debug)]
pub struct Marks(pub Vec<CheckResult>);

impl Marks {
    pub fn of(checks: &[CheckResult], rule: &str) -> Self {
        Self(checks.iter().filter(|check| check.rule == rule).cloned().collect())
    }

    pub fn lost(&self) -> f64 {
        total(self.0.iter().map(|check| check.max_score - check.score))
    }

    pub fn is_named(&self) -> bool {
        self.0.iter().any(|check| check.mistake.is_some())
    }

    pub fn has_clue(&self) -> bool {
        self.0.iter().any(|check| !check.clues.is_empty())
    }

    /// Whether the rule panicked or hung, which the message itself says.
    pub fn crashed(&self) -> bool {
        self.0.iter().any(|check| matches!(check.status, Status::Crash | Status::Timeout))
    }

    /// Each name of a mistake and each clue, once.
    pub fn explanations(&self) -> Vec<String> {
        let mut all = Vec::new();
        for check in &self.0 {
            for sentence in
                check.mistake.iter().map(|name| format!("Known mistake: {name}.")).chain(check.clues.clone())
            {
                if !all.contains(&sentence) {
                    all.push(sentence);
                }
            }
        }
        all
    }
}
