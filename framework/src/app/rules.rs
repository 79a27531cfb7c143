//! Which rules the scene runs, and the news from each rebuild.

use anyhow::Result;
use authoring::rules::Swap;
use base::Program;
use base::launch::{Launch, OpenOptions, Update};
use base::report::Report;

use super::{App, Edition};

pub struct Rules {
    pub is_solution: bool,
    pub building: bool,
    /// The compiler's messages, while the rules do not compile.
    pub errors: Option<String>,
    /// Why the last save could not be built or graded, when the fault is not in the code.
    pub trouble: Option<String>,
    /// Whether no build has been good yet, so that the kit's own files stand in for those that did not compile.
    pub has_stand_ins: bool,
    pub report: Option<Report>,
    /// How many times the student's rules have been replaced.
    pub reloads: u32,
    has_rebuilt: bool,
    current: Program,
    other: Option<Program>,
}

impl Rules {
    pub fn new(launch: &Launch) -> Result<Self> {
        let (mine, solution) = (launch.mine.clone(), launch.solution.clone());
        let (current, other) = if launch.use_solution { (solution, mine) } else { (mine, solution) };
        let current = current.map_or_else(|| std::env::current_exe().map(Program::at), Ok)?;
        Ok(Self {
            is_solution: launch.use_solution,
            building: false,
            errors: None,
            trouble: None,
            has_stand_ins: false,
            report: None,
            reloads: 0,
            has_rebuilt: false,
            current,
            other,
        })
    }

    pub fn program(&self) -> &Program {
        &self.current
    }

    /// The solution or the student's rules, or whichever there is.
    pub(super) fn program_of(&self, solution: bool) -> &Program {
        self.other.as_ref().filter(|_| solution != self.is_solution).unwrap_or(&self.current)
    }

    /// Makes the solution or the student's rules current, if there is a choice.
    pub(super) fn choose(&mut self, solution: bool) {
        if let Some(other) = self.other.as_mut().filter(|_| solution != self.is_solution) {
            std::mem::swap(&mut self.current, other);
            self.is_solution = solution;
        }
    }

    pub fn can_switch(&self) -> bool {
        self.other.is_some()
    }
}

impl App {
    pub fn update(&mut self, update: Update) {
        match update {
            Update::Building => (self.rules.building, self.rules.has_rebuilt, self.rules.trouble) = (true, true, None),
            Update::BuildFailed(errors) => {
                // Only the first build is not announced, and it is sent to run although it has errors.
                self.rules.has_stand_ins |= !self.rules.has_rebuilt;
                (self.rules.building, self.rules.errors) = (false, Some(errors));
            }
            Update::Trouble(cause) => (self.rules.building, self.rules.trouble) = (false, Some(cause)),
            Update::Graded(report) => self.rules.report = Some(report),
            Update::Solution(program) => self.receive(program, true),
            Update::Built(program) => {
                (self.rules.building, self.rules.has_stand_ins, self.rules.errors) = (false, false, None);
                self.receive(program, false);
            }
        }
    }

    fn receive(&mut self, program: Program, is_solution: bool) {
        if is_solution != self.rules.is_solution {
            self.rules.reloads +=
                u32::from(!is_solution && self.rules.other.as_ref().is_some_and(|old| *old != program));
            self.rules.other = Some(program);
        } else if program != self.rules.current {
            self.rules.current = program;
            self.rules.reloads += 1;
            self.replace_rules(&[]);
        }
    }

    /// Opens a scene under the solution or the student's rules. If that fails, nothing changes.
    pub(super) fn open_prepared(&mut self, opening: &OpenOptions, solution: bool) -> Result<()> {
        let was_solution = self.rules.is_solution;
        self.rules.choose(solution);
        self.open_scene(opening, Edition::Prepared).inspect_err(|_| self.rules.choose(was_solution))
    }

    /// Switches between the student's rules and the solution.
    pub fn switch_rules(&mut self) {
        if !self.rules.can_switch() {
            return self.say("There are no other rules to switch to, or they are still being built.");
        }
        self.rules.choose(!self.rules.is_solution);
        self.replace_rules(&[]);
        self.say(if self.rules.is_solution { "Running the solution" } else { "Running your rules" });
    }

    /// Changes the rules and keeps the place: a simulation is replayed to the frame that it was at.
    pub fn replace_rules(&mut self, swaps: &[Swap]) {
        let here = self.session.status().frame;
        let unreached = self.playback.cut_short.filter(|(stopped, _)| *stopped == here).map(|(_, goal)| goal);
        let frame = self.playback.target.or(unreached).unwrap_or(here);
        let replaced = self.session.replace_rules(&self.rules.current, swaps);
        self.report(replaced);
        self.survey();
        self.playback.playing |= std::mem::take(&mut self.playback.interrupted);
        self.playback.target = Some(frame);
    }
}
