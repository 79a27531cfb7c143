//! `doctor`: what this machine lacks.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::kit::Kit;
use crate::system::{self, Installer, Need};
use crate::{Outcome, cargo, emit, viewer};

pub fn run(kit: &Kit, fix: bool) -> Result<Outcome> {
    let lacking = system::missing(&Need::ALL);
    if fix && !lacking.is_empty() {
        // Without a package manager, the list below says what to install by hand.
        Installer::of(&lacking).iter().try_for_each(Installer::install)?;
    }
    let healthy = [report_packages()?, report_lint_tools(fix)?, report_opengl(kit)?].iter().all(|is_good| *is_good);
    if kit.homeworks()?.iter().any(|homework| homework.has_known_mistakes()) {
        emit(if cargo_has("insta") {
            "✓ reviewing snapshots\n"
        } else {
            "○ reviewing snapshots (optional) needs `cargo install --locked cargo-insta`\n"
        })?;
    }
    let lacking = system::missing(&Need::ALL);
    match Installer::of(&lacking) {
        _ if lacking.is_empty() => {}
        Ok(installer) => emit(format!("\nTo install them: `cargo xtask doctor --fix`, or `{}`\n", installer.shown()))?,
        Err(advice) => emit(format!("\nTo install them yourself: {advice}\n"))?,
    }
    Ok(Outcome::done_if(healthy))
}

fn report_packages() -> Result<bool> {
    let mut healthy = true;
    for need in Need::ALL.into_iter().filter(|need| need.is_checked_here()) {
        let (missing, purpose) = (system::missing(&[need]), need.purpose());
        if missing.is_empty() {
            emit(format!("✓ {purpose}\n"))?;
        } else if need == Need::Video {
            emit(format!("○ {purpose} (optional) needs {}\n", system::names(&missing)))?;
        } else {
            emit(format!("✗ {purpose} needs {}\n", system::names(&missing)))?;
            healthy = false;
        }
    }
    Ok(healthy)
}

fn report_lint_tools(fix: bool) -> Result<bool> {
    let found = ensure_lint_tools(fix);
    emit(found.as_ref().map_or_else(|error| format!("✗ {error}\n"), |()| "✓ rustfmt and clippy\n".into()))?;
    Ok(found.is_ok())
}

fn report_opengl(kit: &Kit) -> Result<bool> {
    emit(if base::process::has_display() {
        "✓ a display\n"
    } else {
        "○ there is no display, so `run` renders a clip instead\n"
    })?;
    // Building the viewer just to ask would take a minute.
    let Some(viewer) = cargo::last_built(kit, &viewer::target()) else {
        emit("○ OpenGL 3.3 has not been tried, because the viewer is not built. Ask again after `cargo xtask run`\n")?;
        return Ok(true);
    };
    let output = Command::new(viewer).arg("--describe-gl").output()?;
    let (symbol, text) = if output.status.success() { ('✓', output.stdout) } else { ('✗', output.stderr) };
    emit(format!("{symbol} {}\n", String::from_utf8_lossy(&text).trim().trim_start_matches("error: ")))?;
    Ok(output.status.success())
}

pub fn ensure_lint_tools(install: bool) -> Result<()> {
    for (verb, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        let add = || succeeds(Command::new("rustup").args(["component", "add", component]));
        ensure!(
            cargo_has(verb) || install && add(),
            "{component} is missing; install it with `rustup component add {component}`"
        );
    }
    Ok(())
}

fn cargo_has(verb: &str) -> bool {
    succeeds(Command::new(cargo::program()).args([verb, "--version"]))
}

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}
