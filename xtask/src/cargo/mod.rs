//! Runs cargo, and learns from its JSON messages where it put things. Cargo's layout changes between versions.

mod artifacts;
mod lend;
mod stamp;

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, Metadata, MetadataCommand};

use crate::folders::Kit;
pub use artifacts::{Artifacts, Compiler};
pub use lend::lend_builds;
pub use stamp::{last_built, still_fresh};

const PROFILE: &str = "--profile=kit";

#[derive(Debug, Clone)]
pub struct Target {
    pub package: String,
    pub program: String,
}

impl Target {
    /// The program that has its package's name.
    pub fn named(package: &str) -> Self {
        Self { package: package.into(), program: package.into() }
    }
}

pub fn program() -> std::ffi::OsString {
    std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

/// `cargo VERB` in the workspace.
pub fn command(kit: &Kit, verb: &str) -> Command {
    let mut command = Command::new(program());
    command.current_dir(&kit.root).arg(verb);
    if verb != "fmt" {
        command.arg(PROFILE);
    }
    command
}

/// The workspace's own packages, and cargo's folders.
pub fn metadata(kit: &Kit) -> Result<Metadata> {
    MetadataCommand::new().current_dir(&kit.root).no_deps().exec().context("cargo could not list the workspace")
}

/// Brings `Cargo.lock` in line with the workspace's members, and leaves every other crate at its version.
pub fn update_lock(root: &Path) -> Result<()> {
    let update =
        |more: &[&str]| Command::new(program()).current_dir(root).args(["update", "--workspace"]).args(more).output();
    let mut output = update(&["--offline"])?;
    if !output.status.success() {
        output = update(&[])?;
    }
    ensure!(output.status.success(), "cargo could not update Cargo.lock:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

pub fn build(kit: &Kit, target: &Target) -> Result<Artifacts> {
    Ok(build_all(kit, std::slice::from_ref(target))?.remove(0))
}

/// Builds several programs in one run of cargo, which keeps every core busy. Cargo is skipped if nothing has changed.
pub fn build_all(kit: &Kit, targets: &[Target]) -> Result<Vec<Artifacts>> {
    if let Some(fresh) = targets.iter().map(|target| still_fresh(kit, target)).collect() {
        return Ok(fresh);
    }
    let began = SystemTime::now();
    let messages = run_build(&kit.root, targets, None)?;
    let finish = |target: &Target| {
        let artifacts = Artifacts::of(target, &messages, &kit.root)?;
        stamp::save(kit, target, &artifacts, &messages, began)?;
        Ok(artifacts)
    };
    targets.iter().map(finish).collect()
}

/// Builds programs for another `system`, such as `x86_64-pc-windows-gnu`.
pub fn cross_build(kit: &Kit, targets: &[Target], system: &str) -> Result<Vec<Artifacts>> {
    let messages = run_build(&kit.root, targets, Some(system)).with_context(|| {
        format!("cannot build for {system}, which needs `rustup target add {system}` and a C++ compiler")
    })?;
    targets.iter().map(|target| Artifacts::of(target, &messages, &kit.root)).collect()
}

/// Where `xtask` itself is, for a program that it did not start.
pub(crate) fn find_xtask(root: &Path) -> Result<PathBuf> {
    let target = Target::named("xtask");
    artifacts::program_of(&target, &run_build(root, std::slice::from_ref(&target), None)?)
}

fn run_build(root: &Path, targets: &[Target], system: Option<&str>) -> Result<Vec<Message>> {
    let mut command = Command::new(program());
    command.current_dir(root).args(["build", PROFILE, "--message-format=json-render-diagnostics"]);
    command.args(system.map(|triple| format!("--target={triple}")));
    for Target { package, program } in targets {
        command.args(["--package", package, "--bin", program]);
    }
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().context("cannot start cargo")?;
    let stream = BufReader::new(child.stdout.take().context("cargo's output is piped")?);
    let messages = Message::parse_stream(stream).collect::<Result<_, _>>();
    ensure!(
        child.wait()?.success(),
        "the kit's own code, or a homework's, did not build; the messages above say why, and `cargo xtask doctor` may help"
    );
    messages.context("cannot read cargo's messages")
}
