//! `test`: the kit's own checks.

use std::process::Command;

use anyhow::{Context, Result};

use super::selfcheck::Ghosts;
use super::{doctor, platforms, selfcheck};
use crate::cli::Test;
use crate::kit::{Homework, Kit};
use crate::system::{self, Need};
use crate::{Outcome, cargo, viewer};

pub const NEEDS: [Need; 4] = [Need::Build, Need::Window, Need::Headless, Need::WindowTests];

/// How many fresh seeds `selfcheck` tries, without `--full` and with it.
const QUICK_SEEDS: u64 = 2;
const FULL_SEEDS: u64 = 100;

pub fn run(kit: &Kit, args: &Test) -> Result<Outcome> {
    let mut passed = true;
    if args.full || args.platforms.is_none() {
        passed &= this_system(kit, args)?;
    }
    if let Some(parts) = &args.platforms {
        passed &= platforms::run(kit, parts)?;
    }
    Ok(Outcome::done_if(passed))
}

fn this_system(kit: &Kit, args: &Test) -> Result<bool> {
    system::ensure(&NEEDS)?;
    doctor::ensure_lint_tools(system::may_install_unasked())?;
    // A student's style is not the kit's to judge, and half-written work must not fail its tests.
    let edited: Vec<_> =
        kit.assignments()?.into_iter().filter(Homework::is_edited).map(|homework| homework.id).collect();
    if !edited.is_empty() {
        eprintln!("Your own rules in {} are left to `cargo xtask grade`.", edited.join(", "));
    }
    let workspace = |verb: &str| {
        let mut command = cargo::command(kit, verb);
        command.args(["--locked", "--workspace"]).args(edited.iter().flat_map(|id| ["--exclude", id]));
        command
    };
    let mut format = cargo::command(kit, "fmt");
    format.arg("--check");
    for package in cargo::metadata(kit)?.packages.iter().filter(|package| !edited.contains(&package.name)) {
        format.args(["--package", &package.name]);
    }
    let in_one_unit = solutions_in_one_unit(kit)?;
    let tests = || {
        let mut command = workspace("test");
        command.args(&in_one_unit);
        command.arg("--no-fail-fast").env("INSTA_UPDATE", "no");
        command
    };
    let clippy = || {
        // Outside CI clippy can only warn, and it takes a fifth of a first run.
        if !args.full && !system::is_ci() {
            eprintln!("== skipped: clippy, which runs with --full, or when CI is set");
            return Ok(true);
        }
        passes("clippy", workspace("clippy").args(["--all-targets", "--", system::clippy_flag()]))
    };
    let mut passed = if args.only_slow {
        build_programs(kit)?
    } else {
        passes("rustfmt", &mut format)? && clippy()? && build_programs(kit)? && passes("tests", &mut tests())?
    };
    let prefixes = ignored_tests_to_run(args);
    if passed && !prefixes.is_empty() {
        passed =
            passes("ignored tests that can run here", tests().args(["--tests", "--", "--ignored"]).args(prefixes))?;
    }
    if !passed {
        return Ok(false);
    }
    eprintln!("== selfcheck");
    // Each solution's own tests have just held it to its ghosts.
    let (seeds, ghosts) = if args.full { (FULL_SEEDS, Ghosts::Replay) } else { (QUICK_SEEDS, Ghosts::ReadOnly) };
    Ok(selfcheck::run(kit, None, 1..1 + seeds, ghosts)? == Outcome::Done)
}

/// Cargo's flags to compile each solution's tests whole. That is a fifth less work, and there are enough for every core.
fn solutions_in_one_unit(kit: &Kit) -> Result<Vec<String>> {
    let solutions = kit.homeworks()?.into_iter().filter(Homework::has_solution);
    let packages = solutions.map(|homework| homework.solution_target().package);
    Ok(packages.map(|package| format!("--config=profile.kit.package.{package}.codegen-units=1")).collect())
}

/// A test that cannot always run is marked `#[ignore]`, and its name begins with what it needs.
fn ignored_tests_to_run(&Test { full, only_slow, .. }: &Test) -> Vec<&'static str> {
    let has_data = std::env::var_os("NOETHER_REAL_DATA").is_some();
    let mut prefixes = Vec::new();
    for (prefix, can_run, needs) in [
        ("real_data_", has_data && !only_slow, "NOETHER_REAL_DATA, without --only-slow"),
        ("slow_", full, "--full"),
        ("as_root_", full && base::process::is_root(), "--full, as root"),
    ] {
        if can_run {
            prefixes.push(prefix);
        } else {
            eprintln!("== skipped: the tests named {prefix}…, which need {needs}");
        }
    }
    prefixes
}

/// The tests start these programs, and would otherwise all wait on whichever began to build them.
fn build_programs(kit: &Kit) -> Result<bool> {
    let homeworks = kit.assignments()?;
    let mut targets = vec![viewer::target(), super::player_target(), super::staff_target()];
    targets.extend(homeworks.iter().map(Homework::judge_target));
    targets.extend(homeworks.iter().filter(|homework| homework.has_solution()).map(Homework::solution_target));
    eprintln!("== build");
    cargo::build_all(kit, &targets).map(|_| true)
}

pub fn passes(name: &str, command: &mut Command) -> Result<bool> {
    eprintln!("== {name}");
    let passed = command.status().with_context(|| format!("cannot run {name}"))?.success();
    if !passed {
        eprintln!("== {name} failed");
    }
    Ok(passed)
}
