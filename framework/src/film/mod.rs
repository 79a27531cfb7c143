//! Rendering with no window.

mod encode;
mod lecture;

use anyhow::Result;
use authoring::{Fault, FaultKind, Timing};
use base::launch::Film;
use image::RgbImage;

use crate::app::{App, Chrome};
use crate::gl::{Headless, Rect};
use crate::screen::Screen;
use crate::ui::PROJECTOR;
pub use encode::{Sink, save_picture};

/// How long a clip of a simulation runs unless told otherwise, in real seconds.
const DEFAULT_SECONDS: f64 = 5.0;
/// A clip skips frames to stay under this rate, and so plays at the scene's own speed.
const FASTEST_CLIP: f64 = 40.0;
/// Panels and boxes are sized from the frame before, so a picture may need drawing several times.
const MAX_DRAWINGS: usize = 5;
/// The logical size that panels need, at a desk and in a lecture.
const LEAST_ROOM: [[f64; 2]; 2] = [[640.0, 360.0], [900.0, 506.0]];
/// Below this a font has no pixels left.
const LEAST_SCALE: f64 = 0.25;

/// The scene's frames in a real second.
pub fn frame_rate(timing: Timing) -> f64 {
    timing.pace / timing.dt
}

/// A clip's frames a second. Each is a whole number of the scene's.
pub fn clip_rate(timing: Timing) -> f64 {
    frame_rate(timing) / (frame_rate(timing) / FASTEST_CLIP).ceil().max(1.0)
}

/// Where a film that begins at `first` ends, unless it is told.
pub fn default_end(timing: Timing, first: u64) -> u64 {
    match timing.last_frame {
        Some(last) if timing.is_animation => last,
        last => (first + (DEFAULT_SECONDS * frame_rate(timing)).round() as u64).min(last.unwrap_or(u64::MAX)),
    }
}

struct Studio {
    screen: Screen,
    size: [u32; 2],
    /// This stands after `screen`, whose OpenGL objects must be dropped first.
    _context: Headless,
}

impl Studio {
    /// A film cannot be scrolled, so its panels shrink to fit it. A slide also grows, as it does in a lecture.
    fn scale(&self, app: &App) -> f64 {
        let share_of =
            |[width, height]: [f64; 2]| (f64::from(self.size[0]) / width).min(f64::from(self.size[1]) / height);
        let shrunk = share_of(LEAST_ROOM[usize::from(app.lecture)]).clamp(LEAST_SCALE, 1.0);
        match app.chrome {
            Chrome::Film => 1.0,
            Chrome::Slide if shrunk == 1.0 => share_of(PROJECTOR).max(1.0),
            _ => shrunk,
        }
    }

    fn picture(&mut self, app: &mut App, frame: u64) -> Result<RgbImage> {
        app.playback.playing = false;
        app.go_to(frame);
        app.ghost.visible = app.fault().is_some();
        for _ in 0..MAX_DRAWINGS {
            self.screen.draw(app, self.size, self.scale(app), false)?;
            if self.screen.overlays.is_settled {
                break;
            }
        }
        self.screen.read(Rect::of_size(self.size))
    }
}

/// Films the scene or, if one has been begun, the playlist or its `bookmark`. If a rule fails, what there is to see is
/// still written, and the fault is returned.
pub fn shoot(mut app: App, film: &Film, size: [u32; 2], bookmark: Option<usize>) -> Result<()> {
    let film = &Film { out: crate::paths::expanded(&film.out)?, ..film.clone() };
    let context = Headless::new()?;
    let mut studio = Studio { screen: Screen::new(&context.gl)?, size, _context: context };
    let fault = if app.playlist.as_ref().is_some_and(|playlist| playlist.index.is_some()) {
        lecture::shoot(&mut app, &mut studio, film, bookmark)?
    } else {
        shoot_scene(&mut app, &mut studio, film)?
    };
    app.session.skipped().for_each(|rule| eprintln!("note: {rule}, so the scene ran without it"));
    println!("Wrote {}", film.out.display());
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}

fn shoot_scene(app: &mut App, studio: &mut Studio, film: &Film) -> Result<Option<Fault>> {
    let timing = app.session.status().timing;
    let (first, last) = film.frames.unwrap_or((0, app.recorded_end.unwrap_or(default_end(timing, 0))));
    let mut sink = Sink::open(&film.out, &app.session.info().id, last, studio.size, clip_rate(timing))?;
    let stride = if sink.is_clip() { (frame_rate(timing) / clip_rate(timing)).round() as usize } else { 1 };
    let first = if matches!(sink, Sink::Picture(_)) { last } else { first };

    app.chrome = if film.ui { Chrome::Panels } else { Chrome::Film };
    app.finish_arriving()?;
    let mut fault = None;
    for frame in (first..last).step_by(stride).chain([last]) {
        sink.add(frame, studio.picture(app, frame)?)?;
        fault = app.fault().cloned().or(fault);
        // An unwritten rule leaves the ghost to watch. Any other fault leaves nothing.
        if fault.as_ref().is_some_and(|fault| fault.kind != FaultKind::Unwritten) {
            break;
        }
    }
    sink.finish()?;
    Ok(fault)
}
