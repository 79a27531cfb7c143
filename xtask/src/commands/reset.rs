//! `reset`: puts the skeleton back, and keeps a backup.

use anyhow::{Context, Result};
use base::outline::{Outline, find_rule};

use crate::compile::Sources;
use crate::judge::Judge;
use crate::kit::Homework;
use crate::syntax::{Function, is_balanced};
use crate::{Outcome, emit};

pub fn run(homework: &Homework, rule: Option<&str>) -> Result<Outcome> {
    let name = homework.name();
    anyhow::ensure!(
        !homework.is_open() || rule.is_none(),
        "{name} has no rules; `cargo xtask reset {name}` resets all of it"
    );
    let outline = rule.map(|_| Judge::of(homework)?.outline()).transpose()?;
    restore(homework, outline.as_ref().zip(rule))
}

/// Resets one `rule` of an outline, or every file.
pub fn restore(homework: &Homework, rule: Option<(&Outline, &str)>) -> Result<Outcome> {
    let skeleton = Sources::read(&homework.skeleton())?;
    std::fs::create_dir_all(homework.rules())?;
    let current = Sources::read(&homework.rules())?;
    let mut wanted = match rule {
        None => skeleton,
        Some((outline, id)) => {
            let rule = find_rule(&homework.name(), &outline.rules, id)?.clone();
            let blank = skeleton.0.get(&rule.file).with_context(|| format!("the skeleton has no {}", rule.file))?;
            let others = outline.rules.iter().filter(|other| other.file == rule.file && other.id != rule.id);
            let others: Vec<_> = others.map(|other| other.function.as_str()).collect();
            let own = current.0.get(&rule.file).filter(|own| !own.trim().is_empty());
            let spliced = own.and_then(|own| with_function_from(own, blank, &rule.function, &others));
            if own.is_some() && spliced.is_none() {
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
    for (name, text) in wanted.0.iter_mut().filter(|(name, _)| current.0.contains_key(*name)) {
        std::fs::copy(homework.rules().join(name), backup.join(name))
            .context("cannot make a backup, so nothing was reset")?;
        // The lines that stay must not show as changed.
        if rule.is_some() && std::fs::read(backup.join(name))?.windows(2).any(|pair| pair == b"\r\n") {
            *text = text.replace('\n', "\r\n");
        }
    }
    wanted.write(&homework.rules())?;
    let names: Vec<_> = wanted.0.keys().map(String::as_str).collect();
    let what = rule.map_or_else(|| names.join(", "), |(_, rule)| format!("`{rule}` in {}", names[0]));
    emit(format!("Reset {what}. Your version is in {}\n", homework.kit.shown(&backup)))?;
    Ok(Outcome::Done)
}

/// `own` with one function as `blank` has it, and everything else as it was. `others` names the file's other rules.
///
/// Returns `None` if the function cannot be told apart from the rest.
fn with_function_from(own: &str, blank: &str, function: &str, others: &[&str]) -> Option<String> {
    let fresh = Function::find(blank, function)?;
    let Some(old) = Function::find(own, function) else {
        return is_balanced(own).then_some(format!("{}\n\n{}\n", own.trim_end(), &blank[fresh.lead..fresh.end?]));
    };
    let fresh = &blank[fresh.range()?];
    let spliced = |end: usize, gap: &str| [&own[..old.start], fresh, gap, &own[end..]].concat();
    if is_balanced(own) {
        return Some(spliced(old.end?, ""));
    }
    // A bracket is missing or to spare. If that is in this function, it ends where some later item begins.
    let next_rule = others.iter().filter_map(|other| Function::find(&own[old.start..], other));
    let limit = next_rule.map(|next| old.start + next.lead).min().unwrap_or(own.len());
    let ends = items_after(own, old.start).filter(|&end| end < limit).chain([limit]);
    let mut mended = ends.map(|end| spliced(end, if end < own.len() { "\n\n" } else { "\n" }));
    let is_whole = |end: &usize| *end <= limit && is_balanced(&own[old.start..*end]);
    mended.find(|text| is_balanced(text)).or_else(|| Some(spliced(old.end.filter(is_whole)?, "")))
}

/// Where each later line begins that starts an item, or its comment, in the first column.
fn items_after(source: &str, start: usize) -> impl Iterator<Item = usize> {
    let openings = ["///", "#[", "pub ", "fn ", "const ", "struct ", "enum ", "impl ", "mod ", "use "];
    let lines = source[start..].match_indices('\n').map(move |(at, _)| start + at + 1);
    lines.filter(move |&line| openings.iter().any(|opening| source[line..].starts_with(opening)))
}

#[cfg(test)]
mod tests {
    use super::with_function_from;

    const BLANK: &str = "/// F.\npub fn f() {\n    todo!()\n}\n\n/// G.\npub fn g() {\n    todo!()\n}\n";

    fn file(f: &str, g: &str) -> String {
        format!("/// F.\npub fn f() {{\n{f}\n}}\n\n/// Mine.\nfn mine() {{}}\n\n/// G.\npub fn g() {{\n{g}\n}}\n")
    }

    #[test]
    fn only_the_rule_changes_even_where_brackets_do_not_match() {
        let (todo, work) = ("    todo!()", "if a {\nb\n}\nc");
        for broken in [work, "if a {", "a }", "a(b;", "a[b);", "a(\"b);"] {
            assert_eq!(with_function_from(&file(broken, work), BLANK, "f", &["g"]), Some(file(todo, work)), "{broken}");
            assert_eq!(with_function_from(&file(work, broken), BLANK, "g", &["f"]), Some(file(work, todo)), "{broken}");
            assert_eq!(with_function_from(&file(work, broken), BLANK, "f", &["g"]), Some(file(todo, broken)));
        }
        for broken in ["if a {", "a }", "a(b;"] {
            assert_eq!(with_function_from(&file(broken, work), BLANK, "g", &["f"]), Some(file(broken, todo)));
        }
    }

    #[test]
    fn a_rule_that_was_deleted_comes_back_at_the_end() {
        let restored = with_function_from("pub fn g() { 1 }", BLANK, "f", &["g"]).unwrap();
        assert_eq!(restored, "pub fn g() { 1 }\n\n/// F.\npub fn f() {\n    todo!()\n}\n");
    }
}
