//! Bookmarks, playlists and saved runs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base::InputError;
use session::playlist::{self, Bookmark};
use session::{HistoryBudget, OpenOptions, Recording, Session};

use super::{App, Dialog};

pub struct Playlist {
    pub path: PathBuf,
    pub bookmarks: Vec<Bookmark>,
    /// The bookmark that was last opened.
    pub index: Option<usize>,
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
                let opened = self.open_bookmark(next);
                self.report(opened);
            }
            None => self.say(if forward { "This is the last bookmark." } else { "This is the first bookmark." }),
        }
    }

    pub fn open_bookmark(&mut self, index: usize) -> Result<()> {
        let Some(bookmark) = self.playlist.as_ref().map(|playlist| playlist.bookmarks[index].clone()) else {
            return Ok(());
        };
        self.rules.choose(!bookmark.mine);
        self.open_scene(&bookmark.opening)?;
        if let Some(playlist) = &mut self.playlist {
            playlist.index = Some(index);
        }
        (self.camera, self.caption) = (bookmark.camera(self.camera), bookmark.caption.clone());
        self.seek(if bookmark.forks.is_empty() { bookmark.frame } else { bookmark.fork_frame });
        self.arriving = Some(bookmark);
        Ok(())
    }

    /// Finishes opening a bookmark once the scene has reached the frame at which it forks.
    pub(super) fn arrive(&mut self) {
        let Some(bookmark) = self.arriving.take_if(|_| self.playback.target.is_none()) else { return };
        if !bookmark.forks.is_empty() {
            self.fork_here(bookmark.forks);
            self.seek(bookmark.frame.max(bookmark.fork_frame));
        }
        (self.forks.overlaid, self.playback.playing) = (bookmark.overlaid, !bookmark.paused);
    }

    /// Does at once what a window does over its first frames.
    pub fn finish_arriving(&mut self) {
        if let Some(frame) = self.playback.target {
            self.go_to(frame);
        }
        self.arrive();
    }

    pub fn ask_to_bookmark(&mut self) {
        let own = || format!("{}.{}", self.name, playlist::EXTENSION).into();
        let path = self.playlist.as_ref().map_or_else(own, |playlist| playlist.path.clone());
        self.dialog =
            Some(Dialog { caption: Some(String::new()), ..Dialog::new("Add a bookmark", &path, Self::add_bookmark) });
    }

    fn add_bookmark(&mut self, path: &Path, caption: &str) -> Result<()> {
        ensure!(!self.session.has_unsaved_edits(), "A bookmark names files, so save your edits first (ctrl+s).");
        let bookmark = Bookmark {
            caption: caption.into(),
            line: 0,
            opening: self.opening(),
            mine: !self.rules.is_solution,
            view: Some(Bookmark::view_of(&self.camera)),
            frame: self.session.status().frame,
            paused: !self.playback.playing,
            forks: self.variations(),
            fork_frame: self.forks.moment.as_ref().map_or(0, |moment| moment.frame),
            overlaid: self.forks.overlaid,
        };
        playlist::append(path, &bookmark)?;
        let bookmarks = playlist::load(path)?;
        self.playlist = Some(Playlist { path: path.to_owned(), index: Some(bookmarks.len() - 1), bookmarks });
        self.say(format!("Added to {}", path.display()));
        Ok(())
    }

    pub fn ask_to_save_run(&mut self) {
        let path = self.capture_path(&format!(".{}", Recording::EXTENSION));
        self.dialog = Some(Dialog::new("Save this run", &path, |app, path, _| {
            app.session.recording(&app.name, app.rules.is_solution, app.camera)?.save(path)?;
            app.say(format!("Saved {}", path.display()));
            Ok(())
        }));
    }

    pub(super) fn open_run(&mut self, path: &Path) -> Result<()> {
        self.rules.choose(Recording::load(path)?.solution);
        self.open_scene(&OpenOptions { replay: Some(path.to_owned()), ..OpenOptions::default() })
    }
}
