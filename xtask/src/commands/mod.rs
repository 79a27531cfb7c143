//! A module for each command, or for a few that belong together.

mod doctor;
mod export;
pub mod grade;
mod hint;
mod list;
mod meshes;
mod reset;
pub mod run;
mod selfcheck;
mod solutions;
pub mod sync;
mod test;
mod trace;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use check::launch::Film;
use scene::host::Program;
use scene::session::{Opening, Recording, Session};

use crate::cli::{Cli, Command, Grade, Run, SceneArgs, Whose};
use crate::compile::{self, Build, Findings};
use crate::kit::{Homework, Kit};
use crate::settings::Settings;
use crate::{Outcome, cargo};

pub fn run(cli: Cli) -> Result<Outcome> {
    let kit = Kit::find()?;
    match cli.command {
        Command::Submit(_)
        | Command::Release(_)
        | Command::Gradescope { .. }
        | Command::Bundle { .. }
        | Command::New { .. }
        | Command::Grade(Grade { out: Some(_), .. })
        | Command::Run(Run { submission: Some(_), .. }) => hand_over(&kit),
        Command::List { homework, json } => list::run(&kit, homework.as_deref(), json),
        Command::Run(args) => run::window(&kit, &args),
        Command::Trace { scene, steps, every } => trace::run(&kit, &scene, steps, every),
        Command::Render { scene, out, frames, size, ui } => run::render(&kit, &scene, Film { out, frames, ui }, size),
        Command::Export { scene, out, frames } => export::run(&kit, &scene, &out, frames),
        Command::View { mesh, stats } => meshes::view(&kit, &mesh, stats),
        Command::Grade(args) => grade::run(&kit, &args),
        Command::Hint { homework, rule } => hint::run(&kit.homework(&homework)?, rule.as_deref()),
        Command::Reset { homework, rule } => reset::run(&kit.homework(&homework)?, rule.as_deref()),
        Command::Solutions { switch, homework } => solutions::run(&kit, switch, homework.as_deref()),
        Command::Sync => sync::run(&kit),
        Command::Record { homework, accept } => sync::record(&kit.homework(&homework)?, accept),
        Command::Selfcheck { homework, seeds, first_seed } => {
            selfcheck::run(&kit, homework.as_deref(), first_seed..first_seed.saturating_add(seeds))
        }
        Command::Smooth { mesh, out } => meshes::smooth(&mesh, &out),
        Command::Doctor { fix } => doctor::run(&kit, fix),
        Command::Test => test::run(&kit),
        Command::Bench { name } => test::bench(&kit, name.as_deref()),
    }
}

pub fn staff_target() -> cargo::Target {
    cargo::Target { package: "noether-staff".into(), program: "noether-staff".into() }
}

/// Passes the command line to the program that handles archives and rosters, which is built only when it is needed.
fn hand_over(kit: &Kit) -> Result<Outcome> {
    let mut staff = std::process::Command::new(cargo::build(kit, &staff_target())?.program);
    staff.args(std::env::args_os().skip(1)).env("CARGO_MANIFEST_DIR", kit.root.join("xtask"));
    // Becoming that program means that stopping this one stops it too.
    #[cfg(unix)]
    let status = Err(std::os::unix::process::CommandExt::exec(&mut staff));
    #[cfg(not(unix))]
    let status = staff.status();
    let status = status.context("cannot start the staff's program")?;
    Outcome::of(status).with_context(|| format!("the command stopped unexpectedly ({status})"))
}

impl Whose {
    fn folder(&self, homework: &Homework) -> PathBuf {
        self.rules.clone().unwrap_or_else(|| homework.rules())
    }

    fn build(&self, homework: &Homework, solution: bool) -> Result<Build> {
        if solution {
            Ok(Build { program: homework.solution()?, findings: Findings::default() })
        } else {
            compile::build(homework, &self.folder(homework))
        }
    }
}

impl SceneArgs {
    /// The flags decide. Without them a saved run does, and then `solutions on|off`.
    fn wants_solution(&self, homework: &Homework) -> Result<bool> {
        let recording = self.replay.as_deref().map(Recording::load).transpose()?;
        if let Some(Recording { homework: recorded, .. }) = &recording {
            ensure!(*recorded == homework.id, "that run is of {}, not {}", sim::text::quoted(recorded), homework.id);
        }
        let Whose { solution, mine, rules } = &self.whose;
        if *solution || *mine || rules.is_some() || !homework.has_solution() {
            return Ok(*solution);
        }
        let switched_on = || Ok(Settings::load(&homework.kit)?.solutions.contains(&homework.id));
        recording.map_or_else(switched_on, |recording| Ok(recording.solution))
    }

    pub fn opening(&self) -> Opening {
        Opening {
            scene: self.scene.clone(),
            files: self.files.clone(),
            settings: self.settings.clone(),
            swaps: self.swaps.clone(),
            replay: self.replay.clone(),
        }
    }

    /// Builds the worker that these arguments ask for. Rule files that do not compile are reported and left out.
    fn program(&self, homework: &Homework) -> Result<Program> {
        let build = self.whose.build(homework, self.wants_solution(homework)?)?;
        report_broken(&build.findings);
        Ok(build.program)
    }
}

pub fn report_broken(findings: &Findings) {
    if let Some(errors) = findings.errors() {
        let files: Vec<_> = findings.broken.keys().map(String::as_str).collect();
        eprintln!("{errors}\n\nThe rules in {} count as unwritten until that is fixed.", files.join(" and "));
    }
}

fn report_skipped(session: &Session) {
    session.skipped().for_each(|rule| eprintln!("note: {rule}, so the scene ran without it"));
}
