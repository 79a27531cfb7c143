//! How gdb and lldb are found, and told where to stop.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use base::file::write_whole;
use base::process::IS_MACOS;

use crate::cli::Debugger;

const GDB_SCRIPT: &str = "noether_gdb.py";
const LLDB_SCRIPT: &str = "noether_lldb.py";

pub struct Installed {
    kind: Debugger,
    program: &'static str,
}

/// The `chosen` debugger, or the system's usual one. Rust's wrappers teach it `Vec` and `Option`, so they come first.
pub fn find(chosen: Option<Debugger>) -> Result<Installed> {
    let mut kinds = [(Debugger::Gdb, ["rust-gdb", "gdb"]), (Debugger::Lldb, ["rust-lldb", "lldb"])];
    if IS_MACOS {
        kinds.reverse();
    }
    let wanted: Vec<_> = kinds.into_iter().filter(|(kind, _)| chosen.is_none_or(|chosen| chosen == *kind)).collect();
    let starts = |found: &Installed| {
        Command::new(found.program).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    let mut candidates =
        wanted.iter().flat_map(|&(kind, programs)| programs.map(|program| Installed { kind, program }));
    candidates.find(starts).with_context(|| {
        let names: Vec<_> = wanted.iter().map(|(_, [_, plain])| *plain).collect();
        format!("this needs {}; install it, or debug in VS Code as docs/students.md describes", names.join(" or "))
    })
}

/// Writes a script for each debugger, which knows the rule's `function` and shows nalgebra's types as numbers.
pub fn write_scripts(folder: &Path, function: &str) -> Result<()> {
    for (name, script) in [(GDB_SCRIPT, include_str!("noether_gdb.py")), (LLDB_SCRIPT, include_str!("noether_lldb.py"))]
    {
        write_whole(&folder.join(name), script.replace("{function}", function))?;
    }
    Ok(())
}

impl Installed {
    /// Runs `program` as far as `function`. The user's own arguments come after that.
    pub fn command(&self, scripts: &Path, program: &Path, function: &str, more: &[OsString]) -> Command {
        let mut command = Command::new(self.program);
        match self.kind {
            Debugger::Gdb => {
                command.args(["--quiet", "-x"]).arg(scripts.join(GDB_SCRIPT));
                // This is not in the script, so that a gdb without Python stops too.
                command.args(["-ex", &format!("break {function}"), "-ex", "run"]);
            }
            Debugger::Lldb => {
                let script = scripts.join(LLDB_SCRIPT).to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
                command.args(["-o", &format!("command script import \"{script}\""), "-o", "run"]);
            }
        }
        command.args(more).arg(program);
        command
    }
}
