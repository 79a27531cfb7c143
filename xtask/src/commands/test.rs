//! `test` and `bench`.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::compile::Sources;
use crate::kit::{Homework, Kit};
use crate::system::{self, Need};
use crate::{Outcome, cargo, viewer};

const NEEDS: [Need; 4] = [Need::Build, Need::Window, Need::Headless, Need::WindowTests];

pub fn run(kit: &Kit) -> Result<Outcome> {
    system::ensure(&NEEDS)?;
    ensure_lint_tools(scene::process::is_root() || std::env::var_os("CI").is_some())?;
    let homeworks = kit.homeworks()?;
    // A student's style is not the kit's to judge, and half-written work must not fail its tests.
    let is_edited =
        |homework: &&Homework| Sources::read(&homework.rules()).ok() != Sources::read(&homework.skeleton()).ok();
    let edited: Vec<_> = homeworks.iter().filter(is_edited).map(|homework| homework.id.as_str()).collect();
    if !edited.is_empty() {
        eprintln!("Your own rules in {} are left to `cargo xtask grade`.", edited.join(", "));
    }
    let workspace = |verb: &str| {
        let mut command = cargo::command(kit, verb);
        command.args(["--locked", "--workspace"]).args(edited.iter().flat_map(|id| ["--exclude", id]));
        command
    };

    let mut format = cargo::command(kit, "fmt");
    format.arg("--check").args(
        members(kit)?.iter().filter(|name| !edited.contains(&name.as_str())).flat_map(|name| ["--package", name]),
    );
    let passed = passes("rustfmt", &mut format)?
        && passes("clippy", workspace("clippy").args(["--all-targets", "--", "--deny", "warnings"]))?
        && build_programs(kit)?
        && passes("tests", workspace("test").arg("--no-fail-fast").env("INSTA_UPDATE", "no"))?;
    if !passed {
        return Ok(Outcome::FellShort);
    }
    eprintln!("== selfcheck");
    super::selfcheck::run(kit, None, 1..101)
}

pub fn bench(kit: &Kit, name: Option<&str>) -> Result<Outcome> {
    let files = std::fs::read_dir(kit.root.join("tests/src/bin")).context("this copy has no benchmarks")?.flatten();
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.strip_prefix("bench-")?.to_owned())).collect();
    names.sort();
    if let Some(name) = name {
        ensure!(
            names.iter().any(|known| known == name),
            "there is no benchmark {}; choose one of {}",
            sim::text::quoted(name),
            names.join(", ")
        );
        names = vec![name.into()];
    }
    system::ensure(&NEEDS)?;
    let mut finished = true;
    for name in names {
        finished &= passes(
            &name,
            cargo::command(kit, "run").args(["--quiet", "--package", "tests", "--bin", &format!("bench-{name}")]),
        )?;
    }
    Ok(Outcome::done_if(finished))
}

/// The tests start these programs, and would otherwise all wait on whichever began to build them.
fn build_programs(kit: &Kit) -> Result<bool> {
    let homeworks = kit.homeworks()?;
    let solutions = homeworks.iter().filter(|homework| homework.has_solution()).map(Homework::solution_target);
    let targets: Vec<_> = homeworks
        .iter()
        .map(Homework::judge_target)
        .chain(solutions)
        .chain([viewer::target(), super::staff_target()])
        .collect();
    eprintln!("== build");
    cargo::build_all(kit, &targets).map(|_| true)
}

fn passes(name: &str, command: &mut Command) -> Result<bool> {
    eprintln!("== {name}");
    let passed = command.status().with_context(|| format!("cannot run {name}"))?.success();
    if !passed {
        eprintln!("== {name} failed");
    }
    Ok(passed)
}

fn members(kit: &Kit) -> Result<Vec<String>> {
    let output =
        Command::new("cargo").current_dir(&kit.root).args(["metadata", "--no-deps", "--format-version=1"]).output()?;
    let metadata: serde_json::Value =
        serde_json::from_slice(&output.stdout).context("cargo could not list the workspace")?;
    Ok(metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|package| Some(package["name"].as_str()?.into()))
        .collect())
}

pub fn ensure_lint_tools(install: bool) -> Result<()> {
    let succeeds = |program: &str, arguments: &[&str]| {
        Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success())
    };
    for (verb, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        let present =
            succeeds("cargo", &[verb, "--version"]) || install && succeeds("rustup", &["component", "add", component]);
        ensure!(present, "{component} is missing; install it with `rustup component add {component}`");
    }
    Ok(())
}
