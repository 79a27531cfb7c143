//! `debug`: one case of a check, under gdb or lldb.

mod debuggers;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base::job::Excerpt;
use base::report::Status;

use crate::cli::Debug;
use crate::compile::{Rustc, Sources};
use crate::judge::Judge;
use crate::kit::Homework;
use crate::{Outcome, emit, excerpt};

pub fn run(homework: &Homework, args: &Debug) -> Result<Outcome> {
    let debugger = (!args.build_only).then(|| debuggers::find(args.debugger)).transpose()?;
    let build = args.whose.build(homework, args.whose.solution)?;
    let case = Judge::of(homework)?.excerpt(&build, &args.check)?;

    let (own, skeleton) = (Sources::read_work(&build.program.sources)?, Sources::read(&homework.skeleton())?);
    let sources = own.over(&skeleton, |name| !build.findings.broken.contains_key(name));
    // An editor's launch configuration names this folder, so it cannot follow cargo's.
    let stage = std::path::absolute(homework.kit.state.join("debug"))?;
    let program = unoptimised(homework, &sources, &build.program.sources, &case, &stage)?;
    let function = format!("worker::rules::{}::{}", case.rule.file.trim_end_matches(".rs"), case.rule.function);
    debuggers::write_scripts(&stage, &function)?;

    match case.result.status {
        Status::Pass => eprintln!("`{}` passes, so this is its first case.", case.result.id),
        _ => eprintln!("`{}` fails on this case.\n{}", case.result.id, case.result.explanation()),
    }
    let Some(debugger) = debugger else {
        emit(format!("Built {}\n", homework.kit.shown(&program)))?;
        return Ok(Outcome::Done);
    };
    eprintln!(
        "\nThe debugger stops each time that `{}` is called. `n` runs a line, `p NAME` shows a variable,\n\
         `c` goes on to the next call, and `q` quits.\n",
        case.rule.function
    );
    let status = base::process::become_program(&mut debugger.command(&stage, &program, &function, &args.more));
    Ok(Outcome::done_if(status.context("cannot start the debugger")?.success()))
}

/// Builds a program that runs the `case`. A debugger finds its lines in `folder`, rather than in the staged copy.
fn unoptimised(homework: &Homework, sources: &Sources, folder: &Path, case: &Excerpt, stage: &Path) -> Result<PathBuf> {
    let mut rustc = Rustc::new(homework, stage.to_owned())?;
    let (modules, _) = rustc.main.split_once("fn main()").context("a worker has a `main`")?;
    rustc.main = format!("{modules}{}", excerpt::function(case, "main", "debug_case"));
    let mut real_paths = OsString::from(format!("--remap-path-prefix={}=", rustc.rules_folder));
    real_paths.push(std::path::absolute(folder)?);
    let plain = rustc.runner;
    rustc.runner = Box::new(move |mut command| {
        command.args(["-Copt-level=0", "-Cdebuginfo=2", "-Cstrip=none"]).arg(&real_paths);
        plain(command)
    });
    rustc.link(sources)?.map_err(anyhow::Error::msg).context("the rules do not compile for the debugger")?;
    Ok(rustc.output())
}
