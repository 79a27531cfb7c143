//! Passes on what a worker prints, within a limit, and remembers the end of it to explain a crash.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::ChildStderr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base::text::printable;

use crate::printing::{self, Limiter};

const REMEMBERED: usize = 2048;

pub struct Output {
    counts: Arc<Counts>,
    is_limited: bool,
    last_words: Receiver<String>,
}

#[derive(Default)]
struct Counts {
    /// The bytes since the allowance was last renewed.
    bytes: AtomicUsize,
    lines: AtomicUsize,
}

impl Output {
    /// Passes on `limit` bytes or, after [`limit_printing`](crate::limit_printing), a few lines each second.
    pub fn relay(stream: ChildStderr, limit: usize) -> Self {
        let (counts, is_limited) = (Arc::<Counts>::default(), printing::is_limited());
        let limit = if printing::is_hidden() { 0 } else { limit };
        let (sender, last_words) = mpsc::channel();
        let counter = Arc::clone(&counts);
        std::thread::spawn(move || {
            let tail = if is_limited { by_the_second(stream, &counter) } else { up_to(limit, stream, &counter) };
            let _ = sender.send(tail);
        });
        Self { counts, is_limited, last_words }
    }

    pub fn is_limited(&self) -> bool {
        self.is_limited
    }

    /// How many lines the worker has printed, shown or not.
    pub fn lines(&self) -> usize {
        self.counts.lines.load(Ordering::Relaxed)
    }

    pub fn renew(&self) {
        self.counts.bytes.store(0, Ordering::Relaxed);
    }

    /// Waits until a stopped worker's output has been passed on, and returns the end of it.
    pub fn finish(&self) -> String {
        self.last_words.recv_timeout(Duration::from_secs(5)).unwrap_or_default()
    }
}

fn up_to(limit: usize, stream: ChildStderr, counts: &Counts) -> String {
    // Only grading sets a limit, and there the lines would stand unexplained above a report.
    let mut heading = (limit < usize::MAX).then_some("Printed while the rules were graded:\n");
    read_lines(stream, counts, |line| {
        let before = counts.bytes.fetch_add(line.len(), Ordering::Relaxed);
        if before < limit {
            let shown = printable(&String::from_utf8_lossy(&line[..line.len().min(limit - before)]));
            let cut = if line.len() >= limit - before { "\n[further output is not shown]\n" } else { "" };
            let _ = write!(std::io::stderr(), "{}{shown}{cut}", heading.take().unwrap_or_default());
        }
    })
}

fn by_the_second(stream: ChildStderr, counts: &Counts) -> String {
    let limiter = Mutex::new(Limiter::new(std::io::stderr()));
    let lock = || limiter.lock().expect("writing does not panic");
    let (reading, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // The count of dropped lines must appear even if the worker falls silent.
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                lock().renew();
            }
            lock().renew();
        });
        let tail = read_lines(stream, counts, |line| lock().pass(line));
        drop(reading);
        tail
    })
}

/// Gives `pass` each line, or each piece of a very long one, and returns the last few.
fn read_lines(stream: ChildStderr, counts: &Counts, mut pass: impl FnMut(&[u8])) -> String {
    let (mut stream, mut line, mut tail) = (BufReader::new(stream), Vec::new(), Vec::new());
    while stream.by_ref().take(1 << 16).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        counts.lines.fetch_add(1, Ordering::Relaxed);
        pass(&line);
        tail.append(&mut line);
        if tail.len() > 4 * REMEMBERED {
            tail.drain(..tail.len() - REMEMBERED);
        }
    }
    String::from_utf8_lossy(&tail).into_owned()
}
