//! The Rust that a students' copy pins, so that an update during the term changes nothing for them.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask::cargo;
use xtask::kit::Kit;

pub struct Toolchain {
    /// The toolchain's name for rustup, such as `1.95.0` or `nightly-2026-05-20`.
    pub channel: String,
    /// Whether it is the one that runs this command.
    pub is_running: bool,
}

impl Toolchain {
    pub const FILE: &str = "rust-toolchain.toml";

    /// The `wanted` toolchain, or else the running one.
    pub fn choose(kit: &Kit, wanted: Option<String>) -> Result<Self> {
        let running = running_channel(kit);
        let Some(channel) = wanted else { return Ok(Self { channel: running?, is_running: true }) };
        let is_plain = channel.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c));
        let is_fixed = channel.split('.').count() == 3 || channel.split('-').count() == 4;
        ensure!(
            is_plain && is_fixed && !channel.starts_with('-'),
            "name one version of Rust, such as 1.95.0 or nightly-2026-05-20, not {}",
            base::text::quoted(&channel)
        );
        Ok(Self { is_running: running.is_ok_and(|running| running == channel), channel })
    }

    /// The contents of [`FILE`](Self::FILE).
    pub fn pin(&self) -> String {
        format!(
            "# The Rust that this course was proven with. rustup fetches it when you first run cargo here.\n\
             [toolchain]\nchannel = \"{}\"\nprofile = \"minimal\"\ncomponents = [\"clippy\", \"rustfmt\"]\n",
            self.channel
        )
    }

    /// Fails if rustup would have to download it.
    pub fn require_installed(&self) -> Result<()> {
        let channel = &self.channel;
        let is_installed = || {
            let output = Command::new("rustup").args(["run", channel, "cargo", "--version"]).output();
            output.is_ok_and(|output| output.status.success())
        };
        ensure!(
            self.is_running || is_installed(),
            "the students' copy pins Rust {channel}, which is not installed here. Run `rustup toolchain install {channel}`, \
             or move the course to another version with --rust VERSION"
        );
        Ok(())
    }

    pub fn cargo(&self) -> Command {
        if self.is_running {
            return Command::new(cargo::program());
        }
        let mut command = Command::new("rustup");
        command.args(["run", &self.channel, "cargo"]).env_remove("CARGO").env_remove("RUSTC");
        command
    }
}

fn running_channel(kit: &Kit) -> Result<String> {
    let ask = |question: &str| {
        let mut rustc = Command::new(cargo::Compiler::default().program());
        let output = rustc.current_dir(&kit.root).arg(question).output().context("cannot start rustc")?;
        anyhow::Ok(String::from_utf8(output.stdout)?.trim().to_owned())
    };
    let answer = ask("--version")?;
    let version = answer.split(' ').nth(1).context("rustc did not give its version")?;
    let Some((_, train)) = version.split_once('-') else { return Ok(version.into()) };
    // A beta or a nightly is known by the day of its release, which only rustup's records hold.
    let records = Path::new(&ask("--print=sysroot")?).join("lib/rustlib/multirust-channel-manifest.toml");
    let records = std::fs::read_to_string(records).unwrap_or_default();
    let date = records.lines().find_map(|line| line.strip_prefix("date = "));
    let date =
        date.with_context(|| format!("Rust {version} cannot be pinned; name a released one with --rust VERSION"))?;
    Ok(format!("{}-{}", train.split('.').next().unwrap_or(train), date.trim_matches('"')))
}
