//! Linux and macOS.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// Takes standard input and output for the protocol. What a rule prints then goes to standard error.
pub fn take_channel() -> io::Result<(File, File)> {
    let channel = (io::stdin().as_fd().try_clone_to_owned()?.into(), io::stdout().as_fd().try_clone_to_owned()?.into());
    let nothing = File::open("/dev/null")?;
    // SAFETY: every descriptor is open, and replacing a standard one invalidates no Rust object.
    let failed = unsafe { libc::dup2(nothing.as_raw_fd(), 0) < 0 || libc::dup2(2, 1) < 0 };
    if failed { Err(io::Error::last_os_error()) } else { Ok(channel) }
}

/// Gives the child a process group of its own, no core dumps and, on Linux, at most `memory` bytes.
pub fn isolate(command: &mut Command, memory: u64) {
    let limit = |value: u64| libc::rlimit { rlim_cur: value as libc::rlim_t, rlim_max: value as libc::rlim_t };
    command.process_group(0);
    // SAFETY: `setrlimit` may be called between fork and exec. It fails only where a lower limit already holds.
    unsafe {
        command.pre_exec(move || {
            libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
            if cfg!(target_os = "linux") {
                libc::setrlimit(libc::RLIMIT_AS, &limit(memory));
            }
            Ok(())
        });
    }
}

/// Kills a child that was [`isolate`]d, and whatever it started. Call it before waiting for the child.
pub fn kill_tree(child: &mut Child) {
    // SAFETY: the child has not been reaped, so its id still names its own group.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    let _ = child.kill();
}

/// Runs `command` in place of this program, so that stopping one stops the other. It returns only an error.
pub fn become_program(command: &mut Command) -> io::Result<ExitStatus> {
    Err(command.exec())
}

/// An open file never stops a rename here.
pub fn is_held_open(_error: &io::Error) -> bool {
    false
}

pub fn is_root() -> bool {
    // SAFETY: this call has no preconditions.
    unsafe { libc::geteuid() == 0 }
}

/// The child's processor time and whether it is asleep, where `/proc` tells.
pub fn activity(child: &Child) -> Option<(Duration, bool)> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).ok()?;
    let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let ticks: u64 = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u64>().ok()).sum();
    // SAFETY: this call has no preconditions.
    let ticks_a_second = unsafe { libc::sysconf(libc::_SC_CLK_TCK) };
    Some((Duration::from_secs_f64(ticks as f64 / ticks_a_second as f64), !matches!(fields[0], "R" | "D")))
}
