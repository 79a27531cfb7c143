//! Linux and macOS.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::time::Duration;

use super::stopwatch::Activity;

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

/// Calls `last_act` on whichever thread aborts or exits. It must be safe to call in a signal handler.
pub fn call_at_end(last_act: fn()) {
    static LAST_ACT: OnceLock<fn()> = OnceLock::new();
    extern "C" fn on_exit() {
        LAST_ACT.get().iter().for_each(|act| act());
    }
    extern "C" fn on_abort(_signal: libc::c_int) {
        on_exit();
    }
    LAST_ACT.get_or_init(|| last_act);
    // SAFETY: both handlers only call `last_act`, and `abort` ends the process once its handler has returned.
    unsafe {
        libc::atexit(on_exit);
        libc::signal(libc::SIGABRT, on_abort as extern "C" fn(libc::c_int) as libc::sighandler_t);
    }
}

/// What the child has been doing, as a whole or `by_thread`. The list is empty where there is no `/proc`.
pub(super) fn activities(child: &Child, by_thread: bool) -> Vec<Activity> {
    let folder = PathBuf::from(format!("/proc/{}", child.id()));
    if !by_thread {
        return activity(&folder).into_iter().collect();
    }
    let threads = std::fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| activity(&thread.path())).collect()
}

fn activity(folder: &Path) -> Option<Activity> {
    let stat = std::fs::read_to_string(folder.join("stat")).ok()?;
    let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let ticks: u64 = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u64>().ok()).sum();
    // SAFETY: this call has no preconditions.
    let ticks_a_second = unsafe { libc::sysconf(libc::_SC_CLK_TCK) };
    Some(Activity {
        id: stat.split_once(' ')?.0.parse().ok()?,
        processor: Duration::from_secs_f64(ticks as f64 / ticks_a_second as f64),
        is_asleep: !matches!(fields[0], "R" | "D"),
    })
}
