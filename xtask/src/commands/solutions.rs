//! `solutions`: chooses whose rules the scenes run.

use anyhow::{Result, ensure};

use crate::cli::Switch;
use crate::kit::{Homework, Kit};
use crate::settings::Settings;
use crate::{Outcome, emit};

pub fn run(kit: &Kit, switch: Switch, id: Option<&str>) -> Result<Outcome> {
    let (homeworks, mut settings) = (kit.chosen(id)?, Settings::load(kit)?);
    match switch {
        Switch::On => {
            if id.is_some() {
                homeworks[0].require_solution()?;
            }
            ensure!(homeworks.iter().any(Homework::has_solution), "this copy has no solutions");
            settings.solutions.extend(
                homeworks.iter().filter(|homework| homework.has_solution()).map(|homework| homework.id.clone()),
            );
        }
        Switch::Off => settings.solutions.retain(|id| homeworks.iter().all(|homework| homework.id != *id)),
        Switch::Status => {}
    }
    if switch != Switch::Status {
        settings.save(kit)?;
    }
    for homework in &homeworks {
        let state = match (homework.has_solution(), settings.solutions.contains(&homework.id)) {
            (true, true) => "on",
            (true, false) => "off",
            (false, _) => "off (not in this copy)",
        };
        emit(format!("{}: {state}\n", homework.name()))?;
    }
    Ok(Outcome::Done)
}
