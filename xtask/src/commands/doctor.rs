use std::process::Command;

use anyhow::Result;

use crate::kit::Kit;
use crate::system::{self, Installer, Need};
use crate::{Outcome, cargo, emit, viewer};

pub fn run(kit: &Kit, fix: bool) -> Result<Outcome> {
    let lacking = system::missing(&Need::ALL);
    if fix && !lacking.is_empty() {
        Installer::of(&lacking)?.install()?;
    }
    let mut healthy = true;
    for need in Need::ALL {
        let names: Vec<_> = system::missing(&[need]).iter().map(|requirement| requirement.name()).collect();
        let optional = need == Need::Video;
        emit(match (names.is_empty(), optional) {
            (true, _) => format!("✓ {}\n", need.purpose()),
            (false, true) => format!("○ {} (optional) needs {}\n", need.purpose(), names.join(", ")),
            (false, false) => format!("✗ {} needs {}\n", need.purpose(), names.join(", ")),
        })?;
        healthy &= names.is_empty() || optional;
    }
    match super::test::ensure_lint_tools(fix) {
        Ok(()) => emit("✓ rustfmt and clippy\n")?,
        Err(error) => {
            healthy = false;
            emit(format!("✗ {error}\n"))?;
        }
    }
    emit(if viewer::has_display() {
        "✓ a display\n"
    } else {
        "○ there is no display, so `run` renders a clip instead\n"
    })?;

    // Building the viewer just to ask about OpenGL would take a minute.
    let program = kit.target.join(format!("{}{}", viewer::target().program, std::env::consts::EXE_SUFFIX));
    if cargo::modified(&program).is_some() {
        let output = Command::new(program).arg("--describe-gl").output()?;
        let (symbol, text) = if output.status.success() { ('✓', output.stdout) } else { ('✗', output.stderr) };
        emit(format!("{symbol} {}", String::from_utf8_lossy(&text)))?;
        healthy &= output.status.success();
    }
    let lacking = system::missing(&Need::ALL);
    if let Some(installer) = Installer::of(&lacking).ok().filter(|_| !lacking.is_empty()) {
        emit(format!("\nTo install them: `cargo xtask doctor --fix`, or `{}`\n", installer.shown()))?;
    }
    Ok(Outcome::done_if(healthy))
}
