//! Variants of the present run, which go on from one moment under the same mouse input.

use std::time::Duration;

use authoring::Color;
use authoring::draw::picture::Picture;
use session::playlist::MAX_FORKS;
use session::{Fork, ForkPoint, Variation};

use super::App;

#[derive(Default)]
pub struct Forks {
    pub runs: Vec<Forked>,
    /// Where they left the main run.
    pub moment: Option<ForkPoint>,
    pub overlaid: bool,
    /// Which series the shared plots compare, counted back from the last.
    pub compared: usize,
    behind: bool,
}

pub struct Forked {
    pub variation: Variation,
    pub fork: Fork,
    pub picture: Picture,
}

impl Forks {
    pub(super) fn are_behind(&self) -> bool {
        self.behind && !self.runs.is_empty()
    }

    /// The main run is 0.
    pub fn color(run: usize) -> Color {
        Color::nth(run)
    }
}

impl App {
    /// Adds a fork that does not differ yet. Every fork then leaves from the present frame.
    pub fn add_fork(&mut self) {
        if self.forks.runs.len() == MAX_FORKS {
            return self.say(format!("There can be at most {MAX_FORKS} forks."));
        }
        self.fork_here([self.variations(), vec![Variation::default()]].concat());
    }

    pub fn variations(&self) -> Vec<Variation> {
        self.forks.runs.iter().map(|run| run.variation.clone()).collect()
    }

    /// Changes how one fork differs. It is run again from where it left.
    pub fn vary(&mut self, index: usize, variation: Variation) {
        let Some(moment) = &self.forks.moment else { return };
        let forked = self.forked(moment, variation).map(|run| self.forks.runs[index] = run);
        self.forks.behind = true;
        self.report(forked);
    }

    pub(super) fn fork_here(&mut self, variations: Vec<Variation>) {
        self.forks.runs.clear();
        self.forks.behind = true;
        let forked = self.session.moment().and_then(|moment| {
            self.forks.runs =
                variations.into_iter().map(|variation| self.forked(&moment, variation)).collect::<Result<_, _>>()?;
            self.forks.moment = Some(moment);
            Ok(())
        });
        self.report(forked);
    }

    fn forked(&self, moment: &ForkPoint, variation: Variation) -> Result<Forked, authoring::Fault> {
        let fork = self.session.fork(moment, self.rules.program(), &variation)?;
        Ok(Forked { variation, fork, picture: Picture::default() })
    }

    /// Forks again if the past that they left from is gone. An edit is allowed to finish first.
    pub(super) fn renew_forks(&mut self) {
        let is_editing = self.mouse.is_down() && self.session.has_unsaved_edits();
        let is_gone = self.forks.moment.as_ref().is_some_and(|moment| !moment.is_in_past_of(&self.session));
        if !self.forks.runs.is_empty() && is_gone && !is_editing {
            self.fork_here(self.variations());
        }
    }

    pub(super) fn let_forks_follow(&mut self, budget: Duration) {
        let Forks { runs, moment, behind, .. } = &mut self.forks;
        *behind = false;
        let Some(moment) = moment.as_ref().filter(|moment| moment.is_in_past_of(&self.session)) else { return };
        *behind =
            runs.iter_mut().map(|run| run.fork.follow(&self.session, moment, budget)).filter(|there| !there).count()
                > 0;
    }

    /// What a run's label says: the ways in which the runs differ, with this one's values. The main run is 0.
    pub fn run_name(&self, run: usize) -> String {
        let session = run.checked_sub(1).map_or(&self.session, |index| &self.forks.runs[index].fork.session);
        let variations = || self.forks.runs.iter().map(|run| &run.variation);
        let params = session.info().params.iter().zip(session.params());
        let varied = params.filter(|(param, _)| variations().any(|variation| variation.sets(&param.name)));
        let mut parts: Vec<_> = varied
            .map(|(param, value)| match value {
                authoring::params::Value::Number(number) => {
                    let words = self.wording().param(&param.name);
                    format!("{} = {}", words.text, words.with_unit(&base::number(*number, 4)))
                }
                other => format!("{} = {other}", self.wording().param(&param.name).text),
            })
            .collect();
        parts.extend(
            session.swaps().iter().map(|swap| swap.variant.clone().unwrap_or(format!("{} unwritten", swap.rule))),
        );
        if session.swaps().is_empty() && variations().any(|variation| !variation.swaps.is_empty()) {
            parts.push(if self.rules.is_solution { "correct" } else { "your rules" }.into());
        }
        match (parts.is_empty(), run) {
            (false, _) => parts.join(", "),
            (true, 0) => "main run".into(),
            (true, _) => format!("fork {run}"),
        }
    }
}
