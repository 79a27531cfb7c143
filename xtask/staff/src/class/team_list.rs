//! `--teams`: who works with whom, as a row for each student or a row for each team.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use base::text::quoted;

use crate::identity::name_words;
use crate::sheet::{Sheet, header_key, is_summary_label};

const TEAM: [&str; 4] = ["team", "team name", "group", "group name"];
/// The headers that may say who a student is. A login comes first, because it tells namesakes apart.
const STUDENT: [&str; 9] =
    ["login", "login id", "username", "email", "email address", "student", "name", "full name", "member"];

/// Each team's members, by the team's name. A member is a name, a login or an e-mail address.
#[derive(Debug, Default)]
pub struct TeamList(pub BTreeMap<String, Vec<String>>);

impl TeamList {
    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let is_numbered = |column: &usize| {
            let header = header_key(sheet.cell(0, *column));
            let word = header.trim_end_matches(|c: char| c.is_ascii_digit());
            word != header && STUDENT.contains(&word) || ["members", "students"].contains(&word)
        };
        let mut member_columns: Vec<_> = (0..sheet.rows[0].len()).filter(is_numbered).collect();
        if member_columns.is_empty() {
            member_columns.extend(sheet.any_column(&STUDENT));
        }
        let Some(team_column) = sheet.any_column(&TEAM).filter(|_| !member_columns.is_empty()) else {
            let cause = format!("a team list needs the columns `team` and `student`, and this has {}", sheet.headers());
            bail!(sheet.error(0, cause));
        };

        let (mut teams, mut team_of, mut spellings) = (Self::default(), BTreeMap::new(), BTreeMap::new());
        for row in 1..sheet.rows.len() {
            let team = sheet.cell(row, team_column);
            if team.is_empty() || is_summary_label(team) {
                continue;
            }
            // "Red" and "red" are one team.
            let team = *spellings.entry(header_key(team.trim_end_matches('.'))).or_insert(team);
            let members = member_columns.iter().flat_map(|column| sheet.cell(row, *column).split(';'));
            for member in members.map(str::trim).filter(|member| !member.is_empty()) {
                let Some(other) = team_of.insert(name_words(member), team) else {
                    teams.0.entry(team.into()).or_default().push(member.into());
                    continue;
                };
                let cause = format!("{} is in {} too; list namesakes by their logins", quoted(member), quoted(other));
                ensure!(other == team, sheet.error(row, cause));
            }
        }
        Ok(teams)
    }
}
