//! Screenshots, and recording the range as a clip or as numbered pictures.

use std::path::{Path, PathBuf};

use anyhow::Result;
use image::RgbImage;

use super::{App, Chrome};
use crate::film::{self, Sink, save_picture};

/// Within the folder that the user started from.
const FOLDER: &str = "captures";

/// What the Record button offers, each with the end of its file's name.
pub const RECORDINGS: [(&str, &str); 3] = [("GIF", ".gif"), ("MP4", ".mp4"), ("Numbered pictures", "")];

pub enum Capture {
    Screenshot,
    Recording(Box<Recorder>),
}

pub struct Recorder {
    path: PathBuf,
    last: u64,
    /// A clip's frames a second.
    rate: f64,
    /// This is opened at the first frame, which decides the size of them all.
    sink: Option<(Sink, [u32; 2])>,
}

impl App {
    pub fn screenshot(&mut self) {
        self.capture.get_or_insert(Capture::Screenshot);
    }

    /// Records the range or, if it has no end, what has been simulated. If nothing has, it records a few seconds.
    pub fn record(&mut self, suffix: &str) {
        let (timing, begin) = (self.session.status().timing, self.playback.begin);
        let simulated = Some(self.session.end()).filter(|&end| end > begin);
        let last = self.playback.end.and(self.last_played()).or(simulated);
        let last = last.unwrap_or_else(|| film::default_end(timing, begin));
        let recorder = Recorder { path: self.capture_path(suffix), last, rate: film::clip_rate(timing), sink: None };
        self.capture = Some(Capture::Recording(Box::new(recorder)));
        self.seek(begin.min(last));
    }

    /// Ends any recording, and keeps what it has so far.
    pub fn stop_recording(&mut self) {
        if let Some(Capture::Recording(recorder)) = self.capture.take()
            && let Some((sink, _)) = recorder.sink
        {
            let finished = sink.finish().map(|()| self.say(format!("Recorded {}", recorder.path.display())));
            self.report(finished);
        }
    }

    pub fn is_recording(&self) -> bool {
        matches!(self.capture, Some(Capture::Recording(_)))
    }

    /// Whether the caption and the plots are drawn for a film, rather than for someone with a mouse.
    pub fn is_filming(&self) -> bool {
        self.is_recording() || matches!(self.chrome, Chrome::Film | Chrome::Slide)
    }

    /// Whether the frame being drawn is to be saved.
    pub fn wants_frame(&self) -> bool {
        self.capture.is_some() && self.playback.target.is_none() && !self.forks.are_behind() && !self.is_held()
    }

    pub fn save_frame(&mut self, picture: RgbImage) -> Result<()> {
        match self.capture.take() {
            None => {}
            Some(Capture::Screenshot) => {
                let path = self.capture_path(".png");
                save_picture(&path, &picture)?;
                self.say(format!("Saved {}", path.display()));
            }
            Some(Capture::Recording(mut recorder)) => {
                let (status, Recorder { path, last, rate, sink }) = (self.session.status(), &mut *recorder);
                let (sink, size) = match sink {
                    Some(open) => open,
                    None => {
                        let size = picture.dimensions().into();
                        sink.insert((Sink::open(path, &self.session.info().id, *last, size, *rate)?, size))
                    }
                };
                sink.add(status.frame, fitted(picture, *size))?;
                let stride = if sink.is_clip() { (film::frame_rate(status.timing) / *rate).round() as u64 } else { 1 };
                let next = Some((status.frame + stride.max(1)).min(*last)).filter(|&next| next > status.frame);
                self.capture = Some(Capture::Recording(recorder));
                match next.filter(|_| self.session.fault().is_none()) {
                    Some(next) => self.seek(next),
                    None => self.stop_recording(),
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

/// A clip has one size, although the window may be resized while it is recorded.
fn fitted(picture: RgbImage, [width, height]: [u32; 2]) -> RgbImage {
    if picture.dimensions() == (width, height) {
        return picture;
    }
    let from = |at: u32, wanted: u32, own: u32| (at + own / 2).checked_sub(wanted / 2);
    RgbImage::from_fn(width, height, |x, y| {
        let place = from(x, width, picture.width()).zip(from(y, height, picture.height()));
        place.and_then(|(x, y)| picture.get_pixel_checked(x, y).copied()).unwrap_or([0; 3].into())
    })
}
