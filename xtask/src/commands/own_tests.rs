//! `test HW`: the `#[test]`s in a student's rule files.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cli::OwnTests;
use crate::compile::{self, Sources};
use crate::kit::Homework;
use crate::syntax::has_tests;
use crate::{Outcome, emit};

pub fn run(homework: &Homework, args: &OwnTests) -> Result<Outcome> {
    let folder = args.rules.clone().unwrap_or_else(|| homework.rules());
    let (sources, shown) = (Sources::read_work(&folder)?, homework.kit.shown(&folder));
    let skeleton = Sources::read(&homework.skeleton())?.with_room_for_tests(&sources)?;
    let (built, _) = sources.linked_to(&skeleton.worker_main())?;
    let mut is_complete = true;
    let is_left_out = |file: &String| !homework.is_open() && !built.0.contains_key(file);
    for (file, _) in sources.0.iter().filter(|(file, text)| has_tests(text) && is_left_out(file)) {
        eprintln!(
            "error: the tests in {shown}/{file} cannot run; put it beside the rules, with a name like `my_tests.rs`"
        );
        is_complete = false;
    }

    let build = compile::build_tests(homework, &folder)?;
    homework.require_whole(&build)?;
    let tests = || {
        let mut command = Command::new(&build.program.path);
        command.args(&args.name).args(&args.more);
        command
    };
    let list = tests().arg("--list").output().context("cannot start the tests")?;
    ensure!(list.status.success(), "{}", String::from_utf8_lossy(&list.stderr).trim().trim_start_matches("error: "));
    is_complete &= build.findings.broken.is_empty();
    if String::from_utf8_lossy(&list.stdout).lines().any(|line| line.ends_with(": test")) {
        is_complete &= tests().status().context("cannot start the tests")?.success();
    } else if is_complete {
        if let Some(name) = &args.name {
            anyhow::bail!("no test in {shown} has {} in its name", base::text::quoted(name));
        }
        let flags = super::grade::rules_flag(args.rules.as_deref());
        let advice = format!(" `cargo xtask grade {} --check ID --as-test{flags}` writes one.", homework.name());
        emit(format!("There is no `#[test]` in {shown}.{}\n", if homework.is_open() { "" } else { &advice }))?;
    }
    if let Some(errors) = build.findings.errors() {
        let files: Vec<_> = build.findings.broken.keys().map(String::as_str).collect();
        eprintln!("{errors}\n\nUntil that is fixed, no test can use anything in {}.", files.join(" and "));
    }
    Ok(Outcome::done_if(is_complete))
}
