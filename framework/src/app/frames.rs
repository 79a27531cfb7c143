//! The work between two frames of the window, and after its last.

use std::time::Duration;

use authoring::Command;
use session::Session;

use super::{App, TOAST_TIME, playback};

impl App {
    /// Does one frame's work, `elapsed` after the last.
    pub fn tick(&mut self, elapsed: Duration) {
        self.open_dropped();
        self.receive_hint();
        self.forks.receive_rules();
        self.send_drag();
        if self.session.files_have_changed() {
            self.session.input(authoring::Input::FilesChanged);
        }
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
        self.renew_forks();
        if !self.is_held() || self.playback.target.is_some() {
            self.play(elapsed);
        }
        let arrived = self.arrive();
        self.report(arrived);
        self.let_forks_follow(playback::BUDGET);
        self.toast.take_if(|(_, since)| since.elapsed() > TOAST_TIME);
    }

    /// Whether the next frame will differ from this one even if the user does nothing.
    pub fn is_moving(&self) -> bool {
        let is_catching_up = self.playback.target.is_some() || self.forks.are_behind();
        is_catching_up || (self.playback.playing || self.capture.is_some()) && !self.is_held()
    }

    /// Whether play waits for now, and will then carry on. A seek still finishes.
    pub(super) fn is_held(&self) -> bool {
        self.dialog.is_some() || self.blank
    }

    /// Whether another thread has something to bring.
    pub fn is_expecting(&self) -> bool {
        self.hints.is_awaited() || self.forks.is_searching()
    }

    /// The last things to do before the window closes, whether or not the user could be asked.
    pub fn close(&mut self) {
        self.release(None);
        self.stop_recording();
        self.settle();
        if !self.has_quit {
            let parked = self.workbench.parked_session().map_or(Ok(()), Session::secure_edits);
            if let Err(fault) = self.session.secure_edits().and(parked) {
                eprintln!("warning: the window closed with edits that were not saved: {fault}");
            }
        }
    }
}
