//! `cargo xtask`: builds and starts the rest of the kit. It links no student code and names no homework.

pub mod cargo;
pub mod cli;
pub mod commands;
pub mod compile;
pub mod course;
mod excerpt;
mod folders;
pub mod judge;
pub mod kit;
pub mod markers;
pub mod module_lists;
pub mod outline;
pub mod project;
mod released;
mod rule_table;
pub mod settings;
pub mod syntax;
pub mod system;
pub mod viewer;
pub mod watch;
mod worker;

use std::io::Write;
use std::process::ExitCode;

use base::{Fault, FaultKind};

/// How a command ended, when it was given good input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// Points are missing, a rule failed, or a check of the kit did.
    FellShort,
    /// Another program has already explained what was wrong with the input.
    Refused,
}

impl Outcome {
    /// How another of the kit's programs ended, unless it crashed.
    pub fn of(status: std::process::ExitStatus) -> Option<Self> {
        [Self::Done, Self::FellShort, Self::Refused].into_iter().find(|outcome| status.code() == Some(*outcome as i32))
    }

    pub fn done_if(succeeded: bool) -> Self {
        if succeeded { Self::Done } else { Self::FellShort }
    }
}

/// Reports an error, and gives the exit status: 0 done, 1 fell short, 2 bad usage or input.
pub fn finish(result: anyhow::Result<Outcome>) -> ExitCode {
    let outcome = result.unwrap_or_else(|error| {
        // The reader of a pipe has seen enough, as `head` does.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
            return Outcome::Done;
        }
        eprintln!("error: {error:#}");
        match error.downcast_ref::<Fault>() {
            Some(fault) if fault.kind != FaultKind::BadInput => Outcome::FellShort,
            _ => Outcome::Refused,
        }
    });
    ExitCode::from(outcome as u8)
}

/// Writes a result to standard output. Unlike `print!`, it does not panic when a pipe closes.
pub fn emit(text: impl AsRef<str>) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    Ok(out.write_all(text.as_ref().as_bytes()).and_then(|()| out.flush())?)
}

pub fn emit_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    emit(serde_json::to_string_pretty(value)? + "\n")
}
