//! The program that holds rules and scenes, and answers a host's requests. It owns nothing that matters: a host can
//! kill it at any moment and carry on with another.

pub(crate) mod erased;
mod stage;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Context as _, Result};
use base::blame::{self, catch};
use base::process::{self, note};
use base::rules::Rule;

use crate::ghost::Ghost;
use crate::params::{ParamInfo, Params, Value};
use crate::protocol::{self, Answer, Catalog, Opaque, Reply, Request, SceneInfo, SceneRequest};
use crate::{About, Document, Fault, RuleTable, Scene, Variant, Wording, rules, sketch};
use erased::RunWithRules;
use stage::{Backstage, Stage};

/// Whether a host started this process.
pub fn is_worker() -> bool {
    std::env::var_os(note::VARIABLE).is_some()
}

/// A scene in a list of scenes that share a table of rules.
pub struct SceneEntry<R> {
    pub info: SceneInfo,
    wording: Wording,
    read_document: fn(&[PathBuf]) -> Result<Opaque>,
    load: LoadScene<R>,
}

type LoadScene<R> = fn(R, &[u8], &[Value]) -> Result<Box<dyn RunWithRules<R>>>;

/// The current scene.
type Loaded<R> = (Box<dyn RunWithRules<R>>, Backstage);

impl<R: RuleTable> SceneEntry<R> {
    pub fn of<S: Scene<Rules = R>>() -> Self {
        let info = describe(S::ABOUT, S::Params::describe(), S::Document::EXTENSION);
        let read_document = |files: &[PathBuf]| erased::encode(&S::Document::open(files)?);
        let wording = Wording::new(&info.params, S::Params::LABELS, S::READOUTS);
        Self { info, wording, read_document, load: erased::load::<S> }
    }

    /// Keeps the scene out of lists and menus.
    pub fn unlisted(mut self) -> Self {
        self.info.listed = false;
        self
    }

    /// Records the scene's default run under `rules`.
    pub fn record_ghost(&self, rules: R) -> Result<Ghost> {
        let defaults: Vec<_> = self.info.params.iter().map(|param| param.default.clone()).collect();
        let mut run = (self.load)(rules, &(self.read_document)(&[])?, &defaults)?;
        Ghost::record(&self.info.id, &mut *run)
    }
}

fn describe(about: About, params: Vec<ParamInfo>, extension: Option<&str>) -> SceneInfo {
    SceneInfo {
        id: about.id.into(),
        title: about.title.into(),
        summary: about.summary.into(),
        files: about.files.into(),
        help: about.help.iter().map(|&(gesture, effect)| (gesture.into(), effect.into())).collect(),
        starts_paused: about.starts_paused,
        listed: true,
        params,
        extension: extension.map(Into::into),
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
            wordings: self.scenes.iter().map(|scene| scene.wording.clone()).collect(),
        }
    }

    /// Answers requests until the host goes away.
    pub fn serve(self) -> ! {
        let (mut rules, mut loaded) = (self.rules, None);
        answer_requests(R::RULES, &mut |request| self.answer(request, &mut rules, &mut loaded))
    }

    fn answer(&self, request: Request, rules: &mut R, loaded: &mut Option<Loaded<R>>) -> Result<Reply> {
        let find = |id: &str| {
            self.scenes.iter().find(|scene| scene.info.id == id).with_context(|| format!("there is no scene `{id}`"))
        };
        sketch::switch(matches!(request, Request::Load { .. } | Request::Scene(_)));
        Ok(match request {
            Request::Echo(text) => {
                eprint!("{text}");
                Reply::Done
            }
            Request::Describe => Reply::Catalog(self.catalog()),
            Request::Swap(swaps) => {
                *rules = rules::swapped(self.rules, &self.variants, &swaps)?;
                Reply::Done
            }
            Request::Probe { check, input } => {
                let probe = self.probe.as_ref().context("this program has no checks")?;
                Reply::Probed(probe(rules, &check, &input)?)
            }
            Request::ReadDocument { scene, files } => Reply::Bytes((find(&scene)?.read_document)(&files)?),
            Request::RecordGhost { scene } => Reply::Ghost(find(&scene)?.record_ghost(*rules)?),
            Request::Load { scene, document, params } => {
                blame::forget_skipped();
                let run = (find(&scene)?.load)(*rules, &document, &params)?;
                let (run, backstage) = loaded.insert((run, Backstage::new(document)));
                Stage { run: &mut **run, backstage, rules: R::RULES }.report()
            }
            Request::Scene(request) => {
                let (run, backstage) = loaded.as_mut().context("no scene is loaded")?;
                let without_rules = matches!(request, SceneRequest::Draw { call_rules: false, .. });
                run.set_rules(if without_rules { R::default() } else { *rules });
                Stage { run: &mut **run, backstage, rules: R::RULES }.handle(request)?
            }
        })
    }
}

fn answer_requests(rules: &[Rule], answer: &mut dyn FnMut(Request) -> Result<Reply>) -> ! {
    let Some(note_path) = std::env::var_os(note::VARIABLE) else {
        eprintln!("error: this program is started by the kit; use `cargo xtask run` or `cargo xtask grade`");
        std::process::exit(2);
    };
    let (mut requests, mut replies) = process::take_channel().expect("a worker can take its standard streams");
    note::keep_at(note_path.as_ref()).expect("the host has made the note");
    keep_freed_memory();

    // Reading on another thread ends the process when the host dies, even if a rule never returns.
    let (sender, receiver) = mpsc::channel::<Request>();
    std::thread::spawn(move || {
        while let Ok(request) = protocol::receive(&mut requests, u64::MAX) {
            if sender.send(request).is_err() {
                break;
            }
        }
        std::process::exit(0);
    });

    for request in receiver {
        let reply: Answer = catch(rules, || answer(request)).and_then(|reply| reply.map_err(Fault::bad_input));
        let _ = std::io::Write::flush(&mut std::io::stdout());
        if protocol::send(&mut replies, &reply).is_err() {
            break;
        }
    }
    std::process::exit(0)
}

/// Steps make and free large vectors. glibc would give their pages back and fault them in again, for a third of a run.
///
/// It keeps up to twice the largest block of under 32 MiB that has been freed, so this frees one, which is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
}
