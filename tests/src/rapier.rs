//! Runs the programs in `tests/peers/rapier`.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xtask::kit::Kit;

/// Builds one of the peer's programs, fully optimised, gives it `input`, and returns the numbers that it prints.
pub fn run(program: &str, input: &str) -> Result<Vec<f64>> {
    let mut peer = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(Kit::find()?.root)
        .args(["run", "--release", "--locked", "--manifest-path", "tests/peers/rapier/Cargo.toml"])
        .args(["--target-dir", "target/peers", "--bin", program])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let sent = peer.stdin.take().context("the peer has no input")?.write_all(input.as_bytes());
    let output = peer.wait_with_output()?;
    ensure!(output.status.success() && sent.is_ok(), "the peer in tests/peers/rapier failed");
    Ok(String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}
