//! `hint`: the next hint for a rule.

use anyhow::{Context, Result};
use base::outline::find_rule;
use base::report::Status;

use crate::judge::Judge;
use crate::kit::Homework;
use crate::settings::Settings;
use crate::{Outcome, compile, emit};

pub fn run(homework: &Homework, rule: Option<&str>) -> Result<Outcome> {
    anyhow::ensure!(!homework.is_open(), "{} has no rules, and so no hints; its handout has ideas", homework.name());
    let judge = Judge::of(homework)?;
    let outline = judge.outline()?;
    let rule = match rule {
        // A check's id names its rule too.
        Some(id) => find_rule(&homework.name(), &outline.rules, id.split('/').next().unwrap_or(id))?.id.clone(),
        None => {
            let report = judge.grade_quietly(&compile::build(homework, &homework.rules())?)?;
            let unfinished =
                report.checks.into_iter().filter(|check| check.status != Status::Pass).min_by_key(|check| check.extra);
            let Some(check) = unfinished else {
                emit("Every check passes, so there is nothing to hint at.\n")?;
                return Ok(Outcome::Done);
            };
            check.rule
        }
    };
    let hints =
        &outline.tasks.iter().find(|task| task.rule == rule).with_context(|| format!("`{rule}` has no hints"))?.hints;
    let mut settings = Settings::load(&homework.kit)?;
    let given = settings.hints.entry(format!("{}/{rule}", homework.id)).or_default();
    *given = hints.len().min(*given + 1);
    let given = *given;
    settings.save(&homework.kit)?;

    emit(format!("{rule}: hint {given} of {}\n", hints.len()))?;
    for (number, hint) in (1..).zip(&hints[..given]) {
        emit(format!("  {number}. {hint}\n"))?;
    }
    if given < hints.len() {
        eprintln!("For the next one: cargo xtask hint {} {rule}", homework.name());
    }
    Ok(Outcome::Done)
}
