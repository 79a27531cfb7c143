//! `grade` for the rules in this checkout.

use std::path::Path;

use anyhow::Result;
use base::process::is_ansi_terminal;
use base::report::{Report, Status};

use crate::cli::Grade;
use crate::judge::Judge;
use crate::kit::{Homework, Kit};
use crate::watch::Watcher;
use crate::{Outcome, cargo, emit, emit_json, excerpt, project};

pub fn run(kit: &Kit, args: &Grade) -> Result<Outcome> {
    let homeworks = kit.chosen(args.homework.as_deref())?;
    if args.watch {
        return watch(&homeworks[0], args);
    }
    if let (true, Some(check)) = (args.as_test, &args.check) {
        return print_test(&homeworks[0], args, check);
    }
    cargo::build_all(kit, &homeworks.iter().map(Homework::judge_target).collect::<Vec<_>>())?;
    let reports = homeworks.iter().map(|homework| grade(homework, args)).collect::<Result<Vec<_>>>()?;
    let flags = rules_flag(args.whose.rules.as_deref());
    match (args.json, args.homework.is_some()) {
        (true, true) => emit_json(&reports[0])?,
        (true, false) => emit_json(&reports)?,
        (false, _) => emit(reports.iter().map(|report| text_with(report, &flags)).collect::<Vec<_>>().join("\n"))?,
    }
    let is_open = homeworks.iter().any(Homework::is_open);
    if let ([report], false) = (&reports[..], args.json || is_open) {
        if let (Some(folder), false) = (&args.whose.rules, report.has_every_required_point()) {
            eprintln!("\nIn these messages, {} stands for {}", kit.shown(&homeworks[0].rules()), folder.display());
        }
        suggest_tools(report, &flags);
    }
    let passed = |report: &Report| match args.check.is_some() || is_open {
        true => report.checks.iter().all(|check| check.status == Status::Pass),
        false => report.has_every_required_point(),
    };
    Ok(Outcome::done_if(reports.iter().all(passed)))
}

fn print_test(homework: &Homework, args: &Grade, check: &str) -> Result<Outcome> {
    let build = args.whose.build(homework, args.whose.solution)?;
    let case = Judge::of(homework)?.excerpt(&build, check)?;
    emit(excerpt::test(&case))?;
    if case.result.status == Status::Pass {
        eprintln!("\n`{}` passes, so this is its first case.", case.result.id);
    }
    let (folder, id) = (homework.kit.shown(&build.program.sources), homework.name());
    let flags = rules_flag(args.whose.rules.as_deref());
    eprintln!("\nPaste this at the end of {folder}/{}, and run `cargo xtask test {id}{flags}`.", case.rule.file);
    Ok(Outcome::Done)
}

/// Names the other ways to look into the first failure.
fn suggest_tools(Report { assignment, checks, .. }: &Report, flags: &str) {
    let has_failed = |status| matches!(status, Status::Fail | Status::Crash | Status::Timeout);
    if let Some(id) = checks.iter().find(|check| has_failed(check.status)).map(|check| &check.id) {
        eprintln!("\nStep through it:  cargo xtask debug {assignment} --check {id}{flags}");
        eprintln!("Make it a test:   cargo xtask grade {assignment} --check {id} --as-test{flags}");
    }
}

fn grade(homework: &Homework, args: &Grade) -> Result<Report> {
    let build = args.whose.build(homework, args.whose.solution)?;
    let judge = Judge::of(homework)?;
    let report = judge.grade(judge.grading(&build, args.check.as_deref()))?;
    if judge.terms.written.0 > 0.0 && !homework.is_open() && args.check.is_none() {
        eprintln!(
            "{} also has {} points for written work, which the staff mark.",
            report.assignment, judge.terms.written.0
        );
    }
    if let Some(warning) = homework.stray_namesake() {
        eprintln!("warning: {warning}");
    }
    // No check belongs to the helpers, so their errors would otherwise go unseen.
    if let Some(errors) = build
        .findings
        .broken
        .get(crate::compile::HELPERS)
        .filter(|errors| report.checks.iter().all(|check| check.message != **errors))
    {
        eprintln!("{errors}\n");
    }
    Ok(report)
}

/// The report for standard output.
pub fn text(report: &Report) -> String {
    text_with(report, "")
}

/// The same, with `flags` at the end of each command that it suggests.
pub fn text_with(report: &Report, flags: &str) -> String {
    if report.is_unscored() {
        return project::report_text(report);
    }
    report.to_text_with(is_ansi_terminal() && std::env::var_os("NO_COLOR").is_none(), flags)
}

/// What a suggested command must end with, to use the same `--rules` as this one.
pub fn rules_flag(folder: Option<&Path>) -> String {
    let Some(folder) = folder else { return String::new() };
    let folder = folder.components().as_path().to_string_lossy().replace('\\', "/");
    let is_plain = folder.chars().all(|letter| letter.is_alphanumeric() || "/._-:".contains(letter));
    if is_plain {
        format!(" --rules {folder}")
    } else if folder.contains(['$', '`', '"', '!']) {
        // Double quotes are the only ones that every shell knows, but they leave these characters active.
        format!(" --rules '{}'", folder.replace('\'', r"'\''"))
    } else {
        format!(" --rules \"{folder}\"")
    }
}

fn watch(homework: &Homework, args: &Grade) -> Result<Outcome> {
    let folder = args.whose.folder(homework);
    let mut watcher = Watcher::new(&folder);
    let mut result = Ok(grade(homework, args)?);
    loop {
        // A verdict on code that has been saved over would point at the wrong lines.
        while watcher.has_changed() {
            result = grade(homework, args);
        }
        match result {
            Ok(report) if args.json => emit(serde_json::to_string(&report)? + "\n")?,
            Ok(report) => emit(text_with(&report, &rules_flag(args.whose.rules.as_deref())))?,
            Err(error) => eprintln!("error: {error:#}"),
        }
        eprintln!("\nWatching {}. Ctrl+C stops.", homework.kit.shown(&folder));
        while !watcher.poll() {}
        if is_ansi_terminal() && !args.json {
            emit("\x1b[2J\x1b[H")?;
        }
        result = grade(homework, args);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_stays_one_plain_word_in_a_suggested_command() {
        let flag = |folder: &str| rules_flag(Some(Path::new(folder)));
        assert_eq!(flag("tries/first/"), " --rules tries/first");
        assert_eq!(flag("O'Neil hw6"), r#" --rules "O'Neil hw6""#);
        assert_eq!(flag("it's $(here)"), r" --rules 'it'\''s $(here)'");
    }
}
