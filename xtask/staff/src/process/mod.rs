//! Confines students' code. This program starts itself again, gives up its rights, and becomes the compiler or a worker.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod system_calls;

use std::convert::Infallible;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

/// The first argument of the program that does the confining.
pub const VERB: &str = "confine";

/// The environment variable with which tests ask for the Landlock of an older kernel.
const ABI_VARIABLE: &str = "NOETHER_LANDLOCK_ABI";

/// The processor time of one run of the compiler.
const BUILD_SECONDS: u64 = 30;
/// The environment variable with which tests shorten that.
const SECONDS_VARIABLE: &str = "NOETHER_BUILD_SECONDS";
const BUILD_MEMORY: u64 = 2 << 30;
/// This stops a compiler that waits for ever, which uses no processor time.
const BUILD_PATIENCE: Duration = Duration::from_secs(900);
const BUILD_OUTPUT: u64 = 1 << 20;

/// What programs need in order to start, and the linker in order to link.
const SYSTEM: [&str; 8] =
    ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/etc/ld.so.cache"];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Confinement {
    None,
    /// Landlock and a filter on system calls.
    Kernel,
    /// Another user's rights and the filter, with Landlock too where there is one. For a container run as root.
    User(u32),
}

#[derive(Debug, Serialize, Deserialize)]
struct Policy {
    confinement: Confinement,
    /// The compiler may write in its working folder, and a worker only in the folder that it lies in.
    is_compiler: bool,
    readable: Vec<PathBuf>,
    /// The newest version of Landlock to ask for, if not the newest of all.
    landlock_abi: Option<i32>,
}

impl Confinement {
    /// `secrets` are folders that confined code must not be able to read.
    pub fn choose(unconfined: bool, secrets: &[&Path]) -> Result<Self> {
        if unconfined {
            eprintln!("warning: students' code will run with all your rights.");
            return Ok(Self::None);
        }
        #[cfg(target_os = "linux")]
        let available = linux::has_landlock();
        #[cfg(not(target_os = "linux"))]
        let available = false;
        ensure!(
            available,
            "students' code cannot be confined here: that needs Linux 5.13 or later with Landlock. Use such a machine, \
             or add --unconfined to run it with all your rights"
        );
        for secret in secrets {
            let whole = secret.canonicalize().or_else(|_| std::path::absolute(secret))?;
            if let Some(system) = SYSTEM.iter().find(|system| whole.starts_with(system)) {
                bail!("{} lies under {system}, which students' code can read; move it", secret.display());
            }
        }
        Ok(Self::Kernel)
    }

    fn wrapper(&self, is_compiler: bool, readable: Vec<PathBuf>) -> Result<Vec<OsString>> {
        if matches!(self, Self::None) {
            return Ok(Vec::new());
        }
        let landlock_abi = std::env::var(ABI_VARIABLE).ok().and_then(|number| number.parse().ok());
        let policy = serde_json::to_string(&Policy { confinement: self.clone(), is_compiler, readable, landlock_abi })?;
        Ok(vec![std::env::current_exe()?.into(), VERB.into(), policy.into()])
    }

    /// The command that confines a worker, for [`Program::wrapper`](base::Program::wrapper).
    pub fn worker(&self, readable: Vec<PathBuf>) -> Result<Vec<OsString>> {
        self.wrapper(false, readable)
    }

    /// Runs the compiler under its limits. Returns whether it succeeded, and its messages.
    pub fn compile(&self, rustc: &Command, readable: Vec<PathBuf>) -> Result<(bool, String)> {
        let own = std::iter::once(rustc.get_program()).chain(rustc.get_args()).map(OsString::from);
        let mut words = self.wrapper(true, readable)?.into_iter().chain(own);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(rustc.get_current_dir().context("the compiler has a folder")?);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        // The compiler reserves far more address space than it uses, so its memory is limited in another way.
        base::process::isolate(&mut command, u64::MAX);
        let mut child = command.spawn().context("cannot start rustc")?;
        let mut stream = child.stderr.take().context("its messages are piped")?;
        let reader = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            let _ = stream.by_ref().take(BUILD_OUTPUT).read_to_end(&mut bytes);
            let _ = std::io::copy(&mut stream, &mut std::io::sink());
            String::from_utf8_lossy(&bytes).into_owned()
        });
        let patience = if matches!(self, Self::None) { Duration::from_secs(4 * BUILD_SECONDS) } else { BUILD_PATIENCE };
        let began = Instant::now();
        while !reader.is_finished() && began.elapsed() < patience {
            std::thread::sleep(Duration::from_millis(5));
        }
        if !reader.is_finished() {
            base::process::kill_tree(&mut child);
        }
        let (status, mut messages) = (child.wait()?, reader.join().unwrap_or_default());
        if status.code().is_none() {
            messages = format!(
                "The compiler was stopped: it may use {} s of processor time and {} GiB of memory.",
                build_seconds(),
                BUILD_MEMORY >> 30
            );
        }
        Ok((status.success(), messages))
    }
}

fn build_seconds() -> u64 {
    std::env::var(SECONDS_VARIABLE).ok().and_then(|seconds| seconds.parse().ok()).unwrap_or(BUILD_SECONDS)
}

/// Takes a policy, a program and its arguments. Returns only if the program could not be started as the policy asks.
pub fn enter(words: &[OsString]) -> Result<Infallible> {
    let [policy, program, arguments @ ..] = words else { bail!("`{VERB}` is for `cargo xtask grade`") };
    let policy: Policy = serde_json::from_slice(policy.as_encoded_bytes())?;
    #[cfg(target_os = "linux")]
    return linux::enter(&policy, program.as_ref(), arguments);
    #[cfg(not(target_os = "linux"))]
    bail!("{program:?} {arguments:?} cannot be run under {policy:?} on this system")
}
