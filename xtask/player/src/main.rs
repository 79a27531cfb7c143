//! The commands that run a scene, or read a mesh, without OpenGL. They need nalgebra, which `xtask` does not wait for.

mod export;
mod meshes;
mod trace;

use anyhow::{Result, bail};
use clap::Parser;
use session::Session;
use xtask::Outcome;
use xtask::cli::{Cli, Command};
use xtask::kit::Kit;

fn main() -> std::process::ExitCode {
    xtask::finish(run(Cli::parse()))
}

fn run(cli: Cli) -> Result<Outcome> {
    let kit = Kit::find()?;
    match cli.command {
        Command::Trace { scene, steps, every } => trace::run(&kit, &scene, steps, every),
        Command::Export { scene, out, frames } => export::run(&kit, &scene, &out, frames),
        Command::View { mesh, stats } => meshes::view(&kit, &mesh, stats),
        Command::Smooth { mesh, out } => meshes::smooth(&mesh, &out),
        _ => bail!("run this command through `cargo xtask`"),
    }
}

fn report_skipped(session: &Session) {
    for rule in session.skipped() {
        eprintln!("note: {rule}, so the scene ran without it");
    }
}
