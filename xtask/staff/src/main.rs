//! The commands that handle archives, rosters and releases. `cargo xtask` builds this program when one is first used.

mod bundle;
mod class;
mod examiner;
mod files;
mod gradescope;
mod html;
mod identity;
mod inspect;
mod lms;
mod new;
mod process;
mod refusals;
mod release;
mod seed;
mod sheet;
mod submit;
mod upload;
mod written_work;

use anyhow::{Result, bail};
use base::launch::Film;
use clap::Parser;
use xtask::Outcome;
use xtask::cli::{Cli, Command};
use xtask::kit::Kit;

fn main() -> std::process::ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    xtask::finish(match (words.first().and_then(|word| word.to_str()), words.get(1..).unwrap_or_default()) {
        (Some(process::VERB), rest) => process::enter(rest).map(|never| match never {}),
        (Some(gradescope::GRADE), [folder]) => gradescope::grade(folder.as_ref()),
        _ => run(Cli::parse()),
    })
}

fn run(cli: Cli) -> Result<Outcome> {
    let kit = Kit::find()?;
    match cli.command {
        Command::Submit(args) => submit::run(&kit, &args),
        Command::Grade(args) => class::run(&kit, &args),
        Command::Run(args) => inspect::run(&kit, &args),
        Command::Render { scene, out, frames, size, ui, submission: Some(path), trust, .. } => {
            inspect::render(&kit, &scene, &path, trust, Film { out, frames, ui }, size)
        }
        Command::Totals(args) => class::totals::run(&kit, &args),
        Command::Release(args) => release::run(&kit, &args),
        Command::Gradescope { homework, out, secret, rust } => {
            gradescope::pack(&kit.homework(&homework)?, &out, secret, rust)
        }
        Command::PrepareAutograder { homework, folder } => {
            gradescope::prepare(&kit.homework_by_id(&homework)?, &folder)
        }
        Command::Bundle { folder, only, target } => bundle::run(&kit, &folder, &only, target.as_deref()),
        Command::New { homework, blank } => new::run(&kit, &homework, blank),
        _ => bail!("run this command through `cargo xtask`"),
    }
}
