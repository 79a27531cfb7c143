//! The arguments of a student's `test` and `debug`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::Whose;

#[derive(Args)]
pub struct OwnTests {
    /// Run the `#[test]`s in your rule files for this homework
    #[arg(conflicts_with_all = ["full", "platforms"])]
    pub homework: Option<String>,
    /// Run only those with this in their names
    pub name: Option<String>,
    /// Use the rule files in this folder as yours
    #[arg(long, value_name = "DIR", requires = "homework")]
    pub rules: Option<PathBuf>,
    /// For Rust's test runner, such as --nocapture
    #[arg(last = true, value_name = "OPTION", requires = "homework")]
    pub more: Vec<OsString>,
}

#[derive(Args)]
pub struct Debug {
    pub homework: String,
    /// The check, as `grade` names it
    #[arg(long, value_name = "ID")]
    pub check: String,
    /// [default: gdb if it is installed; on macOS, lldb]
    #[arg(long)]
    pub debugger: Option<Debugger>,
    /// Only build .noether/debug/worker, for an editor to start
    #[arg(long, conflicts_with_all = ["debugger", "more"])]
    pub build_only: bool,
    #[command(flatten)]
    pub whose: Whose,
    /// For the debugger
    #[arg(last = true, value_name = "OPTION")]
    pub more: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Debugger {
    Gdb,
    Lldb,
}
