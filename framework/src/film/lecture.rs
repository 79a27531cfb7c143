//! A film of a playlist: each bookmark as a lecture shows it, with its caption, forks and plots.

use anyhow::{Context, Result, ensure};
use authoring::{Fault, FaultKind, Timing};
use base::launch::Film;

use super::{Chrome, Sink, Studio, frame_rate};
use crate::app::App;

/// A whole number of a GIF's hundredths of a second.
const RATE: f64 = 25.0;
/// How long a bookmark plays, in seconds: time enough to read its caption. A longer animation plays once.
const SECONDS: f64 = 8.0;
/// How long a bookmark that opens paused stands still first, in seconds.
const PAUSE: f64 = 2.0;

/// Films the bookmark with this `number`, counted from 1, or all of them. A fault is returned once all are written.
pub fn shoot(app: &mut App, studio: &mut Studio, film: &Film, number: Option<usize>) -> Result<Option<Fault>> {
    let bookmarks = app.playlist.as_ref().context("there is no playlist")?.bookmarks.clone();
    let count = bookmarks.len();
    let chosen = number.map_or(1..=count, |number| number..=number);
    ensure!(*chosen.start() >= 1 && *chosen.end() <= count, "this playlist's bookmarks are numbered 1 to {count}");
    let mut sink = Sink::open(&film.out, &app.name, 999_999, studio.size, RATE)?;
    let is_picture = matches!(sink, Sink::Picture(_));
    ensure!(!is_picture || chosen.start() == chosen.end(), "a picture shows one bookmark; add --bookmark 1 to {count}");

    let (mut written, mut failure) = (0, None);
    for number in chosen {
        let bookmark = &bookmarks[number - 1];
        eprintln!("Bookmark {number} of {count}: {}", bookmark.caption);
        app.open_bookmark(number - 1)?;
        app.finish_arriving()?;
        app.chrome = if film.ui { Chrome::Panels } else { Chrome::Slide };
        let status = app.session.status();
        let first = if app.session.fault().is_some() { bookmark.frame } else { status.frame };
        let frames = frames_to_show(status.timing, first, bookmark.paused, film.frames);
        let (mut shown, mut fault) = (None, None);
        for &frame in &frames[if is_picture { frames.len() - 1 } else { 0 }..] {
            // After a fault the picture stands still, unless there is a ghost to watch.
            let is_stuck = fault.as_ref().is_some_and(|fault: &Fault| fault.kind != FaultKind::Unwritten);
            let picture = match shown.take().filter(|(earlier, _)| is_stuck || *earlier == frame) {
                Some((_, picture)) => picture,
                None => studio.picture(app, frame)?,
            };
            sink.add(written, shown.insert((frame, picture)).1.clone())?;
            (written, fault) = (written + 1, fault.or(app.fault().cloned()));
        }
        // A bookmark that takes a rule away, or puts a mistake in its place, is there to show what goes wrong.
        failure = failure.or(fault.filter(|_| bookmark.opening.swaps.is_empty()));
    }
    sink.finish()?;
    Ok(failure)
}

/// The scene's frame for each of the film's.
fn frames_to_show(timing: Timing, first: u64, paused: bool, range: Option<(u64, u64)>) -> Vec<u64> {
    let stride = frame_rate(timing) / RATE;
    let steps = |count: f64| (0..=count.ceil() as u64).map(|step| (step as f64 * stride).round() as u64);
    if let Some((first, last)) = range {
        return steps((last - first) as f64 / stride).map(|offset| (first + offset).min(last)).collect();
    }
    let still = std::iter::repeat_n(first, if paused { (PAUSE * RATE) as usize } else { 0 });
    match timing.last_frame {
        Some(last) if timing.is_animation => {
            let played = steps((SECONDS * RATE - 1.0).max(last.saturating_sub(first) as f64 / stride));
            still.chain(played.map(|offset| (first + offset) % (last + 1))).collect()
        }
        last => {
            let played = steps(SECONDS * RATE - 1.0);
            still.chain(played.map(|offset| (first + offset).min(last.unwrap_or(u64::MAX)))).collect()
        }
    }
}
