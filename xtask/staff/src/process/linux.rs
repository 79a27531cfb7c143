//! Limits, Landlock and the change of user.

#![allow(unsafe_code, reason = "system calls")]

use std::convert::Infallible;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    path_beneath_rules,
};

use super::{BUILD_MEMORY, Confinement, Policy, SYSTEM, build_seconds, system_calls};

const MAX_COMPILER_FILE: u64 = 256 << 20;
const MAX_WORKER_FILE: u64 = 32 << 20;
/// A deleted file that is still open takes room that the host cannot see, so few may be open.
const MAX_WORKER_OPEN_FILES: u64 = 32;

pub fn has_landlock() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

pub fn enter(policy: &Policy, program: &Path, arguments: &[OsString]) -> Result<Infallible> {
    let scratch = match policy.is_compiler {
        true => std::env::current_dir()?,
        false => program.parent().context("a worker lies in a folder")?.to_owned(),
    };
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&scratch).env_clear().env("PATH", "/usr/bin:/bin").env("TMPDIR", &scratch);
    command.envs(std::env::vars_os().filter(|(name, _)| name == base::process::note::VARIABLE));

    let mut readable: Vec<PathBuf> = SYSTEM.iter().map(Into::into).chain(policy.readable.clone()).collect();
    if policy.is_compiler {
        limit(libc::RLIMIT_CPU as _, build_seconds())?;
        limit(libc::RLIMIT_DATA as _, BUILD_MEMORY)?;
        limit(libc::RLIMIT_FSIZE as _, MAX_COMPILER_FILE)?;
    } else {
        limit(libc::RLIMIT_FSIZE as _, MAX_WORKER_FILE)?;
        limit(libc::RLIMIT_NOFILE as _, MAX_WORKER_OPEN_FILES)?;
        // Rust reads this to tell a stack overflow from another crash.
        readable.push("/proc/self/maps".into());
    }
    // An older kernel enforces as much of this as it knows.
    let abi = ABI::from(policy.landlock_abi.unwrap_or(5).clamp(1, 5));
    let is_held = restrict_files(&readable, &scratch, abi)?;
    match policy.confinement {
        Confinement::User(user) => become_user(user, &scratch)?,
        _ => ensure!(is_held, "Landlock is not in force"),
    }
    // SAFETY: this call takes no pointers. It follows the change of user, which would undo it.
    succeeded(unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) })?;
    if policy.is_compiler {
        system_calls::forbid_network_and_truncation()?
    } else {
        system_calls::allow_only_computing()?
    }
    Err(command.exec()).with_context(|| format!("cannot start {}", program.display()))
}

fn succeeded(result: libc::c_int) -> std::io::Result<()> {
    if result == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
}

/// Lowers a limit, unless it is lower already.
fn limit(resource: u32, most: u64) -> std::io::Result<()> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit`.
    unsafe {
        succeeded(libc::getrlimit(resource as _, &raw mut limit))?;
        let most = limit.rlim_max.min(most as libc::rlim_t);
        succeeded(libc::setrlimit(resource as _, &libc::rlimit { rlim_cur: most, rlim_max: most }))
    }
}

/// Returns whether the kernel enforces it.
fn restrict_files(readable: &[PathBuf], scratch: &Path, abi: ABI) -> Result<bool> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], AccessFs::from_all(abi)))?
        .restrict_self()?;
    Ok(status.ruleset != RulesetStatus::NotEnforced)
}

fn become_user(user: u32, scratch: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(scratch) {
        std::os::unix::fs::lchown(entry?.path(), Some(user), Some(user))?;
    }
    // SAFETY: an empty list of groups needs no pointer, and the other calls take none.
    unsafe {
        succeeded(libc::setgroups(0, std::ptr::null()))?;
        succeeded(libc::setgid(user))?;
        Ok(succeeded(libc::setuid(user))?)
    }
}
