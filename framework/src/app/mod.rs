//! What the viewer is showing and doing, apart from how it is drawn.

mod capture;
mod colors;
mod dialog;
mod documents;
mod forks;
mod frames;
mod gestures;
mod ghost;
mod keys;
mod lecture;
mod playback;
mod rules;
mod sources;
mod view;
mod workbench;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use authoring::draw::picture::Picture;
use authoring::{Camera, Fault};
use base::launch::Launch;
use session::{HistoryBudget, OpenOptions, Recording, Session};

use crate::gl::Rect;
use capture::Capture;
pub use capture::RECORDINGS;
pub use dialog::{Continuation, Dialog, PathRequest, Purpose};
pub use forks::Forks;
pub use ghost::GhostPlayer;
pub use keys::KEYS;
pub use playback::{Playback, SPEEDS};
pub use rules::Rules;
pub use workbench::{Topic, has_failed};

const TOAST_TIME: Duration = Duration::from_secs(5);

/// What is drawn around the scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chrome {
    Panels,
    /// Only the panel of readouts and plots.
    Plots,
    /// The scene alone, still open to the mouse.
    Hidden,
    /// The scene alone, without handles or an editor's pane.
    Film,
    /// A film with its plots beside it.
    Slide,
}

/// Which version of a document a scene opens with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    /// The file with any edits that were never saved.
    Latest,
    /// The file as it is, for a demonstration.
    Prepared,
}

pub struct App {
    /// The homework's id, or the program's name.
    pub name: String,
    pub course: String,
    pub session: Session,
    pub forks: Forks,
    /// The files that the scene was opened with.
    pub files: Vec<PathBuf>,
    /// What the first of them held when this window last read or wrote it, if the scene can save it.
    known_contents: Option<Vec<u8>>,
    pub rules: Rules,
    pub playback: Playback,
    pub camera: Camera,
    pub ghost: GhostPlayer,
    pub picture: Picture,
    pub chrome: Chrome,
    pub lecture: bool,
    pub playlist: Option<lecture::Playlist>,
    /// Shown above the scene, unless it is empty.
    pub caption: String,
    /// What is left to do of opening a bookmark or a saved run.
    arriving: Option<lecture::Arrival>,
    /// The homeworks of a bundle.
    pub shelf: Vec<Launch>,
    pub help_open: bool,
    pub dialog: Option<Dialog>,
    /// Whether the screen is black, so that the room looks at the lecturer.
    pub blank: bool,
    pub has_quit: bool,
    /// Files that have been dropped on the window since the last frame.
    pub dropped: Vec<PathBuf>,
    pub workbench: workbench::Workbench,
    pub hints: sources::Hints,
    pub capture: Option<Capture>,
    /// Where a saved run ends.
    pub recorded_end: Option<u64>,
    /// Where the scene is drawn, and the physical pixels to a logical one there.
    pub region: (Rect, f64),
    pub mouse: gestures::Mouse,
    toast: Option<(String, Instant)>,
    autosave: Option<PathBuf>,
    snapshots: Option<PathBuf>,
    /// The case that `run --check` opened, to which the scene picker can return.
    pub case: Option<OpenOptions>,
}

impl App {
    pub fn open(launch: Launch) -> Result<Self> {
        session::limit_printing();
        let rules = Rules::new(&launch)?;
        let session = Session::open(rules.program(), &launch.opening, HistoryBudget::default())?;
        let mut app = Self {
            name: launch.name,
            course: launch.course.unwrap_or("Noether".into()),
            forks: Forks::default(),
            files: launch.opening.files.clone(),
            known_contents: None,
            playback: Playback::new(&session),
            camera: session.status().camera,
            ghost: GhostPlayer::new(launch.snapshots.clone(), !rules.is_solution),
            case: (!session.info().listed).then(|| launch.opening.clone()),
            session,
            rules,
            picture: Picture::default(),
            chrome: Chrome::Panels,
            lecture: launch.lecture,
            playlist: None,
            caption: String::new(),
            arriving: None,
            shelf: Vec::new(),
            help_open: false,
            dialog: None,
            blank: false,
            has_quit: false,
            dropped: Vec::new(),
            workbench: workbench::Workbench::default(),
            hints: sources::Hints::default(),
            snapshots: launch.snapshots,
            capture: None,
            recorded_end: None,
            region: (Rect::default(), 1.0),
            mouse: gestures::Mouse::default(),
            toast: None,
            autosave: launch.autosave.filter(|_| launch.film.is_none()),
        };
        app.scene_opened(&launch.opening, if launch.begin_playlist { Edition::Prepared } else { Edition::Latest })?;
        if let Some(frame) = launch.frame {
            app.playback.playing = false;
            app.go_to(frame);
        }
        if let Some(path) = &launch.playlist {
            app.load_playlist(path)?;
            if launch.begin_playlist {
                app.open_bookmark(0)?;
                app.chrome = if app.lecture { Chrome::Plots } else { Chrome::Panels };
            }
        }
        Ok(app)
    }

    /// Changes to another homework of a bundle.
    pub fn open_homework(&mut self, index: usize) -> Result<()> {
        self.stop_recording();
        self.settle();
        let opened = Self::open(Launch { lecture: self.lecture, ..self.shelf[index].clone() })?;
        *self = Self { shelf: std::mem::take(&mut self.shelf), ..opened };
        Ok(())
    }

    /// Changes to another scene, or other files. If that fails, the present one stays.
    pub fn open_scene(&mut self, opening: &OpenOptions, edition: Edition) -> Result<()> {
        self.settle();
        self.session = Session::open(self.rules.program(), opening, HistoryBudget::default())?;
        self.stop_recording();
        self.files.clone_from(&opening.files);
        (self.playback, self.camera) = (Playback::new(&self.session), self.session.status().camera);
        (self.recorded_end, self.arriving) = (None, None);
        (self.forks, self.caption) = Default::default();
        self.scene_opened(opening, edition)
    }

    fn scene_opened(&mut self, opening: &OpenOptions, edition: Edition) -> Result<()> {
        // Saving and autosaving go by the first file, so the kind that the scene names first must lead.
        let kinds = self.session.info().files.clone();
        self.files.sort_by_key(|file| {
            let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            kinds.find(&format!(".{extension}")).unwrap_or(usize::MAX)
        });
        self.ghost.load(&self.session.info().id);
        self.workbench.scene_changed();
        self.note_contents();
        self.workbench.chosen = Topic::of_case(opening);
        let recording = opening.replay.as_deref().map(Recording::load).transpose()?;
        self.begin_autosaving(if recording.is_some() { Edition::Prepared } else { edition });
        self.survey();
        if let Some(recording) = recording {
            self.begin_replay(&recording);
        }
        Ok(())
    }

    /// Why the scene or its picture is incomplete.
    pub fn fault(&self) -> Option<&Fault> {
        self.session.fault().or(self.picture.fault.as_ref())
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
