//! A homework's outline, recorded beside its snapshots so that it can be listed before anything is built.

use std::path::PathBuf;

use anyhow::Result;
use base::outline::Outline;
use serde::{Deserialize, Serialize};

use crate::judge::Judge;
use crate::kit::Homework;
use crate::{cargo, project};

pub const FILE: &str = "outline.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Recorded {
    version: u32,
    outline: Outline,
}

pub fn path(homework: &Homework) -> PathBuf {
    homework.snapshots().join(FILE)
}

/// `None` if there is none that this kit can use. The judge can always give it again.
pub fn recorded(homework: &Homework) -> Option<Outline> {
    let Recorded { version, outline } = serde_json::from_slice(&std::fs::read(path(homework)).ok()?).ok()?;
    (version == VERSION && outline.id == homework.id).then_some(outline)
}

pub fn to_text(outline: Outline) -> Result<String> {
    Ok(serde_json::to_string_pretty(&Recorded { version: VERSION, outline })? + "\n")
}

/// The outline that students start from.
pub fn as_released(homework: &Homework) -> Result<Outline> {
    if homework.is_open() { project::outline(homework, &homework.skeleton()) } else { Judge::of(homework)?.outline() }
}

/// Asks the judge if it is built already. Only a homework with no recorded outline has it built.
pub fn without_building(homework: &Homework) -> Result<Outline> {
    if homework.is_open() {
        let example = recorded(homework).filter(|_| !homework.is_edited());
        return example.map_or_else(|| project::outline(homework, &homework.rules()), Ok);
    }
    let is_built = cargo::still_fresh(&homework.kit, &homework.judge_target()).is_some();
    match recorded(homework) {
        Some(outline) if !is_built => Ok(outline),
        _ => Judge::of(homework)?.outline(),
    }
}
