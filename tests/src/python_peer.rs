//! Runs a benchmark's peer that is written in Python. It reads a case as JSON, and prints its figures as JSON.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xtask::kit::Kit;

pub struct PythonPeer {
    script: PathBuf,
    packages: PathBuf,
}

impl PythonPeer {
    /// Has pip put what the `requirements.txt` beside a script in `tests/peers` names into `target/peers`.
    pub fn install(script: &str) -> Result<Self> {
        let root = Kit::find()?.root;
        let packages = root.join("target/peers").join(script).with_file_name("packages");
        let script = root.join("tests/peers").join(script);
        if !packages.exists() {
            let mut pip = Command::new("python3");
            pip.args(["-m", "pip", "install", "--quiet", "--no-compile", "--target"]).arg(&packages);
            let status = pip.arg("--requirement").arg(script.with_file_name("requirements.txt")).status();
            ensure!(status.context("this benchmark needs `python3`")?.success(), "pip could not install the peer");
        }
        Ok(Self { script, packages })
    }

    /// The script on one thread, with its input and output piped.
    pub fn command(&self) -> Command {
        let mut python = Command::new("python3");
        python.arg("-B").arg(&self.script).env("PYTHONPATH", &self.packages).env("OMP_NUM_THREADS", "1");
        python.stdin(Stdio::piped()).stdout(Stdio::piped());
        python
    }

    /// Runs one case, and returns the figures with these `names`.
    pub fn run<const N: usize>(&self, case: &Value, names: [&str; N]) -> Result<[f64; N]> {
        let mut peer = self.command().spawn()?;
        let sent = peer.stdin.take().context("the peer has no input")?.write_all(case.to_string().as_bytes());
        let output = peer.wait_with_output()?;
        ensure!(output.status.success() && sent.is_ok(), "the peer {} failed", self.script.display());
        // A library may print a greeting first.
        let figures: Value =
            serde_json::from_str(String::from_utf8(output.stdout)?.lines().last().unwrap_or_default())?;
        let mut found = [0.0; N];
        for (figure, name) in found.iter_mut().zip(names) {
            *figure = figures[name].as_f64().with_context(|| format!("the peer gave no `{name}`"))?;
        }
        Ok(found)
    }
}
