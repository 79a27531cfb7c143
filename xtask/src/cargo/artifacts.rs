//! What a run of cargo made, and how it called the compiler.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, Message};
use serde::{Deserialize, Serialize};

use super::Target;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Artifacts {
    pub program: PathBuf,
    /// The package's library, if it has one.
    pub library: Option<PathBuf>,
    /// That library's `.rmeta` file. Under `-Zno-embed-metadata` the library is of no use without it.
    pub library_metadata: Option<PathBuf>,
    /// The files of every library that was built, with their metadata and the procedural macros.
    pub libraries: Vec<PathBuf>,
    pub compiler: Compiler,
}

/// How to call rustc so that its output fits the libraries that cargo built.
#[derive(Debug, Clone, Default, Hash, Serialize, Deserialize)]
pub struct Compiler {
    /// The compiler, or `None` for the one that rustup chooses.
    pub program: Option<PathBuf>,
    pub target: String,
    pub linker: Option<PathBuf>,
    /// The flags from `RUSTFLAGS` or the user's cargo configuration.
    pub user_flags: Vec<String>,
    /// Where build scripts put C libraries, each as a value for `-L`.
    pub native_paths: Vec<String>,
}

impl Artifacts {
    pub(super) fn of(target: &Target, messages: &[Message], root: &Path) -> Result<Self> {
        let crate_name = target.package.replace('-', "_");
        let own_file = |extension: &str| {
            let own = compiled(messages).filter(|artifact| artifact.target.name == crate_name);
            own.flat_map(|artifact| &artifact.filenames)
                .find(|file| file.extension() == Some(extension))
                .map(Into::into)
        };
        // Students' code may read every library that is listed here, so none may come from a solution.
        let is_shared_library = |artifact: &&Artifact| {
            let is_program = artifact.executable.is_some() || artifact.target.is_custom_build();
            !is_program && !artifact.manifest_path.starts_with(root.join("solutions"))
        };
        let libraries = compiled(messages).filter(is_shared_library).flat_map(|artifact| &artifact.filenames);
        let mut libraries: Vec<PathBuf> = libraries.filter(|file| file.is_file()).map(Into::into).collect();
        libraries.sort();
        Ok(Self {
            program: program_of(target, messages)?,
            library: own_file("rlib"),
            library_metadata: own_file("rmeta"),
            libraries,
            compiler: Compiler::of(messages)?,
        })
    }
}

impl Compiler {
    /// Cargo tells its settings only to build scripts, so the one in `noether-base` passes them on.
    fn of(messages: &[Message]) -> Result<Self> {
        let setting = |name: &str| {
            let mut settings = build_scripts(messages).flat_map(|script| &script.env);
            settings.find(|(key, _)| key.strip_prefix("NOETHER_") == Some(name)).map(|(_, value)| value.clone())
        };
        let flags = setting("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
        let native_paths = build_scripts(messages).flat_map(|script| &script.linked_paths);
        let mut native_paths: Vec<_> = native_paths.map(ToString::to_string).collect();
        native_paths.sort();
        Ok(Self {
            program: setting("RUSTC").map(Into::into),
            target: setting("TARGET").context("cargo did not say which system it built for")?,
            linker: setting("RUSTC_LINKER").map(Into::into),
            user_flags: flags.split('\x1f').filter(|flag| !flag.is_empty()).map(Into::into).collect(),
            native_paths,
        })
    }

    pub fn program(&self) -> OsString {
        let configured = || self.program.clone().or_else(rustups_choice).map_or("rustc".into(), Into::into);
        std::env::var_os("RUSTC").unwrap_or_else(configured)
    }

    /// The flags that the user's own settings add: their linker, and their `RUSTFLAGS`.
    pub fn settings(&self) -> Vec<OsString> {
        let linker = self.linker.iter().map(|linker| format!("-Clinker={}", linker.display()));
        linker.chain(self.user_flags.clone()).map(Into::into).collect()
    }
}

/// The compiler that rustup's `rustc` would start. Calling it directly, as cargo does, spares every save a process.
fn rustups_choice() -> Option<PathBuf> {
    let toolchains = PathBuf::from(std::env::var_os("RUSTUP_HOME")?).join("toolchains");
    let rustc = toolchains.join(std::env::var_os("RUSTUP_TOOLCHAIN")?).join("bin/rustc");
    Some(rustc.with_extension(std::env::consts::EXE_EXTENSION)).filter(|rustc| rustc.is_file())
}

pub(super) fn program_of(target: &Target, messages: &[Message]) -> Result<PathBuf> {
    let mut named = compiled(messages).filter(|artifact| artifact.target.name == target.program);
    let program = named.find_map(|artifact| artifact.executable.clone());
    Ok(program.with_context(|| format!("cargo did not build {}", target.program))?.into())
}

pub(super) fn compiled(messages: &[Message]) -> impl Iterator<Item = &Artifact> {
    messages.iter().filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    })
}

fn build_scripts(messages: &[Message]) -> impl Iterator<Item = &BuildScript> {
    messages.iter().filter_map(|message| match message {
        Message::BuildScriptExecuted(script) => Some(script),
        _ => None,
    })
}
