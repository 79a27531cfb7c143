//! Keeps what rules print readable while a scene plays: a few lines each second, and a count of the rest.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use base::text::printable;

/// What is shown of each second's printing.
const MAX_LINES: usize = 40;
const MAX_BYTES: usize = 8 << 10;

/// A worker echoes this into its output, with a [`Printing`], so that a change takes effect at the right line.
const MARK: &[u8] = b"\0printing ";

static IS_LIMITED: AtomicBool = AtomicBool::new(false);

/// Limits what all later workers of this process print. A window calls this; `trace` and `grade` do not.
pub fn limit_printing() {
    IS_LIMITED.store(true, Ordering::Relaxed);
}

pub(crate) fn is_limited() -> bool {
    IS_LIMITED.load(Ordering::Relaxed)
}

/// How much of what a worker prints is shown, after [`limit_printing`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Printing {
    Limited,
    /// All of it, under the number of the frame.
    Whole(u64),
    /// None, because these frames are only being computed again.
    Hidden,
}

impl Printing {
    pub(crate) fn mark(self) -> String {
        let word = match self {
            Self::Limited => "limited".into(),
            Self::Whole(frame) => frame.to_string(),
            Self::Hidden => "hidden".into(),
        };
        format!("{}{word}\n", String::from_utf8_lossy(MARK))
    }

    /// What comes before the mark that ends a `line`, and what the mark says.
    fn ending(line: &[u8]) -> Option<(&[u8], Self)> {
        let (before, mark) = line.split_at(line.iter().rposition(|&byte| byte == 0)?);
        let printing = match str::from_utf8(mark.strip_prefix(MARK)?).ok()?.strip_suffix('\n')? {
            "limited" => Self::Limited,
            "hidden" => Self::Hidden,
            frame => Self::Whole(frame.parse().ok()?),
        };
        Some((before, printing))
    }
}

/// Passes a worker's lines on to a terminal.
pub(crate) struct Limiter<W> {
    terminal: W,
    printing: Printing,
    /// The lines and bytes shown, and the lines dropped, since the last [`renew`](Self::renew).
    lines: usize,
    bytes: usize,
    dropped: usize,
    has_heading: bool,
}

impl<W: Write> Limiter<W> {
    pub fn new(terminal: W) -> Self {
        Self { terminal, printing: Printing::Limited, lines: 0, bytes: 0, dropped: 0, has_heading: false }
    }

    pub fn pass(&mut self, line: &[u8]) {
        let Some((before, printing)) = Printing::ending(line) else { return self.show(line) };
        if !before.is_empty() {
            self.show(&[before, b"\n"].concat());
        }
        if matches!(printing, Printing::Whole(_)) {
            self.renew();
        }
        (self.printing, self.has_heading) = (printing, false);
    }

    fn show(&mut self, line: &[u8]) {
        match self.printing {
            Printing::Hidden => return,
            Printing::Whole(_) if self.has_heading => {}
            Printing::Whole(frame) => {
                let _ = writeln!(self.terminal, "[frame {frame}]");
                self.has_heading = true;
            }
            Printing::Limited => {
                (self.lines, self.bytes) = (self.lines + 1, self.bytes + line.len());
                if self.lines > MAX_LINES || self.bytes > MAX_BYTES {
                    self.dropped += usize::from(line.ends_with(b"\n"));
                    return;
                }
            }
        }
        let _ = self.terminal.write_all(printable(&String::from_utf8_lossy(line)).as_bytes());
    }

    /// Says how much has been dropped, and makes room for more.
    pub fn renew(&mut self) {
        if self.dropped > 0 {
            let count = if self.dropped == 1 { "1 line was".into() } else { format!("{} lines were", self.dropped) };
            let _ = writeln!(self.terminal, "[{count} dropped. Pause and press → to see all that one frame prints.]");
        }
        (self.lines, self.bytes, self.dropped) = (0, 0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(output: &str) -> Vec<String> {
        let mut limiter = Limiter::new(Vec::new());
        output.split_inclusive('\n').for_each(|line| limiter.pass(line.as_bytes()));
        limiter.renew();
        String::from_utf8(limiter.terminal).unwrap().lines().map(String::from).collect()
    }

    #[test]
    fn every_line_is_shown_or_counted() {
        assert_eq!(shown(&"a\n".repeat(MAX_LINES)).len(), MAX_LINES);
        let flood = shown(&"a\n".repeat(1000));
        assert_eq!(flood.len(), MAX_LINES + 1);
        assert!(flood[MAX_LINES].starts_with("[960 lines were dropped."));
        assert!(shown(&format!("{}\n", "a".repeat(2 * MAX_BYTES)))[0].starts_with("[1 line was dropped."));
    }

    #[test]
    fn a_step_is_whole_and_the_replay_before_it_is_hidden() {
        let [hidden, whole, limited] = [Printing::Hidden, Printing::Whole(7), Printing::Limited].map(Printing::mark);
        let lines = shown(&format!("{hidden}old\n{whole}{}unfinished{limited}after\n", "b\n".repeat(1000)));
        assert_eq!((lines[0].as_str(), lines.len()), ("[frame 7]", 1003));
        assert_eq!(lines[1001..], ["unfinished", "after"]);
        assert!(shown(&format!("{whole}{limited}")).is_empty());
    }
}
