//! A module for each command, or for a few that belong together.

mod bench;
mod debug;
mod doctor;
mod editor;
pub mod grade;
mod hint;
mod list;
mod own_tests;
mod platforms;
pub mod reset;
pub mod run;
mod selfcheck;
mod solutions;
pub mod sync;
mod test;

use anyhow::{Context, Result};
use base::launch::Film;

use crate::Outcome;
use crate::cargo::{self, Target};
use crate::cli::{Cli, Command, Grade, Run};
use crate::compile::Findings;
use crate::kit::{Kit, XTASK_VARIABLE};

pub fn run(cli: Cli) -> Result<Outcome> {
    let kit = Kit::find()?;
    match cli.command {
        Command::Submit(_)
        | Command::Release(_)
        | Command::Gradescope { .. }
        | Command::PrepareAutograder { .. }
        | Command::Bundle { .. }
        | Command::New { .. }
        | Command::Totals(_)
        | Command::Render { submission: Some(_), .. }
        | Command::Grade(Grade { out: Some(_), .. })
        | Command::Run(Run { submission: Some(_), .. }) => hand_over(&kit, &[staff_target()]),
        Command::Trace { scene, .. } | Command::Export { scene, .. } => {
            let homework = kit.homework(&scene.homework)?;
            let worker = homework.worker_target(scene.wants_solution(&homework)?)?;
            hand_over(&kit, &[player_target(), worker])
        }
        Command::View { .. } | Command::Smooth { .. } => hand_over(&kit, &[player_target()]),
        Command::List { homework, json } => list::run(&kit, homework.as_deref(), json),
        Command::Run(args) => run::window(&kit, &args),
        Command::Render { scene, out, frames, size, ui, show, .. } => {
            run::render_show(&kit, &scene, Film { out, frames, ui }, size, &show)
        }
        Command::Grade(args) => grade::run(&kit, &args),
        Command::Hint { homework, rule } => hint::run(&kit.homework(&homework)?, rule.as_deref()),
        Command::Debug(args) => debug::run(&kit.homework(&args.homework)?, &args),
        Command::EditorCheck => editor::check(&kit),
        Command::Reset { homework, rule } => reset::run(&kit.homework(&homework)?, rule.as_deref()),
        Command::Solutions { switch, homework } => solutions::run(&kit, switch, homework.as_deref()),
        Command::Sync => sync::run(&kit),
        Command::Record { homework, accept } => sync::record(&kit.homework(&homework)?, accept),
        Command::Selfcheck { homework, seeds, first_seed } => {
            let seeds = first_seed..first_seed.saturating_add(seeds);
            selfcheck::run(&kit, homework.as_deref(), seeds, selfcheck::Ghosts::Replay)
        }
        Command::Doctor { fix } => doctor::run(&kit, fix),
        Command::Test(args) => match &args.own.homework {
            Some(homework) => own_tests::run(&kit.homework(homework)?, &args.own),
            None => test::run(&kit, &args),
        },
        Command::Bench { name } => bench::run(&kit, name.as_deref()),
    }
}

/// The program that handles archives, rosters and releases.
pub fn staff_target() -> Target {
    Target::named("noether-staff")
}

/// The program that runs scenes and reads meshes without OpenGL.
pub fn player_target() -> Target {
    Target::named("noether-player")
}

/// Passes the command line to the first of `programs`. The others are what it will need, and are built alongside.
fn hand_over(kit: &Kit, programs: &[Target]) -> Result<Outcome> {
    let mut command = std::process::Command::new(&cargo::build_all(kit, programs)?[0].program);
    command.args(std::env::args_os().skip(1));
    command.env("CARGO_MANIFEST_DIR", kit.root.join("xtask")).env(XTASK_VARIABLE, kit.xtask());
    let status = base::process::become_program(&mut command);
    let status = status.with_context(|| format!("cannot start {}", programs[0].program))?;
    Outcome::of(status).with_context(|| format!("the command stopped unexpectedly ({status})"))
}

pub fn report_broken(findings: &Findings) {
    if let Some(errors) = findings.errors() {
        let files: Vec<_> = findings.broken.keys().map(String::as_str).collect();
        eprintln!("{errors}\n\nThe rules in {} count as unwritten until that is fixed.", files.join(" and "));
    }
}
