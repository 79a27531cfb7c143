//! What the viewer is showing and doing, apart from how it is drawn.

mod capture;
mod documents;
mod gestures;
mod ghost;
mod keys;
mod playback;
mod rules;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use check::launch::Launch;
use scene::draw::picture::{Layer, Picture, View};
use scene::session::{Memory, Opening, Session};
use scene::{Camera, Command, Fault};
use sim::nalgebra::Vector2;

use crate::gl::Rect;
pub use capture::Capture;
pub use documents::Dialog;
pub use ghost::GhostPlayer;
pub use keys::KEYS;
pub use playback::{Playback, SPEEDS};
pub use rules::Rules;

const TOAST_TIME: Duration = Duration::from_secs(5);

/// What is drawn around the scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chrome {
    Panels,
    /// The scene alone, still open to the mouse.
    Hidden,
    /// The scene alone, without handles or an editor's pane.
    Film,
}

pub struct App {
    /// The homework's id, or the program's name.
    pub name: String,
    pub session: Session,
    /// The files that the scene was opened with.
    pub files: Vec<PathBuf>,
    pub rules: Rules,
    pub playback: Playback,
    pub camera: Camera,
    pub ghost: GhostPlayer,
    pub picture: Picture,
    pub chrome: Chrome,
    pub lecture: bool,
    pub help_open: bool,
    pub dialog: Option<Dialog>,
    pub capture: Option<Capture>,
    /// Where a saved run ends.
    pub recorded_end: Option<u64>,
    /// Where the scene is drawn, and the physical pixels to a logical one there.
    pub region: (Rect, f64),
    pub mouse: gestures::Mouse,
    toast: Option<(String, Instant)>,
    autosave: Option<PathBuf>,
    /// The case that `run --check` opened, to which the scene picker can return.
    pub case: Option<Opening>,
}

impl App {
    pub fn open(launch: Launch) -> Result<Self> {
        let rules = Rules::new(&launch)?;
        let session = Session::open(rules.program(), &launch.opening, Memory::default())?;
        let mut app = Self {
            name: launch.name,
            files: launch.opening.files.clone(),
            playback: Playback::new(&session),
            camera: session.status().camera,
            ghost: GhostPlayer::new(launch.snapshots, !rules.is_solution),
            case: (!session.info().listed).then_some(launch.opening),
            session,
            rules,
            picture: Picture::default(),
            chrome: Chrome::Panels,
            lecture: false,
            help_open: false,
            dialog: None,
            capture: None,
            recorded_end: None,
            region: (Rect::default(), 1.0),
            mouse: gestures::Mouse::default(),
            toast: None,
            autosave: launch.autosave.filter(|_| launch.film.is_none()),
        };
        app.scene_opened();
        if let Some(frame) = launch.frame {
            app.playback.playing = false;
            app.go_to(frame);
        }
        Ok(app)
    }

    /// Changes to another scene, or other files. If that fails, the present one stays.
    pub fn open_scene(&mut self, opening: &Opening) -> Result<()> {
        self.settle();
        self.session = Session::open(self.rules.program(), opening, Memory::default())?;
        self.files.clone_from(&opening.files);
        (self.playback, self.camera) = (Playback::new(&self.session), self.session.status().camera);
        (self.capture, self.recorded_end) = (None, None);
        self.scene_opened();
        Ok(())
    }

    fn scene_opened(&mut self) {
        self.ghost.load(&self.session.info().id);
        self.restore_unsaved_edits();
        self.survey();
    }

    /// Why the scene or its picture is incomplete.
    pub fn fault(&self) -> Option<&Fault> {
        self.session.fault().or(self.picture.fault.as_ref())
    }

    /// Does one frame's work, `elapsed` after the last.
    pub fn tick(&mut self, elapsed: Duration) {
        self.send_drag();
        for command in self.session.take_commands() {
            match command {
                Command::Seek(frame) => self.seek(frame),
                Command::Play => self.playback.playing = true,
                Command::Pause => self.playback.playing = false,
                Command::Reset => self.reset(),
                Command::Set(name, value) => self.set(&name, value),
                Command::ResetCamera => self.camera = self.session.status().camera,
            }
        }
        if !self.mouse.is_down() {
            self.settle();
        }
        self.play(elapsed);
        self.toast.take_if(|(_, since)| since.elapsed() > TOAST_TIME);
    }

    /// Whether the next frame will differ from this one even if the user does nothing.
    pub fn is_moving(&self) -> bool {
        self.playback.playing || self.playback.target.is_some() || self.capture.is_some()
    }

    /// Asks the scene for a new picture.
    pub fn redraw(&mut self, region: Rect, scale: f64) {
        self.region = (region, scale);
        let size = Vector2::from(region.size()).cast() / scale;
        let interactive = self.chrome != Chrome::Film;
        let view = View {
            camera: self.camera,
            size,
            interactive,
            cursor: self.cursor(),
            ghost: self.ghost.pose(&self.session),
        };
        self.picture = self.session.draw(&view);
    }

    /// Each layer of the picture, with where it goes.
    pub fn layers(&self) -> Vec<(Rect, &Layer)> {
        let (region, scale) = self.region;
        let row = |logical: f64| ((logical * scale).round() as u32).min(region.height);
        let place = |layer: &Layer| Rect {
            y: region.y + row(layer.top),
            height: row(layer.top + layer.size.y).saturating_sub(row(layer.top)),
            ..region
        };
        self.picture.layers.iter().map(|layer| (place(layer), layer)).collect()
    }

    /// Shows a message for a few seconds.
    pub fn say(&mut self, message: impl Into<String>) {
        self.toast = Some((message.into(), Instant::now()));
    }

    /// Shows an error, if there is one.
    pub fn report<E: std::fmt::Display>(&mut self, result: Result<(), E>) {
        if let Err(error) = result {
            eprintln!("error: {error:#}");
            self.say(format!("{error:#}"));
        }
    }

    /// The message being shown, and when it ends.
    pub fn toast(&self) -> Option<(&str, Instant)> {
        self.toast.as_ref().map(|(message, since)| (message.as_str(), *since + TOAST_TIME))
    }
}
