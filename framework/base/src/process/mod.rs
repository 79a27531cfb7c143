//! What differs between operating systems: starting, watching and stopping a process, and sharing its files.

#![allow(unsafe_code, reason = "system calls")]

pub mod note;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod stopwatch;

use std::io::{self, IsTerminal};
use std::path::Path;

pub use platform::{become_program, is_held_open, is_root, isolate, kill_tree, take_channel};
pub use stopwatch::Stopwatch;

pub const IS_LINUX: bool = cfg!(target_os = "linux");
pub const IS_MACOS: bool = cfg!(target_os = "macos");
/// Whether a running program, or an open file, outlives its name.
pub const CAN_DELETE_OPEN_FILES: bool = cfg!(unix);

/// Whether a window can be opened. Only Linux is commonly run without a display.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !IS_LINUX || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Whether standard output is a terminal that obeys ANSI escape codes. Windows's older console prints them.
pub fn is_ansi_terminal() -> bool {
    io::stdout().is_terminal() && (cfg!(unix) || std::env::var_os("WT_SESSION").is_some())
}

/// Gives a file a second name, as cheaply as is safe.
///
/// macOS sometimes kills a program that is started through a fresh hard link, and its copies share their blocks
/// anyway. Windows would lock the original along with the link.
pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    if IS_LINUX && std::fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    crate::file::copy(from, to)
}
