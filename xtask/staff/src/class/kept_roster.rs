//! The last roster given stays with the marks, so that a regrade leaves neither its filled copy nor lateness behind.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Marks;
use super::roster::Roster;
use crate::files;

const SHEET: &str = "private/roster.csv";
const CHOICE: &str = "private/roster.json";

#[derive(Serialize, Deserialize)]
struct Choice {
    name: String,
    column: Option<String>,
}

pub fn keep(marks: &Marks, path: &Path, column: Option<&str>) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    base::file::write_whole(&marks.folder.join(SHEET), files::read(path)?)?;
    let choice = serde_json::to_vec(&Choice { name, column: column.map(Into::into) })?;
    Ok(base::file::write_whole(&marks.folder.join(CHOICE), choice)?)
}

pub fn recall(marks: &Marks, homework: &str) -> Result<Option<Roster>> {
    let read = || -> Result<Roster> {
        let Choice { name, column } = serde_json::from_slice(&files::read(&marks.folder.join(CHOICE))?)?;
        let mut roster = Roster::read(&marks.folder.join(SHEET), homework, column.as_deref())?;
        roster.sheet.path = PathBuf::from(name);
        Ok(roster)
    };
    let kept = marks.folder.join(CHOICE).exists().then(read).transpose();
    kept.context("the roster that was given earlier cannot be read; give it again with --roster")
}
