//! Rendering with no window.

mod encode;

use anyhow::Result;
use authoring::FaultKind;
use base::launch::Film;

use crate::app::{App, Chrome};
use crate::gl::{Headless, Rect};
use crate::screen::Screen;
use encode::Sink;
pub use encode::save_picture;

/// How long a clip of a simulation runs unless told otherwise, in real seconds.
const DEFAULT_SECONDS: f64 = 5.0;
/// A clip skips frames to stay under this rate, and so plays at the scene's own speed.
const FASTEST_CLIP: f64 = 40.0;

/// If a rule fails, what there is to see is still written, and the fault is returned.
pub fn shoot(mut app: App, film: &Film, size: [u32; 2]) -> Result<()> {
    let timing = app.session.status().timing;
    let rate = timing.pace / timing.dt;
    let default_last = match timing.last_frame {
        Some(last) if timing.is_animation => last,
        last => ((DEFAULT_SECONDS * rate).round() as u64).min(last.unwrap_or(u64::MAX)),
    };
    let (first, last) = film.frames.unwrap_or((0, app.recorded_end.unwrap_or(default_last)));
    let stride = (rate / FASTEST_CLIP).ceil().max(1.0);
    let mut sink = Sink::open(&film.out, &app.session.info().id, last, size, rate / stride)?;
    let frames: Box<dyn Iterator<Item = u64>> = match sink {
        Sink::Picture(_) => Box::new([last].into_iter()),
        Sink::Folder { .. } => Box::new(first..=last),
        Sink::Gif { .. } | Sink::Mp4 { .. } => Box::new((first..last).step_by(stride as usize).chain([last])),
    };

    let context = Headless::new()?;
    let mut screen = Screen::new(&context.gl)?;
    app.chrome = if film.ui { Chrome::Panels } else { Chrome::Film };
    app.finish_arriving();
    app.playback.playing = false;
    let mut fault = None;
    for frame in frames {
        app.go_to(frame);
        app.ghost.visible = app.fault().is_some();
        // imgui sizes its windows from the frame before.
        for _ in 0..if film.ui || app.fault().is_some() { 3 } else { 1 } {
            screen.draw(&mut app, size, 1.0, false)?;
        }
        sink.add(frame, screen.read(Rect::of_size(size))?)?;
        fault = app.fault().cloned().or(fault);
        // An unwritten rule leaves the ghost to watch. Any other fault leaves nothing.
        if fault.as_ref().is_some_and(|fault| fault.kind != FaultKind::Unwritten) {
            break;
        }
    }
    sink.finish()?;
    app.session.skipped().for_each(|rule| eprintln!("note: {rule}, so the scene ran without it"));
    println!("Wrote {}", film.out.display());
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}
