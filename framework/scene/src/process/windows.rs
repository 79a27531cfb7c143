use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};
use std::process::{Child, Command};
use std::time::Duration;

use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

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

pub fn is_root() -> bool {
    false
}

pub fn activity(_child: &Child) -> Option<(Duration, bool)> {
    None
}
