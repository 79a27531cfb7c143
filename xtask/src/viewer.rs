//! Builds and starts the viewer, the only program that links OpenGL.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use base::launch::{Film, Launch};
use serde::Serialize;

use crate::Outcome;
use crate::cargo::{self, Target};
use crate::kit::Kit;
#[doc(hidden)]
pub use crate::released::has_display;
use crate::system::{self, Need};

pub fn target() -> Target {
    Target { package: "framework".into(), program: "noether-viewer".into() }
}

/// What stands in for the window where there is no display: a short clip, whose path is printed.
pub fn clip_instead(launch: &mut Launch) -> PathBuf {
    let stem = [Some(&launch.name), launch.opening.scene.as_ref()]
        .into_iter()
        .flatten()
        .cloned()
        .collect::<Vec<_>>()
        .join("-");
    let out = base::file::unused_name("captures".as_ref(), &stem, ".gif");
    eprintln!("There is no display, so a short clip is rendered instead.");
    launch.film = Some(Film { out: out.clone(), frames: None, ui: launch.frame.is_some() });
    launch.size.get_or_insert(if launch.frame.is_some() { [1280, 720] } else { [800, 450] });
    out
}

/// What the machine must have for the viewer to make `film` or, without one, to open a window.
pub fn needs(film: Option<&Film>) -> &'static [Need] {
    let is_mp4 = |film: &Film| film.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mp4"));
    match film {
        None => &[Need::Build, Need::Window],
        Some(film) if is_mp4(film) => &[Need::Build, Need::Headless, Need::Video],
        Some(_) => &[Need::Build, Need::Headless],
    }
}

pub struct Viewer(Child);

impl Viewer {
    pub fn start(kit: &Kit, launch: &Launch) -> Result<Self> {
        // The clip that stands in for a window is a short one.
        Self::start_at(kit, launch, Some(1))
    }

    /// A film of a playlist shows only this `bookmark`, counted from 1, or else all of them.
    pub fn start_at(kit: &Kit, launch: &Launch, bookmark: Option<usize>) -> Result<Self> {
        system::ensure(needs(launch.film.as_ref()))?;
        let mut command = Command::new(cargo::build(kit, &target())?.program);
        command.arg("--driven").args(bookmark.map(|number| format!("--bookmark={number}")));
        command.args(base::threads::chosen().map(|count| format!("--threads={count}")));
        if let Some(homework) = kit.homeworks()?.iter().find(|homework| launch.snapshots == Some(homework.snapshots()))
        {
            command.arg("--").arg(kit.xtask()).arg("hint").arg(homework.name());
        }
        let mut viewer = Self(command.stdin(Stdio::piped()).spawn().context("cannot start the viewer")?);
        viewer.send(launch);
        Ok(viewer)
    }

    /// A window that has closed is not an error: [`wait`](Self::wait) reports how it ended.
    pub fn send(&mut self, message: &impl Serialize) {
        if let (Some(input), Ok(line)) = (&mut self.0.stdin, serde_json::to_string(message)) {
            let _ = writeln!(input, "{line}");
        }
    }

    pub fn is_open(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }

    pub fn wait(mut self) -> Result<Outcome> {
        // Closing its input would tell the viewer to quit.
        let _input = self.0.stdin.take();
        let status = self.0.wait()?;
        Outcome::of(status)
            .with_context(|| format!("the viewer stopped unexpectedly ({status}); `cargo xtask doctor` may say why"))
    }
}
