//! The ways in: from `cargo xtask`, and from another crate's `main`.

use std::io::BufRead;
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::{Context, Result, bail};
use check::launch::{Film, Launch, Update};
use scene::worker::{self, Worker};
use scene::{Fault, FaultKind, Scene, SceneEntry};

use crate::app::App;
use crate::mesh_view::MeshView;
use crate::{film, gl, window};

/// Shows one scene. See [`show_all`].
pub fn show<S: Scene<Rules = ()>>() -> ExitCode {
    show_all(vec![SceneEntry::of::<S>()])
}

/// The whole `main` of a program that shows its own scenes. It starts a copy of itself as the worker.
///
/// The program takes `[FILE…] [--scene ID] [--set NAME=VALUE]… [--out PATH]`. With `--out` it writes a picture, a clip
/// or a folder of pictures instead of opening a window.
pub fn show_all(scenes: Vec<SceneEntry<()>>) -> ExitCode {
    serve_if_worker(scenes);
    finish(launch_from_arguments().and_then(|launch| present(launch, None)))
}

/// The `main` of the kit's own viewer.
#[doc(hidden)]
pub fn kit_main() -> ExitCode {
    serve_if_worker(vec![SceneEntry::of::<MeshView>()]);
    finish(match std::env::args().nth(1).as_deref() {
        Some("--driven") => driven(),
        Some("--describe-gl") => gl::Headless::new().map(|context| println!("{}", gl::describe(&context.gl))),
        _ => launch_from_arguments().and_then(|launch| present(launch, None)),
    })
}

fn serve_if_worker(scenes: Vec<SceneEntry<()>>) {
    if worker::is_worker() {
        Worker { rules: (), variants: Vec::new(), scenes, probe: None }.serve()
    }
}

/// Takes a launch, and then updates, from standard input.
fn driven() -> Result<()> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    let launch = serde_json::from_str(&line).context("`--driven` is for `cargo xtask`")?;
    let (sender, updates) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = std::io::stdin().lock().lines().map_while(Result::ok);
        let _ = lines
            .filter_map(|line| serde_json::from_str::<Update>(&line).ok())
            .try_for_each(|update| sender.send(update));
    });
    present(launch, Some(updates))
}

fn launch_from_arguments() -> Result<Launch> {
    let name = std::env::current_exe()?.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut launch = Launch { name, ..Launch::default() };
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        let flag = argument.to_string_lossy();
        let mut value = || arguments.next().with_context(|| format!("`{flag}` needs a value"));
        match flag.as_ref() {
            "--scene" => launch.opening.scene = Some(value()?.to_string_lossy().into()),
            "--set" => launch.opening.settings.push(value()?.to_string_lossy().into()),
            "--out" => launch.film = Some(Film { out: value()?.into(), frames: None, ui: false }),
            _ if flag.starts_with('-') => {
                bail!("usage: {} [FILE…] [--scene ID] [--set NAME=VALUE]… [--out PATH]", launch.name)
            }
            _ => launch.opening.files.push(argument.into()),
        }
    }
    Ok(launch)
}

fn present(launch: Launch, updates: Option<mpsc::Receiver<Update>>) -> Result<()> {
    let (size, film) = (launch.size.unwrap_or([1280, 720]), launch.film.clone());
    let app = App::open(launch)?;
    match film {
        Some(film) => film::shoot(app, &film, size),
        None => window::run(app, size, updates),
    }
}

/// A rule that failed gives status 1, and anything else that went wrong gives 2.
fn finish(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(if error.downcast_ref::<Fault>().is_some_and(|fault| fault.kind != FaultKind::BadInput) {
        1
    } else {
        2
    })
}
