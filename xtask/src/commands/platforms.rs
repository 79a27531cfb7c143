//! `test --platforms`: runs `tests/tests/platforms`, and says what each part needs that this machine lacks.

use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::test::{NEEDS, passes};
use crate::cargo;
use crate::cli::Platform;
use crate::kit::Kit;
use crate::system::{self, Installer, Need};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MACOS: &str = "aarch64-apple-darwin";

/// With no `parts`, runs them all. A part that cannot run counts as failed, and the others still run.
pub fn run(kit: &Kit, parts: &[Platform]) -> Result<bool> {
    ensure!(kit.root.join("tests/Cargo.toml").exists(), "only the staff's copy has the tests of other platforms");
    ensure!(base::process::IS_LINUX, "other platforms are tried from Linux; here, run `cargo xtask test`");
    system::ensure(&NEEDS)?;
    let (mut passed, mut summary) = (true, String::new());
    for &part in if parts.is_empty() { Platform::value_variants() } else { parts } {
        let name = part.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let lacking = lacks(kit, part);
        let mut test = cargo::command(kit, "test");
        test.args(["--locked", "--package=tests", "--test=platforms", "--", "--test-threads=1", &format!("{name}::")]);
        let is_good = lacking.is_empty() && passes(&name, &mut test)?;
        summary += &match (is_good, lacking.is_empty()) {
            (true, _) => format!("✓ {name}\n"),
            (false, true) => format!("✗ {name} failed\n"),
            (false, false) => format!("✗ {name} was not run. It needs {}\n", lacking.join(", and ")),
        };
        passed &= is_good;
    }
    crate::emit(summary)?;
    Ok(passed)
}

/// A phrase for each thing that `part` needs and does not find.
fn lacks(kit: &Kit, part: Platform) -> Vec<String> {
    let (targets, needs): (&[&str], &[Need]) = match part {
        Platform::Layout | Platform::Toolchains => (&[], &[]),
        Platform::Types => (&[WINDOWS, MACOS], &[]),
        Platform::Wine => (&[WINDOWS], &[Need::WindowsBuild, Need::Wine]),
        Platform::Wayland => (&[], &[Need::Wayland]),
    };
    let absent = targets.iter().filter(|target| !has_standard_library(kit, target));
    let mut phrases: Vec<_> = absent.map(|target| format!("`rustup target add {target}`")).collect();
    let missing = system::missing(needs);
    if !missing.is_empty() {
        phrases.push(
            Installer::of(&missing).map_or_else(|_| system::names(&missing), |found| format!("`{}`", found.shown())),
        );
    }
    let has_nightly = || Command::new("rustup").args(["which", "--toolchain=nightly", "cargo"]).output();
    if part == Platform::Toolchains && !has_nightly().is_ok_and(|output| output.status.success()) {
        phrases.push("`rustup toolchain install nightly`".into());
    }
    phrases
}

fn has_standard_library(kit: &Kit, target: &str) -> bool {
    // A library that was built by hand is found through a `--sysroot` among these.
    let flags = std::env::var(format!("CARGO_TARGET_{}_RUSTFLAGS", target.to_uppercase().replace('-', "_")));
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&kit.root).args(["--print=target-libdir", "--target", target]);
    let output = rustc.args(flags.unwrap_or_default().split_whitespace()).output();
    output.is_ok_and(|output| std::path::Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
