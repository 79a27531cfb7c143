//! The ways in: from `cargo xtask`, and from another crate's `main`.

use std::io::BufRead;
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::{Context, Result};
use authoring::worker::{self, Worker};
use authoring::{Fault, FaultKind, Scene, SceneEntry};
use base::launch::{BUNDLE_INDEX, Launch, Update};

use crate::app::App;
use crate::arguments::Extras;
use crate::mesh_view::MeshView;
use crate::{arguments, film, gl, window};

/// Shows one scene. See [`show_all`].
pub fn show<S: Scene<Rules = ()>>() -> ExitCode {
    show_all(vec![SceneEntry::of::<S>()])
}

/// The whole `main` of a program that shows its own scenes. It starts a copy of itself as the worker.
///
/// The program takes files, `--scene`, `--set`, `--out` and more, which its `--help` describes.
pub fn show_all(scenes: Vec<SceneEntry<()>>) -> ExitCode {
    serve_if_worker(scenes);
    finish(arguments::own().and_then(|launch| present(launch, Vec::new(), None)))
}

/// The `main` of the kit's own viewer, which a bundle also runs.
#[doc(hidden)]
pub fn kit_main() -> ExitCode {
    serve_if_worker(vec![SceneEntry::of::<MeshView>()]);
    finish(match std::env::args().nth(1).as_deref() {
        Some("--driven") => driven(),
        Some("--describe-gl") => gl::Headless::new().map(|context| println!("{}", gl::describe(&context.gl))),
        _ => bundle(),
    })
}

fn bundle() -> Result<()> {
    let program = std::env::current_exe()?;
    let folder = program.parent().filter(|folder| folder.join(BUNDLE_INDEX).exists());
    let (launch, shelf) =
        arguments::bundled(folder.context("this program needs the `demos` folder of its bundle beside it")?)?;
    present(launch, shelf, None)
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
    present((launch, arguments::driven()), Vec::new(), Some(updates))
}

fn present(
    (launch, extras): (Launch, Extras),
    shelf: Vec<Launch>,
    updates: Option<mpsc::Receiver<Update>>,
) -> Result<()> {
    base::threads::choose(extras.threads);
    let (size, film) = (launch.size.unwrap_or([1280, 720]), launch.film.clone());
    let mut app = App::open(launch)?;
    (app.shelf, app.hints.command) = (shelf, extras.hint_command);
    match film {
        Some(film) => film::shoot(app, &film, size, extras.bookmark),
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
