//! Passes on what a worker prints, within a limit, and remembers the end of it to explain a crash.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::ChildStderr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use base::text::printable;

const REMEMBERED: usize = 2048;

pub struct Output {
    printed: Arc<AtomicUsize>,
    last_words: Receiver<String>,
}

impl Output {
    pub fn relay(stream: ChildStderr, limit: usize) -> Self {
        let printed = Arc::new(AtomicUsize::new(0));
        let (sender, last_words) = mpsc::channel();
        let counter = Arc::clone(&printed);
        std::thread::spawn(move || {
            let (mut stream, mut line, mut tail) = (BufReader::new(stream), Vec::new(), Vec::new());
            while stream.by_ref().take(1 << 16).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
                let before = counter.fetch_add(line.len(), Ordering::Relaxed);
                if before < limit {
                    let shown = printable(&String::from_utf8_lossy(&line[..line.len().min(limit - before)]));
                    let cut = if line.len() >= limit - before { "\n[further output is not shown]\n" } else { "" };
                    let _ = write!(std::io::stderr(), "{shown}{cut}");
                }
                tail.append(&mut line);
                if tail.len() > 4 * REMEMBERED {
                    tail.drain(..tail.len() - REMEMBERED);
                }
            }
            let _ = sender.send(String::from_utf8_lossy(&tail).into_owned());
        });
        Self { printed, last_words }
    }

    pub fn renew(&self) {
        self.printed.store(0, Ordering::Relaxed);
    }

    /// Waits until a stopped worker's output has been passed on, and returns the end of it.
    pub fn finish(&self) -> String {
        self.last_words.recv_timeout(Duration::from_secs(5)).unwrap_or_default()
    }
}
