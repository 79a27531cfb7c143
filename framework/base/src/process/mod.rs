//! What differs between operating systems: starting, watching and stopping a process, and sharing its files.

#![allow(unsafe_code, reason = "system calls")]

pub mod note;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

pub use platform::{become_program, is_held_open, is_root, isolate, kill_tree, take_channel};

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

/// Measures the time that a child has had to get its work done.
///
/// On Linux that is its processor time plus the time that it chose to sleep, so a busy machine costs it nothing.
/// Elsewhere it is a third of the time on the clock.
pub struct Stopwatch {
    began: Instant,
    last_look: Instant,
    processor_at_start: Option<Duration>,
    asleep: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        let now = Instant::now();
        Self { began: now, last_look: now, processor_at_start: None, asleep: Duration::ZERO }
    }

    /// Call this every few tens of milliseconds. Counting begins at the first call, so quick work is never looked at.
    pub fn charged(&mut self, child: &Child) -> Duration {
        let Some((processor, sleeping)) = platform::activity(child) else { return self.began.elapsed() / 3 };
        let since_last_look = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if sleeping {
            // A long gap means that the watcher was held up, which is not the child's doing.
            self.asleep += since_last_look.min(Duration::from_millis(50));
        }
        processor.saturating_sub(*self.processor_at_start.get_or_insert(processor)) + self.asleep
    }
}
