//! The DLLs that a Windows bundle needs and a lectern does not have.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use xtask::cargo::Artifacts;

use crate::files;

pub const MINGW: &str = "x86_64-pc-windows-gnu";

/// The runtime of MinGW's C++ compiler, which imgui brings in. Each may need those after it.
const RUNTIME: [&str; 3] = ["libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"];

/// The files that must lie beside the viewer. Workers hold no C++, and need none.
pub fn libraries_for(viewer: &Artifacts) -> Result<Vec<PathBuf>> {
    let mut libraries = Vec::new();
    if viewer.compiler.target != MINGW {
        return Ok(libraries);
    }
    // A program's table of imports holds their names as plain text.
    let mut importers = String::from_utf8_lossy(&files::read(&viewer.program)?).into_owned();
    for name in RUNTIME {
        if importers.contains(name) {
            let library = find(name).with_context(|| format!("the viewer needs {name}, which MinGW could not find"))?;
            importers += &String::from_utf8_lossy(&files::read(&library)?);
            libraries.push(library);
        }
    }
    Ok(libraries)
}

/// Debian keeps the DLLs where the compiler looks, Fedora and Arch in `bin` beside its libraries, and MSYS2 on the path.
fn find(name: &str) -> Option<PathBuf> {
    let ask = |file: &str| {
        let output = Command::new("x86_64-w64-mingw32-g++").arg(format!("-print-file-name={file}")).output().ok()?;
        Some(PathBuf::from(String::from_utf8_lossy(&output.stdout).trim()))
    };
    let on_path =
        std::env::var_os("PATH").into_iter().flat_map(|path| std::env::split_paths(&path).collect::<Vec<_>>());
    let candidates = ask(name).into_iter().chain(ask(&format!("../bin/{name}")));
    candidates.chain(on_path.map(|folder| folder.join(name))).find(|file| file.is_absolute() && file.is_file())
}
