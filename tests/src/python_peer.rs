//! Runs a benchmark's peer that is written in Python. It reads a case as JSON, and prints its figures as JSON.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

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
    fn command(&self) -> Command {
        let mut python = Command::new("python3");
        python.arg("-B").arg(&self.script).env("PYTHONPATH", &self.packages).env("OMP_NUM_THREADS", "1");
        python.stdin(Stdio::piped()).stdout(Stdio::piped());
        python
    }

    /// Starts a script that takes turns with the benchmark, and gives it its `case` as a line of JSON.
    pub fn start(&self, case: &Value) -> Result<Rival> {
        let mut process = self.command().spawn()?;
        let answers = BufReader::new(process.stdout.take().context("the peer has no output")?).lines();
        let mut rival = Rival { process, answers };
        rival.tell(case)?;
        Ok(rival)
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

/// A running peer. It answers a line that holds a number of steps with "steps" and its figures.
pub struct Rival {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Rival {
    pub fn take_turn<const N: usize>(&mut self, steps: u64) -> Result<[f64; N]> {
        self.tell(&steps.into())?;
        let mut lines = self.answers.by_ref().map_while(Result::ok);
        let answer = lines.find(|line| line.starts_with("steps ")).context("the peer has stopped")?;
        let figures: Vec<f64> = answer.split(' ').skip(1).map(str::parse).collect::<Result<_, _>>()?;
        figures.try_into().ok().with_context(|| format!("the peer said `{answer}`"))
    }

    fn tell(&mut self, line: &Value) -> Result<()> {
        writeln!(self.process.stdin.as_mut().context("the peer has no input")?, "{line}")
            .context("the peer has stopped")
    }
}

impl Drop for Rival {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
