//! Filters on system calls, for what Landlock does not cover: sockets, new processes, signals and permissions.
//!
//! Before Linux 6.2 it does not cover truncation either. A file may be emptied only by opening it for writing, which
//! every Landlock does cover.

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// The C library falls back to an older call only on this error.
const REFUSE: SeccompAction = SeccompAction::Errno(ENOSYS as u32);

/// The filter for the compiler, which must start the linker but runs none of the student's code.
pub fn forbid_network_and_truncation() -> Result<()> {
    let truncates_unwritable =
        |flags| [O_RDONLY, O_ACCMODE].map(|mode| truncates_in(flags, mode)).into_iter().collect::<Result<_>>();
    let mut rules = vec![(SYS_openat, truncates_unwritable(2)?)];
    rules.extend([SYS_socket, SYS_io_uring_setup, SYS_truncate, SYS_openat2].map(|call| (call, Vec::new())));
    #[cfg(target_arch = "x86_64")]
    rules.push((SYS_open, truncates_unwritable(1)?));
    install(rules, REFUSE, SeccompAction::Allow)
}

/// The filter for a worker: memory, threads, the clock and the files that Landlock lets it open.
pub fn allow_only_computing() -> Result<()> {
    #[rustfmt::skip]
    let plain = [
        SYS_execve, SYS_exit, SYS_exit_group, SYS_getpid, SYS_gettid, SYS_getrandom, SYS_restart_syscall,
        SYS_close, SYS_read, SYS_pread64, SYS_readv, SYS_write, SYS_writev, SYS_lseek, SYS_ppoll,
        SYS_fstat, SYS_newfstatat, SYS_statx, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_dup3,
        SYS_pwrite64, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_readlinkat,
        SYS_brk, SYS_mmap, SYS_mremap, SYS_mprotect, SYS_munmap, SYS_madvise,
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
        SYS_futex, SYS_rseq, SYS_set_robust_list, SYS_set_tid_address, SYS_sched_getaffinity, SYS_sched_yield,
        SYS_clock_gettime, SYS_clock_nanosleep, SYS_nanosleep,
    ];
    #[cfg(target_arch = "x86_64")]
    let older = [SYS_arch_prctl, SYS_dup2, SYS_poll, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_readlink];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [];

    let is = |argument, value: c_int| when(argument, SeccompCmpOp::Eq, value as u64);
    let thread = CLONE_THREAD as u64;
    let guarded = [
        (
            SYS_openat,
            vec![
                when(2, SeccompCmpOp::MaskedEq(O_TRUNC as u64), 0)?,
                truncates_in(2, O_WRONLY)?,
                truncates_in(2, O_RDWR)?,
            ],
        ),
        (SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(thread), thread)?]),
        (SYS_tgkill, vec![is(0, std::process::id() as c_int)?]),
        // Limits may be read but not set.
        (SYS_prlimit64, vec![is(2, 0)?]),
        (SYS_fcntl, vec![is(1, F_GETFD)?, is(1, F_DUPFD_CLOEXEC)?]),
    ];
    let rules = plain.into_iter().chain(older).map(|call| (call, Vec::new())).chain(guarded);
    install(rules, SeccompAction::Allow, REFUSE)
}

fn when(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Qword, comparison, value)?])?)
}

/// Matches an `open` whose `flags` argument asks to empty the file, with the given access `mode`.
fn truncates_in(flags: u8, mode: c_int) -> Result<SeccompRule> {
    when(flags, SeccompCmpOp::MaskedEq((O_TRUNC | O_ACCMODE) as u64), (O_TRUNC | mode) as u64)
}

fn install(
    rules: impl IntoIterator<Item = (i64, Vec<SeccompRule>)>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> Result<()> {
    let filter =
        SeccompFilter::new(rules.into_iter().collect(), otherwise, on_match, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
