//! Starts, times and stops workers, for the viewer, the command line and the judge alike.

mod output;
mod pace;
mod printing;
mod scratch;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use authoring::protocol::{self, Answer, Catalog, Reply, Request};
use base::process::{self, Stopwatch, note};
use base::text::printable;
use base::{Fault, FaultKind, Program, threads};
use output::Output;
use pace::Pace;
pub use printing::{Printing, hide_printing, limit_printing};
use scratch::Scratch;

/// A step whose printing is shown whole may take this many times as long, because it waits for the terminal.
const WHOLE_PRINTING_ALLOWANCE: u32 = 10;
/// This many lines in one request can be what makes it slow.
const MANY_LINES: usize = 10_000;
/// What Rust prints after the name of a thread that has no stack left.
const OVERFLOWED: &str = "overflowed its stack";

/// What one worker may use.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Bytes of address space. Enforced on Linux.
    pub memory: u64,
    /// Bytes in one reply.
    pub reply: u64,
    /// Bytes of `println!` and `dbg!` passed on to standard error, until [`Host::renew_output`].
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: 6 << 30, reply: 1 << 30, output: usize::MAX }
    }
}

/// One running worker. After a [fatal](Fault::is_fatal) fault it is gone, and the caller starts another.
pub struct Host {
    program: Program,
    catalog: Catalog,
    child: Child,
    ended: Option<ExitStatus>,
    requests: ChildStdin,
    replies: Receiver<io::Result<Answer>>,
    output: Output,
    printing: Printing,
    note: File,
    pace: Pace,
    threads: usize,
    /// Holds the note and the copy of the program.
    scratch: Option<Scratch>,
}

impl Host {
    /// The worker gets the threads that [`threads::choose`] has set.
    pub fn start(program: &Program, limits: Limits) -> Result<Self, Fault> {
        Self::start_with_threads(program, limits, threads::for_worker())
    }

    /// A confined worker gets one thread, whatever is asked.
    pub fn start_with_threads(program: &Program, limits: Limits, threads: usize) -> Result<Self, Fault> {
        let mut host =
            Self::spawn(program, limits, if program.wrapper.is_empty() { threads.clamp(1, threads::MAX) } else { 1 })
                .map_err(|error| Fault::bad_input(format!("cannot start {}: {error}", program.path.display())))?;
        match host.ask(&Request::Describe, Duration::from_secs(10))? {
            Reply::Catalog(catalog) => host.catalog = catalog,
            _ => return Err(host.garbled()),
        }
        // Nothing is then left behind even if this process is killed. A confined worker needs the folder to write in.
        if process::CAN_DELETE_OPEN_FILES && program.wrapper.is_empty() {
            host.scratch = None;
        }
        Ok(host)
    }

    fn spawn(program: &Program, limits: Limits, threads: usize) -> io::Result<Self> {
        let (scratch, mut command) = Scratch::for_program(program)?;
        let note_path = scratch.path().join("note");
        let note = note::create(&note_path)?;
        command.env(note::VARIABLE, note_path).env(threads::VARIABLE, threads.to_string()).env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        process::isolate(&mut command, limits.memory);
        let mut child = scratch::spawn_when_ready(&mut command)?;
        let (Some(requests), Some(mut stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let (sender, replies) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            loop {
                let reply = protocol::receive(&mut stdout, limits.reply);
                let broken = reply.is_err();
                if sender.send(reply).is_err() || broken {
                    break;
                }
            }
        });
        let output = Output::relay(stderr, limits.output);
        Ok(Self {
            program: program.clone(),
            catalog: Catalog::default(),
            child,
            ended: None,
            requests,
            replies,
            output,
            printing: Printing::Limited,
            note,
            pace: Pace::default(),
            threads,
            scratch: Some(scratch),
        })
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn is_alive(&self) -> bool {
        self.ended.is_none()
    }

    /// The frame that the worker last began to compute.
    pub fn noted_frame(&self) -> u64 {
        note::read(&self.note).map_or(0, |entries| entries.frame)
    }

    pub fn renew_output(&self) {
        self.output.renew();
    }

    /// Chooses how much is shown of what the worker prints from now on. It matters only after [`limit_printing`].
    pub fn set_printing(&mut self, printing: Printing) {
        if self.output.is_limited() && self.is_alive() && self.printing != printing {
            self.printing = printing;
            // A worker that cannot answer this is found to be lost at the next request.
            let _ = self.ask(&Request::Echo(printing.mark()), Duration::from_secs(10));
        }
    }

    /// Sends a request and waits for its answer. A worker that uses more than `limit` is stopped.
    pub fn ask(&mut self, request: &Request, limit: Duration) -> Answer {
        let lines_before = self.output.lines();
        if protocol::send(&mut self.requests, request).is_err() {
            return Err(self.crashed());
        }
        let mut stopwatch = if self.threads > 1 { Stopwatch::start_by_thread() } else { Stopwatch::start() };
        loop {
            let reply = self.replies.recv_timeout(Duration::from_millis(20));
            if !self.program.wrapper.is_empty() && self.scratch.as_ref().is_some_and(Scratch::is_overfull) {
                let detail =
                    format!("wrote too much to its scratch folder, which holds {} MiB", scratch::MAX_WRITTEN >> 20);
                return Err(self.lost(detail));
            }
            match reply {
                Ok(Ok(answer)) => {
                    self.pace.request_answered();
                    return answer.map_err(|fault| self.locate(fault));
                }
                Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => return Err(self.garbled()),
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => return Err(self.crashed()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let charged = stopwatch.charged(&self.child);
            self.pace.look(&note::read(&self.note).unwrap_or_default().threads, charged);
            let lines = self.output.lines() - lines_before;
            let is_flood = self.output.is_limited() && lines >= MANY_LINES;
            let is_whole = matches!(self.printing, Printing::Whole(_));
            let limit = if is_flood && is_whole { limit.saturating_mul(WHOLE_PRINTING_ALLOWANCE) } else { limit };
            if charged >= limit {
                let fault = self.timed_out(limit);
                if is_flood {
                    eprintln!("[That step printed over {lines} lines, which takes time too. `plot!` takes far less.]");
                }
                return Err(fault);
            }
        }
    }

    fn timed_out(&mut self, limit: Duration) -> Fault {
        self.stop();
        // Wine ends only the thread whose stack overflowed, so that the worker looks as if it hangs.
        let last_words = self.output.finish();
        if let Some(cause) = exhausted(&last_words) {
            return self.ended_with(&last_words, cause.into());
        }
        match self.pace.slow_rule(limit) {
            Some(rule) => self.blame(Some(rule), Fault::too_slow(limit)),
            None => {
                let fault = Fault::new(FaultKind::Timeout, format!("{} s", limit.as_secs_f64()));
                self.blame(self.pace.stuck_rule(limit), fault)
            }
        }
    }

    /// Points a fault at the rule's own file: at the line that panicked if that is in it, or else at the function.
    pub fn locate(&self, mut fault: Fault) -> Fault {
        if let Some(rule) = self.catalog.rules.iter().find(|rule| Some(&rule.id) == fault.rule.as_ref()) {
            let in_rules =
                fault.location.take().filter(|at| Path::new(&at.file).starts_with(&self.program.rules_folder));
            fault.location = in_rules.or_else(|| Some(self.program.locate(rule)));
        }
        fault.detail = printable(&fault.detail);
        fault
    }

    /// Stops a worker whose reply made no sense, and returns the fault.
    pub fn garbled(&mut self) -> Fault {
        self.lost("gave a reply that is too large or cannot be read".into())
    }

    fn crashed(&mut self) -> Fault {
        let status = self.stop();
        let last_words = self.output.finish();
        let detail = exhausted(&last_words).map_or(format!("ended the program ({status})"), String::from);
        self.ended_with(&last_words, detail)
    }

    fn lost(&mut self, detail: String) -> Fault {
        self.stop();
        self.ended_with("", detail)
    }

    /// The crash of a worker that has stopped, laid to the rule of the thread that it came from.
    fn ended_with(&self, last_words: &str, detail: String) -> Fault {
        let threads = note::read(&self.note).unwrap_or_default().threads;
        let overflow = last_words.lines().rfind(|line| line.contains(OVERFLOWED)).unwrap_or_default();
        let named = (0..self.threads).find(|&lane| overflow.contains(&format!("'{}'", note::thread_name(lane))));
        let culprit = named.or_else(|| threads.iter().position(|entry| entry.ended));
        let rule = culprit.map_or_else(|| threads.iter().find_map(|entry| entry.rule), |lane| threads[lane].rule);
        self.blame(rule, Fault::new(FaultKind::Crash, detail))
    }

    fn blame(&self, rule: Option<usize>, fault: Fault) -> Fault {
        let rule = rule.and_then(|index| self.catalog.rules.get(index));
        self.locate(Fault { rule: rule.map(|rule| rule.id.clone()), ..fault })
    }

    fn stop(&mut self) -> ExitStatus {
        *self.ended.get_or_insert_with(|| {
            process::kill_tree(&mut self.child);
            self.child.wait().unwrap_or_default()
        })
    }
}

/// What a worker ran out of, if its last words say so.
fn exhausted(last_words: &str) -> Option<&'static str> {
    if last_words.contains(OVERFLOWED) {
        return Some("overflowed the stack; does a function call itself without end?");
    }
    last_words.contains("memory allocation of").then_some("ran out of memory; does a list grow without end?")
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop();
        self.output.finish();
    }
}
