//! Bookmarks, playlists and saved runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base::InputError;
use base::text::quoted;
use session::playlist::{self, Bookmark};
use session::{HistoryBudget, OpenOptions, RecordedForks, Recording, Session};

use super::documents::REPLACED;
use super::{App, Dialog, PathRequest, Purpose};

pub struct Playlist {
    pub path: PathBuf,
    pub bookmarks: Vec<Bookmark>,
    /// The bookmark that was last opened.
    pub index: Option<usize>,
}

/// The forks to make on the way to a frame, and what to do there.
pub(super) struct Arrival {
    forks: RecordedForks,
    frame: u64,
    playing: bool,
}

impl App {
    /// Tries every bookmark, so that a mistake shows before the lecture rather than during it.
    pub fn load_playlist(&mut self, path: &Path) -> Result<()> {
        let bookmarks = playlist::load(path)?;
        ensure!(!bookmarks.is_empty(), InputError::in_file(path, "has no bookmarks"));
        for bookmark in &bookmarks {
            let program = self.rules.program_of(!bookmark.mine);
            let tried = Session::open(program, &bookmark.opening, HistoryBudget::default()).and_then(|mut session| {
                let moment = session.moment()?;
                bookmark.forks.iter().try_for_each(|variation| session.fork(&moment, program, variation).map(drop))
            });
            tried.map_err(|fault| InputError::at_line(path, bookmark.line, fault.to_string()))?;
        }
        self.playlist = Some(Playlist { path: path.to_owned(), bookmarks, index: None });
        Ok(())
    }

    pub fn turn_page(&mut self, forward: bool) {
        let Some(Playlist { bookmarks, index, .. }) = &self.playlist else {
            return self.say("No playlist is open. Ctrl+b starts one.");
        };
        let next = index.map_or(Some(0), |index| index.checked_add_signed(if forward { 1 } else { -1 }));
        match next.filter(|next| *next < bookmarks.len()) {
            Some(next) => {
                let opened = self.leave(move |app| app.open_bookmark(next));
                self.report(opened);
            }
            None => self.say(if forward { "This is the last bookmark." } else { "This is the first bookmark." }),
        }
    }

    pub fn open_bookmark(&mut self, index: usize) -> Result<()> {
        let Some(bookmark) = self.playlist.as_ref().map(|playlist| playlist.bookmarks[index].clone()) else {
            return Ok(());
        };
        self.open_prepared(&bookmark.opening, !bookmark.mine)?;
        if let Some(playlist) = &mut self.playlist {
            playlist.index = Some(index);
        }
        (self.camera, self.caption) = (bookmark.camera(self.camera), bookmark.caption.clone());
        let frame = if bookmark.forks.is_empty() { bookmark.frame } else { bookmark.frame.max(bookmark.fork_frame) };
        let forks =
            RecordedForks { frame: bookmark.fork_frame, overlaid: bookmark.overlaid, variations: bookmark.forks };
        self.set_off(Arrival { forks, frame, playing: !bookmark.paused });
        Ok(())
    }

    pub(super) fn begin_replay(&mut self, recording: &Recording) {
        (self.camera, self.recorded_end) = (recording.camera, Some(recording.last_frame));
        (self.playback.playing, self.playback.end) = (true, self.recorded_end);
        if self.session.info().extension.is_none() {
            self.files = self.session.files().to_vec();
        }
        if let Some(forks) = recording.forks().cloned() {
            self.set_off(Arrival { forks, frame: 0, playing: true });
        }
    }

    fn set_off(&mut self, arrival: Arrival) {
        self.seek(if arrival.forks.variations.is_empty() { arrival.frame } else { arrival.forks.frame });
        self.arriving = Some(arrival);
    }

    /// Finishes opening a bookmark or a saved run, once the scene has reached the frame at which it forks.
    pub(super) fn arrive(&mut self) -> Result<()> {
        let Some(Arrival { forks, frame, playing }) = self.arriving.take_if(|_| self.playback.target.is_none()) else {
            return Ok(());
        };
        if !forks.variations.is_empty() {
            self.try_to_fork_here(forks.variations)?;
            self.seek(frame);
        }
        (self.forks.overlaid, self.playback.playing) = (forks.overlaid, playing);
        Ok(())
    }

    /// Does at once what a window does over its first frames.
    pub fn finish_arriving(&mut self) -> Result<()> {
        while self.playback.target.is_some() || self.arriving.is_some() {
            self.go_to(self.playback.target.unwrap_or(self.session.status().frame));
            self.arrive()?;
        }
        Ok(())
    }

    fn recorded_forks(&self) -> RecordedForks {
        let frame = self.forks.moment.as_ref().map_or(0, |moment| moment.frame);
        RecordedForks { frame, overlaid: self.forks.overlaid, variations: self.variations() }
    }

    /// The bookmark is of this very moment, however long its caption takes to type.
    pub fn ask_to_bookmark(&mut self) {
        let is_from_a_run = self.recorded_end.is_some() && self.files.is_empty() && !self.session.files().is_empty();
        if self.shows_a_case() {
            return self.say("A check's case cannot be bookmarked.");
        } else if self.session.has_unsaved_edits() || is_from_a_run {
            return self.say("A bookmark names files, so save your edits first (ctrl+s).");
        }
        let RecordedForks { frame: fork_frame, overlaid, variations: forks } = self.recorded_forks();
        let bookmark = Bookmark {
            opening: self.opening(),
            mine: !self.rules.is_solution,
            view: Some(Bookmark::view_of(&self.camera)),
            frame: self.session.status().frame,
            paused: !self.playback.playing,
            forks,
            fork_frame,
            overlaid,
            ..Bookmark::default()
        };
        let own = || format!("{}.{}", self.name, playlist::EXTENSION).into();
        let path = self.playlist.as_ref().map_or_else(own, |playlist| playlist.path.clone());
        let add = move |app: &mut Self, path: &Path, caption: &str| {
            app.add_bookmark(path, &Bookmark { caption: caption.into(), ..bookmark.clone() })
        };
        let mut request =
            PathRequest::new("Add a bookmark", Purpose::Save, &path, vec![playlist::EXTENSION.into()], add);
        request.caption = Some(String::new());
        self.dialog = Some(Dialog::Path(request));
    }

    fn add_bookmark(&mut self, path: &Path, bookmark: &Bookmark) -> Result<()> {
        playlist::append(path, bookmark)?;
        let bookmarks = playlist::load(path)?;
        self.playlist = Some(Playlist { path: path.to_owned(), index: Some(bookmarks.len() - 1), bookmarks });
        let caution = "\nIt leaves out your drags, and holds its parameters from the start. Ctrl+r saves a whole run.";
        self.say(format!("Added to {}{}", path.display(), if self.session.was_steered() { caution } else { "" }));
        Ok(())
    }

    pub fn ask_to_save_run(&mut self) {
        if self.shows_a_case() {
            return self.say("A check's case cannot be saved as a run.");
        }
        let path = self.capture_path(&format!(".{}", Recording::EXTENSION));
        let save = |app: &mut Self, path: &Path, _: &str| {
            let recording = app.session.recording(&app.name, app.rules.is_solution, app.camera)?;
            let earlier = std::fs::read(path).ok();
            recording.with_forks(app.recorded_forks()).save(path)?;
            let replaced = if earlier.is_some() && earlier != std::fs::read(path).ok() { REPLACED } else { "" };
            app.say(format!("Saved {}.{replaced}", path.display()));
            Ok(())
        };
        let request = PathRequest::new("Save this run", Purpose::Save, &path, vec![Recording::EXTENSION.into()], save);
        self.dialog = Some(Dialog::Path(request));
    }

    pub(super) fn open_run(&mut self, path: &Path) -> Result<()> {
        let Recording { homework, solution, .. } = Recording::load(path)?;
        let opened = self.open_prepared(&OpenOptions { replay: Some(path.to_owned()), ..Default::default() }, solution);
        if homework == self.name {
            opened
        } else {
            opened.with_context(|| format!("that run is of {}", quoted(&homework)))
        }
    }
}
