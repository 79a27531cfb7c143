//! `reset`: puts the skeleton back, and keeps a backup.

use anyhow::{Context, Result};

use crate::compile::Sources;
use crate::judge::Judge;
use crate::kit::Homework;
use crate::markers::function_lines;
use crate::{Outcome, emit};

pub fn run(homework: &Homework, rule: Option<&str>) -> Result<Outcome> {
    let skeleton = Sources::read(&homework.skeleton())?;
    std::fs::create_dir_all(homework.rules())?;
    let current = Sources::read(&homework.rules())?;
    let mut wanted = match rule {
        None => skeleton,
        Some(id) => {
            let rule = Judge::of(homework)?.outline()?.rule(id)?.clone();
            let blank = skeleton.0.get(&rule.file).with_context(|| format!("the skeleton has no {}", rule.file))?;
            let spliced = current.0.get(&rule.file).and_then(|own| with_function_from(own, blank, &rule.function));
            if spliced.is_none() {
                eprintln!(
                    "`{}` could not be told apart from the rest of {}, so the whole file is reset.",
                    rule.function, rule.file
                );
            }
            Sources([(rule.file, spliced.unwrap_or_else(|| blank.clone()))].into())
        }
    };
    wanted.0.retain(|name, text| current.0.get(name) != Some(text));
    if wanted.0.is_empty() {
        emit("Nothing to reset: that is the skeleton already.\n")?;
        return Ok(Outcome::Done);
    }

    let backup = base::file::unused_name(&homework.kit.state.join("backups"), &homework.id, "");
    std::fs::create_dir_all(&backup)?;
    for name in wanted.0.keys().filter(|name| current.0.contains_key(*name)) {
        std::fs::copy(homework.rules().join(name), backup.join(name))
            .context("cannot make a backup, so nothing was reset")?;
    }
    wanted.write(&homework.rules())?;
    let names: Vec<_> = wanted.0.keys().map(String::as_str).collect();
    let what = rule.map_or_else(|| names.join(", "), |rule| format!("`{rule}` in {}", names[0]));
    emit(format!("Reset {what}. Your version is in {}\n", homework.kit.shown(&backup)))?;
    Ok(Outcome::Done)
}

/// `own`, with one function as `blank` has it. The file's other rules stay as they are.
fn with_function_from(own: &str, blank: &str, function: &str) -> Option<String> {
    let mut lines: Vec<_> = own.lines().collect();
    lines.splice(
        function_lines(own, function)?,
        blank.lines().collect::<Vec<_>>()[function_lines(blank, function)?].to_vec(),
    );
    Some(lines.join("\n") + "\n")
}
