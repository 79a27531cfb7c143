//! The last roster and team list given stay with the marks, so that a regrade needs neither again.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Marks;
use super::roster::Roster;
use super::team_list::TeamList;
use crate::files;
use crate::lms::Wanted;

const ROSTER: &str = "private/roster.csv";
const ROSTER_OPTIONS: &str = "private/roster.json";
const TEAMS: &str = "private/teams.csv";

#[derive(Serialize, Deserialize)]
struct RosterOptions {
    /// The name of the file that was given.
    name: String,
    column: Option<String>,
}

pub fn keep_roster(marks: &Marks, mut roster: Roster, column: Option<&str>) -> Result<Roster> {
    let (path, kept) = (&roster.sheet.path, marks.folder.join(ROSTER));
    let bytes = files::read(path)?;
    roster.is_reused =
        marks.folder.join(roster.filled_name()).exists() && std::fs::read(&kept).is_ok_and(|old| old == bytes);
    base::file::write_whole(&kept, bytes)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let options = serde_json::to_vec(&RosterOptions { name, column: column.map(Into::into) })?;
    base::file::write_whole(&marks.folder.join(ROSTER_OPTIONS), options)?;
    Ok(roster)
}

pub fn roster(folder: &Path, homework: &str) -> Result<Option<Roster>> {
    if !folder.join(ROSTER_OPTIONS).exists() {
        return Ok(None);
    }
    let read = || -> Result<Roster> {
        let RosterOptions { name, column } = serde_json::from_slice(&files::read(&folder.join(ROSTER_OPTIONS))?)?;
        let mut roster = Roster::read(&folder.join(ROSTER), &Wanted { homework, column: column.as_deref() })?;
        roster.sheet.path = PathBuf::from(name);
        roster.is_reused = true;
        roster.is_recalled = true;
        Ok(roster)
    };
    read().map(Some).context("the roster that was given earlier cannot be read; give it again with --roster")
}

/// The team list that is `given`, which is then kept, or else the one given earlier.
pub fn teams(marks: &Marks, given: Option<&Path>) -> Result<TeamList> {
    let kept = marks.folder.join(TEAMS);
    match given {
        Some(path) => {
            let teams = TeamList::read(path)?;
            base::file::write_keeping_old(&kept, files::read(path)?)?;
            Ok(teams)
        }
        None if kept.exists() => TeamList::read(&kept),
        None => Ok(TeamList::default()),
    }
}
