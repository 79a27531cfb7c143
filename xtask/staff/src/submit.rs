//! `submit`: packs a student's work, and grades the packed copy.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use base::report::{CheckResult, Report, Status};
use base::text::quoted;
use xtask::cli::Submit;
use xtask::commands::grade;
use xtask::compile::{self, Sources};
use xtask::judge::Judge;
use xtask::kit::{Homework, Kit};
use xtask::project::{ASSETS, Assets};
use xtask::{Outcome, emit};

use crate::examiner::{self, Examiner};
use crate::files::{self, Zip};
use crate::identity::is_same_name;
use crate::process::Confinement;
use crate::upload::{self, Expected, Manifest, Unpacker};
use crate::written_work;

pub fn run(kit: &Kit, args: &Submit) -> Result<Outcome> {
    let homework = kit.homework(&args.homework)?;
    let names = team(&args.name)?;
    let path = args.out.join(format!("{}_{}.zip", file_stem(&names[0])?, homework.name()));
    let written = written_work::collect(&homework, &args.with)?;
    let packed = jiff::Timestamp::now().as_second().try_into()?;
    let (name, partners) = (names[0].clone(), names[1..].to_vec());
    let manifest = Manifest { version: Manifest::VERSION, homework: homework.id.clone(), name, partners, packed };

    let mut zip = Zip::new(Cursor::new(Vec::new()));
    zip.add(Manifest::FILE, serde_json::to_vec_pretty(&manifest)?)?;
    let code = args.rules.clone().unwrap_or_else(|| homework.rules());
    let code_folder = if homework.is_open() { "src" } else { "rules" };
    for (name, text) in Sources::read_work(&code)?.0 {
        zip.add(&format!("{code_folder}/{name}"), text)?;
    }
    for (name, file) in Assets::beside(&code).0.iter().filter(|_| homework.is_open()) {
        zip.add(&format!("{ASSETS}/{name}"), files::read(file)?)?;
    }
    for (name, file) in &written {
        zip.add(&format!("written/{name}"), files::read(file)?)?;
    }
    base::file::write_keeping_old(&path, zip.finish()?.into_inner())?;

    let scratch = tempfile::tempdir()?;
    let mut unpacker = Unpacker::for_student(scratch.path())?;
    let expected = Expected::of(&homework)?;
    let uploads = upload::split(&path, expected.spellings(), false, &mut unpacker)?;
    let work = expected.work_in(&uploads.first().context("the zip file is empty")?.whole().files, &mut unpacker);
    let sources =
        work.sources.with_context(|| format!("{} cannot be graded: {}", path.display(), work.doubts.join("; ")))?;
    sources.write(&scratch.path().join("rules"))?;
    for (name, file) in &work.assets.0 {
        base::file::copy(file, &scratch.path().join(ASSETS).join(name))?;
    }
    let judge = Judge::of(&homework)?;
    let report = judge.grade_quietly(&compile::build(&homework, &scratch.path().join("rules"))?)?;

    let documents: Vec<_> = written.keys().map(String::as_str).collect();
    let mut with = if documents.is_empty() { String::new() } else { format!(", with {}", documents.join(", ")) };
    if names.len() > 1 {
        with += &format!(", for {}. Only one of you needs to hand it in.", names.join(" and "));
    }
    let flags = grade::rules_flag(args.rules.as_deref());
    emit(format!("{}\nPacked {}{with}\n", grade::text_with(&report, &flags), path.display()))?;
    let mut warnings = [work.doubts, work.notes, shortfalls(&report)].concat();
    warnings.extend(lost_when_confined(&homework, &sources, &work.assets, &report));
    warnings.extend(homework.stray_namesake());
    warnings.extend(written_work::left_out(&homework, &written)?);
    if homework.is_open() {
        warnings.extend(missing_from_project(&documents, &kit.shown(&homework.written())));
    } else if judge.terms.written.0 > 0.0 && written.is_empty() {
        let (points, folder) = (judge.terms.written.0, kit.shown(&homework.written()));
        warnings.push(format!("written work is worth {points} points, and there is none in {folder}"));
    }
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(Outcome::done_if(report.checks.iter().all(|check| check.extra || is_met(check, &report))))
}

fn is_met(check: &CheckResult, report: &Report) -> bool {
    if report.is_unscored() { check.status == Status::Pass } else { check.score == check.max_score }
}

fn missing_from_project(documents: &[&str], folder: &str) -> Vec<String> {
    let has = |types: &[&str]| documents.iter().any(|name| types.iter().any(|end| name.to_lowercase().ends_with(end)));
    let wanted = [("report", &[".pdf", ".md", ".txt"][..]), ("film", &[".mp4", ".gif", ".webm", ".mov"])];
    let missing = wanted.into_iter().filter(|(_, types)| !has(types));
    missing.map(|(what, types)| format!("there is no {what} ({}) in {folder}", types.join(", "))).collect()
}

/// Staff run the rules confined. Where this machine can do the same, this names the rules that then score less.
fn lost_when_confined(homework: &Homework, sources: &Sources, assets: &Assets, at_home: &Report) -> Option<String> {
    let workshop = examiner::workshop(homework).ok()?;
    let examiner = Examiner::new(homework, workshop.path(), Confinement::choose(false, &[]).ok()?).ok()?;
    let confined = examiner.grade(&examiner.build_with(sources, assets, workshop.path(), Vec::new()).ok()?).ok()?;
    let worse = confined
        .checks
        .iter()
        .zip(&at_home.checks)
        .filter(|(confined, own)| is_met(own, at_home) && !is_met(confined, at_home) || confined.score < own.score);
    let mut rules: Vec<_> = worse.map(|(check, _)| check.rule.as_str()).collect();
    rules.dedup();
    if rules.is_empty() || examiner.try_skeleton(&workshop.path().join("skeleton")).is_err() {
        return None;
    }
    let outcome = if homework.is_open() { "scenes fail" } else { "rules lose points" };
    Some(format!(
        "these {outcome} as staff run them, with no network, no environment, and no files but those that they \
         write themselves: {}",
        rules.join(", ")
    ))
}

/// The members' names, each once. One flag may hold several, joined by "and" or "&".
fn team(given: &[String]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for name in given.iter().flat_map(|name| name.split(" & ")).flat_map(|name| name.split(" and ")) {
        file_stem(name)?;
        let is_list = name.split(',').filter(|part| part.trim().contains(' ')).count() > 1;
        if is_list {
            eprintln!(
                "warning: {} counts as one name, written \"Last, First\"; for a team, repeat --name",
                quoted(name)
            );
        }
        if !names.iter().any(|known| is_same_name(known, name)) {
            names.push(name.trim().into());
        }
    }
    Ok(names)
}

/// Makes `last_first` from "First Last" or "Last, First".
fn file_stem(name: &str) -> Result<String> {
    ensure!(name.contains(char::is_alphanumeric), "give your name, as in --name \"First Last\"");
    let name = name.trim().replace(['\'', '’'], "").to_lowercase();
    let (last, first) = name
        .split_once(',')
        .or(name.rsplit_once(char::is_whitespace).map(|(first, last)| (last, first)))
        .unwrap_or((&name, ""));
    Ok(files::safe_name(&format!("{last} {first}")))
}

fn shortfalls(report: &Report) -> Vec<String> {
    if report.is_unscored() {
        return Vec::new();
    }
    let warning = |what: &str, is_so: fn(&CheckResult) -> bool| {
        let rules: Vec<_> =
            report.by_rule().filter(|checks| checks.iter().any(is_so)).map(|checks| checks[0].rule.as_str()).collect();
        (!rules.is_empty()).then(|| format!("{what}: {}", rules.join(", ")))
    };
    [
        warning("these rules do not compile, and earn nothing", |check| check.status == Status::BuildError),
        warning("these rules are not written", |check| check.status == Status::Todo && !check.extra),
        warning("these rules lose points", |check| {
            matches!(check.status, Status::Fail | Status::Crash | Status::Timeout)
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_name_comes_first() {
        let stem = |name| file_stem(name).ok();
        assert_eq!(stem(" Mary Ann O'Neil ").unwrap(), "oneil_mary_ann");
        assert_eq!(stem("de la Cruz, José").unwrap(), "de_la_cruz_josé");
        assert_eq!((stem("../x").unwrap(), stem(" / ")), ("x".into(), None));
    }
}
