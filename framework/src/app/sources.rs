//! Help with one rule: its hints, and the way to its place in the student's files.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use base::Location;
use base::process::{IS_LINUX, IS_MACOS};
use base::report::Status;

use super::{App, Topic};
use crate::paths;

#[derive(Default)]
pub struct Hints {
    /// This prints the next hint for the rule that is added to it. It counts them for window and terminal alike.
    pub command: Vec<OsString>,
    /// What it last printed for each rule.
    pub given: BTreeMap<String, String>,
    awaited: Option<(String, JoinHandle<Result<String>>)>,
}

impl Hints {
    pub fn is_awaited(&self) -> bool {
        self.awaited.is_some()
    }
}

impl App {
    pub fn ask_for_hint(&mut self, rule: &str) {
        let topic = self.topic().filter(|topic| topic.rule == rule);
        self.workbench.chosen = topic.or(Some(Topic { rule: rule.into(), check: None }));
        let Some((program, arguments)) = self.hints.command.split_first().filter(|_| !self.hints.is_awaited()) else {
            return;
        };
        let mut command = Command::new(program);
        command.args(arguments).arg(rule).stdin(Stdio::null());
        let asking = std::thread::spawn(move || {
            let output = command.output().context("cannot start `cargo xtask hint`")?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        });
        self.hints.awaited = Some((rule.into(), asking));
    }

    pub(super) fn receive_hint(&mut self) {
        if let Some((rule, asking)) = self.hints.awaited.take_if(|(_, asking)| asking.is_finished())
            && let Ok(answer) = asking.join()
        {
            let kept = answer.map(|text| drop(self.hints.given.insert(rule, text)));
            self.report(kept);
        }
    }

    /// The first required rule that is unwritten, in the order of the handout, which the table of rules follows.
    pub fn next_to_do(&self) -> Option<(&str, Option<Location>)> {
        let report = self.rules.report.as_ref().filter(|_| !self.rules.is_solution)?;
        let check = report.checks.iter().find(|check| check.status == Status::Todo && !check.extra)?;
        Some((&check.rule, check.location.clone()))
    }

    /// Where the student's version of a rule begins.
    pub fn place_of(&self, rule: &str) -> Option<Location> {
        self.rules.report.as_ref()?.checks.iter().find(|check| check.rule == rule)?.location.clone()
    }

    /// The file that a message means, if it is on this machine.
    pub fn source_of(&self, location: &Location) -> Option<PathBuf> {
        [false, true].into_iter().map(|solution| self.rules.program_of(solution)).find_map(|program| {
            let name = location.file.strip_prefix(&program.rules_folder)?.trim_start_matches('/');
            (!program.sources.as_os_str().is_empty()).then(|| paths::whole(&program.sources.join(name)))
        })
    }

    /// Opens the line in VS Code or, without that, the file in whatever the system opens it with.
    pub fn open_in_editor(&mut self, location: &Location) {
        let Some(file) = self.source_of(location) else { return };
        let mut place = file.clone().into_os_string();
        place.push(format!(":{}", location.line));
        let (code, opener) = match (IS_LINUX, IS_MACOS) {
            (true, _) => ("code", "xdg-open"),
            (_, true) => ("code", "open"),
            _ => ("code.cmd", "explorer"),
        };
        let start = |command: &mut Command| command.stdin(Stdio::null()).stdout(Stdio::null()).spawn();
        match start(Command::new(code).arg("--goto").arg(place)).or_else(|_| start(Command::new(opener).arg(file))) {
            Ok(mut editor) => {
                std::thread::spawn(move || editor.wait());
                self.say(format!("Opening {location}"));
            }
            Err(error) => self.say(format!("Neither `{code}` nor `{opener}` could be started: {error}")),
        }
    }
}
