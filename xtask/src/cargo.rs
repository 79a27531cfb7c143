//! Runs cargo, and skips it when nothing that a program is made from has changed.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::kit::Kit;

#[derive(Debug, Clone)]
pub struct Target {
    pub package: String,
    pub program: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Artifacts {
    pub program: PathBuf,
    /// The package's library, if it has one.
    pub library: Option<PathBuf>,
}

/// A finished build, and the state of every file that it depends on.
#[derive(Serialize, Deserialize)]
struct Stamp {
    /// Several checkouts may share one target folder.
    root: PathBuf,
    artifacts: Artifacts,
    files: Vec<(PathBuf, Option<SystemTime>)>,
}

pub fn program() -> std::ffi::OsString {
    std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

/// Brings `Cargo.lock` in line with the workspace's members, and leaves every other crate at its version.
pub fn update_lock(root: &Path) -> Result<()> {
    let update =
        |more: &[&str]| Command::new(program()).current_dir(root).args(["update", "--workspace"]).args(more).output();
    let output =
        update(&["--offline"]).and_then(|output| if output.status.success() { Ok(output) } else { update(&[]) })?;
    ensure!(output.status.success(), "cargo could not update Cargo.lock:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

/// `cargo VERB` in the workspace.
pub fn command(kit: &Kit, verb: &str) -> Command {
    let mut command = Command::new(program());
    command.current_dir(&kit.root).arg(verb);
    if verb != "fmt" {
        command.args(["--profile", "kit"]);
    }
    command
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

pub fn build(kit: &Kit, target: &Target) -> Result<Artifacts> {
    Ok(build_all(kit, std::slice::from_ref(target))?.remove(0))
}

/// Builds several programs in one run of cargo, which keeps every core busy.
pub fn build_all(kit: &Kit, targets: &[Target]) -> Result<Vec<Artifacts>> {
    if let Some(fresh) = targets.iter().map(|target| still_fresh(kit, target)).collect() {
        return Ok(fresh);
    }
    let began = SystemTime::now();
    let mut command = command(kit, "build");
    command.arg("--message-format=json-render-diagnostics").stdin(Stdio::null()).stdout(Stdio::piped());
    for Target { package, program } in targets {
        command.args(["--package", package, "--bin", program]);
    }
    let mut child = command.spawn().context("cannot start cargo")?;
    let lines = BufReader::new(child.stdout.take().context("cargo's output is piped")?).lines();
    let messages: Vec<Value> =
        lines.map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok()).collect();
    ensure!(
        child.wait()?.success(),
        "the kit's own code did not build; the messages above say why, and `cargo xtask doctor` may help"
    );

    let finish = |target: &Target| {
        let named = |name: String| messages.iter().filter(move |message| message["target"]["name"] == name.as_str());
        let program = named(target.program.clone()).find_map(|message| message["executable"].as_str());
        let outputs =
            named(target.package.replace('-', "_")).filter_map(|message| message["filenames"].as_array()).flatten();
        let library = outputs.filter_map(Value::as_str).find(|file| file.ends_with(".rlib")).map(PathBuf::from);
        let artifacts = Artifacts {
            program: program.with_context(|| format!("cargo did not build {}", target.program))?.into(),
            library,
        };
        if let Some(stamp) = stamp(kit, &artifacts, &messages, began) {
            sim::file::write_whole(&stamp_path(kit, target), serde_json::to_vec(&stamp)?)?;
        }
        Ok(artifacts)
    };
    targets.iter().map(finish).collect()
}

fn stamp_path(kit: &Kit, target: &Target) -> PathBuf {
    kit.cache().join(format!("{}.stamp", target.program))
}

fn still_fresh(kit: &Kit, target: &Target) -> Option<Artifacts> {
    let stamp: Stamp = serde_json::from_slice(&std::fs::read(stamp_path(kit, target)).ok()?).ok()?;
    // A copied checkout brings along the stamps of the original.
    let is_ours = stamp.root == kit.root && stamp.artifacts.program.starts_with(&kit.target);
    (is_ours && stamp.files.iter().all(|(path, time)| modified(path) == *time)).then_some(stamp.artifacts)
}

/// `None` if the sources are not known for certain, or one changed during the build.
fn stamp(kit: &Kit, artifacts: &Artifacts, messages: &[Value], began: SystemTime) -> Option<Stamp> {
    let makefile = std::fs::read_to_string(artifacts.program.with_extension("d")).ok()?;
    let listed = makefile.lines().next()?.split_once(": ")?.1.replace("\\ ", "\0");
    let mut sources: Vec<_> = listed.split_whitespace().map(|path| kit.root.join(path.replace('\0', " "))).collect();
    let manifests = messages.iter().filter_map(|message| message["manifest_path"].as_str()).map(PathBuf::from);
    sources.extend(manifests.filter(|manifest| manifest.starts_with(&kit.root)));
    sources.extend(["Cargo.toml", "Cargo.lock"].map(|name| kit.root.join(name)));
    if !sources.iter().all(|source| modified(source).is_some_and(|time| time < began)) {
        return None;
    }
    // A new compiler or new flags rebuild xtask too, so it stands in for them.
    let xtask = kit.target.join(format!("xtask{}", std::env::consts::EXE_SUFFIX));
    // A library is of no use once one that it was built against has been replaced.
    let own =
        messages.iter().filter(|message| message["package_id"].as_str().is_some_and(|id| id.starts_with("path+")));
    let outputs = own.filter_map(|message| message["filenames"].as_array()).flatten().filter_map(Value::as_str);
    let libraries = outputs.filter(|file| file.ends_with(".rlib")).map(PathBuf::from);
    let files = sources.into_iter().chain([xtask, artifacts.program.clone()]).chain(libraries);
    Some(Stamp {
        root: kit.root.clone(),
        artifacts: artifacts.clone(),
        files: files.map(|path| (path.clone(), modified(&path))).collect(),
    })
}
