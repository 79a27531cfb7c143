//! The command lines of programs that run without `cargo xtask`: a bundle, and another crate's own scenes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use authoring::rules::Swap;
use base::launch::{self, Film, Launch};
use clap::{Args, Parser};
use session::{OpenOptions, Recording};

#[derive(Args)]
struct Shared {
    /// Change a parameter
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// Replay a saved run
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Step through bookmarks with PageUp and PageDown
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    playlist: Option<PathBuf>,
    /// With --out, film only this bookmark of the playlist, counted from 1
    #[arg(long, value_name = "N", requires_all = ["playlist", "out"])]
    bookmark: Option<usize>,
    /// Full screen, large and light
    #[arg(long)]
    lecture: bool,
    #[arg(long, value_name = "WxH", value_parser = launch::size)]
    size: Option<[u32; 2]>,
    /// Write a picture (.png, .tga), a clip (.gif, .mp4) or a folder of pictures instead of opening a window
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The frames that --out writes. B is included, and a picture shows frame B
    #[arg(long, value_name = "A..B", value_parser = launch::frames, requires = "out")]
    frames: Option<(u64, u64)>,
    /// How many threads a large scene steps on. The numbers are the same for any [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = base::threads::parse)]
    threads: Option<usize>,
}

impl Shared {
    fn onto(self, launch: Launch) -> (Launch, Extras) {
        let launch = Launch {
            opening: OpenOptions { settings: self.settings, replay: self.replay, ..launch.opening },
            film: self.out.map(|out| Film { out, frames: self.frames, ui: false }),
            begin_playlist: self.playlist.is_some(),
            playlist: self.playlist.or(launch.playlist),
            lecture: self.lecture,
            size: self.size,
            ..launch
        };
        (launch, Extras { bookmark: self.bookmark, threads: self.threads, ..Extras::default() })
    }
}

/// What a [`Launch`] has no field for. `cargo xtask` gives it after `--driven`.
#[derive(Parser, Default)]
pub struct Extras {
    /// The one bookmark to film, counted from 1.
    #[arg(long)]
    pub bookmark: Option<usize>,
    /// How many threads each worker gets.
    #[arg(long)]
    pub threads: Option<usize>,
    /// A command that prints the next hint for the rule that is added to it.
    #[arg(last = true)]
    pub hint_command: Vec<OsString>,
}

pub fn driven() -> Extras {
    // `--driven` takes the place of the program's name.
    Extras::parse_from(std::env::args_os().skip(1))
}

/// Shows this program's scenes
#[derive(Parser)]
struct Own {
    files: Vec<PathBuf>,
    /// [default: the first]
    #[arg(long)]
    scene: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

/// Runs the course's solved demos. In the window, F1 lists the keys and PageDown begins the homework's playlist
#[derive(Parser)]
struct Bundled {
    /// [default: the first]
    homework: Option<String>,
    scene: Option<String>,
    files: Vec<PathBuf>,
    /// Run a known mistake, or `unwritten`, in place of one rule
    #[arg(long = "rule", value_name = "RULE=VERSION")]
    swaps: Vec<Swap>,
    #[command(flatten)]
    shared: Shared,
}

pub fn own() -> Result<(Launch, Extras)> {
    let Own { files, scene, shared } = Own::parse();
    let name = std::env::current_exe()?.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(shared.onto(Launch {
        name,
        opening: OpenOptions { scene, files, ..OpenOptions::default() },
        ..Launch::default()
    }))
}

/// The homework that was asked for, and all those in the bundle at `folder`.
pub fn bundled(folder: &Path) -> Result<((Launch, Extras), Vec<Launch>)> {
    let Bundled { homework, scene, files, swaps, shared } = Bundled::parse();
    let mut shelf: Vec<Launch> = serde_json::from_str(&base::text::read(&folder.join(launch::BUNDLE_INDEX))?)
        .context("this bundle is damaged; make it again with `cargo xtask bundle`")?;
    for Launch { solution, snapshots, playlist, autosave, .. } in &mut shelf {
        let paths = [
            solution.as_mut().map(|program| &mut program.path),
            snapshots.as_mut(),
            playlist.as_mut(),
            autosave.as_mut(),
        ];
        paths.into_iter().flatten().for_each(|path| *path = folder.join(&path));
    }
    let recorded = shared.replay.as_deref().map(Recording::load).transpose()?.map(|recording| recording.homework);
    let wanted = homework.or(recorded);
    let found = shelf.iter().find(|launch| wanted.as_ref().is_none_or(|id| id.eq_ignore_ascii_case(&launch.name)));
    let launch = found.cloned().with_context(|| {
        let ids: Vec<_> = shelf.iter().map(|launch| launch.name.as_str()).collect();
        format!(
            "there is no homework {}; choose one of {}",
            base::text::quoted(&wanted.unwrap_or_default()),
            ids.join(", ")
        )
    })?;
    Ok((
        shared.onto(Launch { opening: OpenOptions { scene, files, swaps, ..OpenOptions::default() }, ..launch }),
        shelf,
    ))
}
