//! Screenshots, and recording the range as numbered pictures.

use std::path::{Path, PathBuf};

use anyhow::Result;
use image::RgbImage;

use super::App;
use crate::film::save_picture;

/// Within the folder that the user started from.
const FOLDER: &str = "captures";

pub enum Capture {
    Screenshot,
    Recording { folder: PathBuf, last: u64 },
}

impl App {
    pub fn screenshot(&mut self) {
        self.capture.get_or_insert(Capture::Screenshot);
    }

    /// Records the range or, if it has no end, what has been simulated. A second call stops.
    pub fn toggle_recording(&mut self) {
        if self.capture.take().is_none() {
            let last = self.playback.end.and(self.last_played()).unwrap_or(self.session.end());
            self.capture = Some(Capture::Recording { folder: self.capture_path(""), last });
            self.seek(self.playback.begin.min(last));
        }
    }

    /// Whether the frame being drawn is to be saved.
    pub fn wants_frame(&self) -> bool {
        self.capture.is_some() && self.playback.target.is_none() && !self.forks.are_behind()
    }

    pub fn save_frame(&mut self, picture: &RgbImage) -> Result<()> {
        match self.capture.take() {
            None => {}
            Some(Capture::Screenshot) => {
                let path = self.capture_path(".png");
                save_picture(&path, picture)?;
                self.say(format!("Saved {}", path.display()));
            }
            Some(Capture::Recording { folder, last }) => {
                let (frame, digits) = (self.session.status().frame, last.to_string().len().max(4));
                save_picture(&folder.join(format!("{}{frame:0digits$}.png", self.session.info().id)), picture)?;
                if frame < last && self.session.fault().is_none() {
                    self.seek(frame + 1);
                    self.capture = Some(Capture::Recording { folder, last });
                } else {
                    self.say(format!("Recorded into {}", folder.display()));
                }
            }
        }
        Ok(())
    }

    /// A new name in the captures folder.
    pub fn capture_path(&self, suffix: &str) -> PathBuf {
        base::file::unused_name(Path::new(FOLDER), &format!("{}-{}", self.name, self.session.info().id), suffix)
    }
}
