//! Windows.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};
use std::process::{Child, Command, ExitStatus};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

use super::stopwatch::Activity;

/// Takes standard input and output for the protocol. What a rule prints then goes to standard error.
pub fn take_channel() -> io::Result<(File, File)> {
    let channel =
        (io::stdin().as_handle().try_clone_to_owned()?.into(), io::stdout().as_handle().try_clone_to_owned()?.into());
    let nothing = File::open("NUL")?.into_raw_handle();
    // SAFETY: both handles stay open for the life of the process.
    let failed = unsafe {
        SetStdHandle(STD_INPUT_HANDLE, nothing) == 0
            || SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) == 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(channel) }
}

/// Windows sets no limits on a child.
pub fn isolate(_command: &mut Command, _memory: u64) {}

pub fn kill_tree(child: &mut Child) {
    let _ = child.kill();
}

/// Windows cannot replace a running program, so this waits for `command` to end.
pub fn become_program(command: &mut Command) -> io::Result<ExitStatus> {
    command.status()
}

/// Whether a file could not be replaced because another program, such as Excel or a virus scanner, may have it open.
pub fn is_held_open(error: &io::Error) -> bool {
    let code = error.raw_os_error().and_then(|code| u32::try_from(code).ok());
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION))
}

pub fn is_root() -> bool {
    false
}

/// Windows ends a process without a word to its threads.
pub fn call_at_end(_last_act: fn()) {}

pub(super) fn activities(_child: &Child, _by_thread: bool) -> Vec<Activity> {
    Vec::new()
}
