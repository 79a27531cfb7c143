//! The program that holds rules and scenes, and answers a host's requests. It owns nothing that matters: a host can
//! kill it at any moment and carry on with another.

mod stage;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Context as _, Result};

use crate::fault::{self, catch};
use crate::ghost::Ghost;
use crate::params::{Params, Value};
use crate::process::{self, note};
use crate::protocol::{self, Answer, Catalog, Opaque, Reply, Request, SceneInfo};
use crate::{Document, Fault, RuleTable, Scene, Variant, rules};
use stage::Stage;

/// The environment variable that tells a program to act as a worker, and where to keep its note.
pub const NOTE_VARIABLE: &str = "NOETHER_WORKER_NOTE";

/// Whether a host started this process.
pub fn is_worker() -> bool {
    std::env::var_os(NOTE_VARIABLE).is_some()
}

/// A scene in a list of scenes that share a table of rules.
pub struct SceneEntry<R> {
    pub info: SceneInfo,
    read_document: fn(&[PathBuf]) -> Result<Opaque>,
    load: LoadScene<R>,
    record_ghost: fn(R) -> Result<Ghost>,
}

type LoadScene<R> = fn(R, Opaque, &[Value]) -> Result<Box<dyn Stage<R>>>;

impl<R: RuleTable> SceneEntry<R> {
    pub fn of<S: Scene<Rules = R>>() -> Self {
        let about = S::ABOUT;
        let info = SceneInfo {
            id: about.id.into(),
            title: about.title.into(),
            summary: about.summary.into(),
            files: about.files.into(),
            help: about.help.iter().map(|&(gesture, effect)| (gesture.into(), effect.into())).collect(),
            starts_paused: about.starts_paused,
            listed: true,
            params: S::Params::describe(),
            extension: S::Document::EXTENSION.map(Into::into),
        };
        let read_document = |files: &[PathBuf]| stage::encode(&S::Document::open(files)?);
        Self { info, read_document, load: stage::load::<S>, record_ghost: Ghost::record::<S> }
    }

    /// Keeps the scene out of lists and menus.
    pub fn unlisted(mut self) -> Self {
        self.info.listed = false;
        self
    }

    /// Records the scene's default run under `rules`.
    pub fn record_ghost(&self, rules: R) -> Result<Ghost> {
        (self.record_ghost)(rules)
    }
}

/// Runs the probe of a check on a JSON input, and returns its outputs as JSON.
pub type Probe<R> = Box<dyn Fn(&R, &str, &str) -> Result<String>>;

pub struct Worker<R> {
    pub rules: R,
    pub variants: Vec<Variant<R>>,
    pub scenes: Vec<SceneEntry<R>>,
    pub probe: Option<Probe<R>>,
}

impl<R: RuleTable> Worker<R> {
    pub fn catalog(&self) -> Catalog {
        Catalog {
            scenes: self.scenes.iter().map(|scene| scene.info.clone()).collect(),
            rules: R::RULES.iter().map(Into::into).collect(),
            variants: self.variants.iter().map(|variant| variant.info.clone()).collect(),
        }
    }

    /// Answers requests until the host goes away.
    pub fn serve(self) -> ! {
        let Some(note_path) = std::env::var_os(NOTE_VARIABLE) else {
            eprintln!("error: this program is started by the kit; use `cargo xtask run` or `cargo xtask grade`");
            std::process::exit(2);
        };
        let (mut requests, mut replies) = process::take_channel().expect("a worker can take its standard streams");
        note::keep_at(note_path.as_ref()).expect("the host has made the note");

        // Steps make and free large vectors. Once glibc has freed a block this big, it stops handing such memory back
        // to the system every time, which can take a third of a run.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));

        // Reading on another thread ends the process when the host dies, even if a rule never returns.
        let (sender, receiver) = mpsc::channel::<Request>();
        std::thread::spawn(move || {
            while protocol::receive(&mut requests, u64::MAX).is_ok_and(|request| sender.send(request).is_ok()) {}
            std::process::exit(0);
        });

        let (mut rules, mut stage) = (self.rules, None);
        for request in receiver {
            let answer = catch(R::RULES, || self.answer(request, &mut rules, &mut stage)).and_then(|answer| answer);
            let _ = std::io::Write::flush(&mut std::io::stdout());
            if protocol::send(&mut replies, &answer).is_err() {
                break;
            }
        }
        std::process::exit(0)
    }

    fn answer(&self, request: Request, rules: &mut R, stage: &mut Option<Box<dyn Stage<R>>>) -> Answer {
        let find = |id: &str| {
            self.scenes.iter().find(|scene| scene.info.id == id).with_context(|| format!("there is no scene `{id}`"))
        };
        let reply = match request {
            Request::Describe => Ok(Reply::Catalog(self.catalog())),
            Request::Swap(swaps) => rules::swapped(self.rules, &self.variants, &swaps).map(|swapped| {
                *rules = swapped;
                Reply::Done
            }),
            Request::Probe { check, input } => self
                .probe
                .as_ref()
                .context("this program has no checks")
                .and_then(|probe| probe(rules, &check, &input))
                .map(Reply::Probed),
            Request::ReadDocument { scene, files } => {
                find(&scene).and_then(|scene| (scene.read_document)(&files)).map(Reply::Bytes)
            }
            Request::Load { scene, document, params } => {
                fault::forget_skipped();
                find(&scene)
                    .and_then(|scene| (scene.load)(*rules, document, &params))
                    .map(|loaded| stage.insert(loaded).report())
            }
            Request::Scene(request) => {
                stage.as_mut().context("no scene is loaded").and_then(|stage| stage.handle(request, *rules))
            }
        };
        reply.map_err(Fault::bad_input)
    }
}
