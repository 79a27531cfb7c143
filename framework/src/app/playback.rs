//! Playing, pausing, stepping and seeking.

use std::time::Duration;

use authoring::FaultKind;
use authoring::params::Value;
use session::Session;

use super::App;

pub const SPEEDS: [f64; 9] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// How long a scene may step before the window is drawn again.
pub(super) const BUDGET: Duration = Duration::from_millis(25);
/// Animations with no more frames than this are run through once, so that their plots are whole.
const MAX_SURVEYED: u64 = 400;

#[derive(Debug, Clone)]
pub struct Playback {
    pub playing: bool,
    pub speed: f64,
    pub looping: bool,
    pub begin: u64,
    pub end: Option<u64>,
    /// The frame that a seek is on its way to.
    pub target: Option<u64>,
    /// The frame that a single step is on its way to.
    stepping_to: Option<u64>,
    /// Frames that real time has earned and the scene has not yet taken.
    owed: f64,
    /// Whether a fault paused the scene, which then carries on when the rules change.
    pub(super) interrupted: bool,
    /// Where a fault stopped a seek, and where that was going. Other rules may get there.
    pub(super) cut_short: Option<(u64, u64)>,
}

impl Playback {
    pub fn new(session: &Session) -> Self {
        let (playing, looping) = (!session.status().starts_paused, session.status().timing.is_animation);
        Self {
            playing,
            speed: 1.0,
            looping,
            begin: 0,
            end: None,
            target: None,
            stepping_to: None,
            owed: 0.0,
            interrupted: false,
            cut_short: None,
        }
    }
}

impl App {
    /// The end of the range that is played, if it has one.
    pub fn last_played(&self) -> Option<u64> {
        self.playback.end.into_iter().chain(self.session.status().timing.last_frame).min()
    }

    pub fn toggle_play(&mut self) {
        if self.playback.target.take().is_some() {
            self.playback.playing = false;
            return;
        }
        self.playback.playing ^= true;
        self.playback.interrupted = false;
        if !self.playback.playing {
            self.session.keep_animation_state();
        }
        let frame = self.session.status().frame;
        if self.playback.playing
            && (frame < self.playback.begin || self.last_played().is_some_and(|last| frame >= last))
        {
            self.playback.target = Some(self.playback.begin);
        }
    }

    /// Pauses, and sets off for `frame`.
    pub fn seek(&mut self, frame: u64) {
        self.playback.playing = false;
        self.playback.target = Some(frame.min(self.session.status().timing.last_frame.unwrap_or(u64::MAX)));
    }

    /// Goes to `frame` before it returns.
    pub fn go_to(&mut self, frame: u64) {
        self.playback.target = None;
        self.session.seek_for(frame, Duration::MAX);
        self.let_forks_follow(Duration::MAX);
        self.ghost.clock = frame as f64;
    }

    pub fn step(&mut self, forward: bool) {
        let frame = self.playback.target.unwrap_or(self.session.status().frame);
        let wraps = self.playback.looping.then(|| self.last_played()).flatten();
        self.seek(match (forward, wraps) {
            (true, Some(last)) if frame >= last => self.playback.begin,
            (false, Some(last)) if frame == self.playback.begin => last,
            (true, _) => frame + 1,
            (false, _) => frame.saturating_sub(1),
        });
        self.playback.stepping_to = self.playback.target.filter(|_| frame == self.session.status().frame);
    }

    /// Starts again. The camera and the parameters stay as they are.
    pub fn reset(&mut self) {
        self.session.reset();
        self.playback.playing |= std::mem::take(&mut self.playback.interrupted);
        (self.playback.target, self.playback.cut_short, self.ghost.clock) = (None, None, 0.0);
        self.survey();
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.playback.target = None;
        self.session.set(name, value);
    }

    pub fn change_speed(&mut self, steps: isize) {
        let index = SPEEDS.iter().position(|&speed| speed >= self.playback.speed).unwrap_or(0);
        self.playback.speed = SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    /// Visits every frame of a short animation that has plots, and comes back.
    pub(super) fn survey(&mut self) {
        let status = self.session.status();
        let (frame, last) = (status.frame, self.session.end());
        if status.timing.is_animation
            && last <= MAX_SURVEYED
            && !status.plots.is_empty()
            && self.session.fault().is_none()
        {
            let began = std::time::Instant::now();
            let _ =
                (0..=last).take_while(|_| began.elapsed() < 10 * BUDGET).try_for_each(|frame| self.session.seek(frame));
            self.session.seek_for(frame, BUDGET);
        }
    }

    pub(super) fn play(&mut self, elapsed: Duration) {
        if let Some(target) = self.playback.target {
            let is_step = self.playback.stepping_to.take() == Some(target);
            if is_step {
                self.session.step_to(target);
            }
            if is_step || self.session.seek_for(target, BUDGET) {
                (self.playback.target, self.ghost.clock) = (None, target as f64);
                self.playback.cut_short = self.session.fault().map(|_| (self.session.status().frame, target));
                self.pause_on_fault();
            }
            return;
        }
        // Slow forks hold the main run back, so that all show the same time.
        if !self.playback.playing || self.forks.are_behind() {
            return;
        }
        let status = self.session.status();
        let (frame, timing) = (status.frame, status.timing);
        // A scene that cannot keep up runs slowly, rather than falling ever further behind.
        let earned = elapsed.as_secs_f64().min(0.1) * self.playback.speed * timing.pace / timing.dt;
        if self.is_waiting_for_a_rule() && !timing.is_animation {
            return self.ghost.play_alone(earned);
        }
        self.playback.owed += earned;
        let mut goal = frame.saturating_add(self.playback.owed as u64);
        self.playback.owed = self.playback.owed.fract();
        if goal == frame {
            return;
        }
        if let Some(last) = self.last_played().filter(|&last| goal > last) {
            let begin = self.playback.begin.min(last);
            match (self.playback.looping, timing.is_animation) {
                (true, true) => goal = begin + (goal - last - 1) % (last - begin + 1),
                (true, false) if frame >= last => return self.playback.target = Some(begin),
                (looping, _) => (goal, self.playback.playing) = (last.max(frame), looping || frame < last),
            }
        }
        self.session.seek_for(goal, BUDGET);
        self.pause_on_fault();
    }

    /// While a rule is unwritten, play goes on for the ghost, or for the rest of an animation.
    fn is_waiting_for_a_rule(&self) -> bool {
        self.session.fault().is_some_and(|fault| fault.kind == FaultKind::Unwritten)
            && (self.session.status().timing.is_animation || self.ghost.shown(&self.session).is_some())
    }

    /// Stops playing and seeking after a picture has cost a worker, since each further frame might cost another.
    pub(super) fn halt(&mut self) {
        if let Some(target) = self.playback.target.take() {
            self.playback.cut_short = Some((self.session.status().frame, target));
        }
        self.pause_on_fault();
    }

    fn pause_on_fault(&mut self) {
        if let Some(fault) = self.session.fault().filter(|_| !self.is_waiting_for_a_rule()) {
            eprintln!("{fault}");
            self.playback.interrupted |= std::mem::take(&mut self.playback.playing);
        }
    }
}
