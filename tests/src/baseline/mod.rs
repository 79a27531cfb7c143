//! A scene's speed against that of the first release, which is built from git's history and run beside it.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use xtask::kit::Kit;

use crate::bench::{median, readout, seconds, solved_scene};

pub const COMMIT: &str = "e1e9244";
const ROUNDS: usize = 15;
/// The source of a program that is compiled against the release's crates.
const DRIVER: &str = include_str!("driver.rs");

/// A scene of the solution, which both builds have.
pub struct Trial<'a> {
    pub homework: &'a str,
    pub scene: &'a str,
    pub settings: &'a [&'a str],
    /// The frame at which the timing starts.
    pub first_frame: u64,
    /// How many steps each build takes in its turn.
    pub steps: u64,
    /// A readout that shows how much work a step is.
    pub load: &'a str,
}

impl Trial<'_> {
    /// Lets today's build, on one thread, and the release take turns at the same frames. Prints their medians.
    pub fn print(&self, name: &str) -> Result<()> {
        let Some(folder) = unpacked(&Kit::find()?.root)? else {
            println!("{name}: not compared with the first release, since git has no commit {COMMIT} here");
            return Ok(());
        };
        let mut release = Release::open(&folder, self)?;
        base::threads::choose(Some(1));
        let mut today = solved_scene(self.homework, self.scene, self.settings)?;
        today.seek(self.first_frame)?;
        let (_, mut released_load) = release.answer()?;
        let mut rounds = [[0.0; 2]; ROUNDS];
        for [then, now] in &mut rounds {
            let frame = today.status().frame + self.steps;
            release.seek(frame)?;
            (*then, released_load) = release.answer()?;
            *now = seconds(|| Ok(today.seek(frame)?))?;
        }
        let load = readout(&today, self.load)?;
        ensure!(
            (load - released_load).abs() <= 0.01 * released_load,
            "the builds did different work for {name}: `{}` is {load} today and {released_load} at {COMMIT}",
            self.load
        );
        let milliseconds = |which: usize| 1e3 * median(rounds.map(|round| round[which]).into()) / self.steps as f64;
        let gain = median(rounds.map(|[then, now]| then / now).into());
        println!(
            "{name}: {:.3} ms a step at {COMMIT}, {:.3} on one thread today, which is {gain:.2} times as fast",
            milliseconds(0),
            milliseconds(1)
        );
        Ok(())
    }
}

/// Writes the release's files into `folder`. Returns false if git lacks the commit.
pub fn unpack(root: &Path, folder: &Path) -> Result<bool> {
    let archive = Command::new("git").current_dir(root).args(["archive", "--format=tar", COMMIT]).output();
    let Some(archive) = archive.ok().filter(|archive| archive.status.success()) else { return Ok(false) };
    tar::Archive::new(&archive.stdout[..]).unpack(folder)?;
    Ok(true)
}

/// The release's checkout, with the driver in it, unless git lacks the commit.
fn unpacked(root: &Path) -> Result<Option<PathBuf>> {
    let (peers, folder) = (root.join("target/peers"), root.join("target/peers/released"));
    if !folder.exists() {
        std::fs::create_dir_all(&peers)?;
        // An interrupted run must not leave half a checkout for the next.
        let staging = tempfile::tempdir_in(&peers)?;
        if !unpack(root, &staging.path().join("kit"))? {
            return Ok(None);
        }
        std::fs::rename(staging.path().join("kit"), &folder)?;
    }
    let examples = folder.join("xtask/examples");
    if std::fs::read_to_string(examples.join("driver.rs")).ok().as_deref() != Some(DRIVER) {
        std::fs::create_dir_all(&examples)?;
        std::fs::write(examples.join("driver.rs"), DRIVER)?;
    }
    Ok(Some(folder))
}

/// The running driver.
struct Release {
    driver: Child,
    answers: BufReader<ChildStdout>,
}

impl Release {
    /// Builds the release if need be, and sets it on its way to the trial's first frame.
    fn open(folder: &Path, trial: &Trial) -> Result<Self> {
        if !folder.join("target").exists() {
            eprintln!("Building {COMMIT} in {}. This is done once, and takes a few minutes.", folder.display());
        }
        let mut driver = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", folder.join("target"))
            .args(["run", "--quiet", "--locked", "--profile=kit", "--package=xtask", "--example=driver", "--"])
            .args([trial.homework, trial.scene, trial.load])
            .args(trial.settings)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start cargo")?;
        let answers = BufReader::new(driver.stdout.take().context("the release has no output")?);
        let mut release = Self { driver, answers };
        release.seek(trial.first_frame)?;
        Ok(release)
    }

    fn seek(&mut self, frame: u64) -> Result<()> {
        let input = self.driver.stdin.as_mut().context("the release has no input")?;
        writeln!(input, "{frame}").with_context(|| format!("the build of {COMMIT} has stopped"))
    }

    /// Waits for the last seek to end. Returns the seconds that it took, and the readout.
    fn answer(&mut self) -> Result<(f64, f64)> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let (seconds, value) = line.trim().split_once(' ').with_context(|| format!("the build of {COMMIT} failed"))?;
        Ok((seconds.parse()?, value.parse()?))
    }
}

impl Drop for Release {
    fn drop(&mut self) {
        // Waiting closes the driver's input first, at which it ends.
        let _ = self.driver.wait();
    }
}
