//! Variants of the present run, which go on from one moment under the same mouse input.

use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, TryRecvError};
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
    /// Whether the runs are drawn in the scene's own colours, rather than in their labels'.
    pub keeps_colors: bool,
    /// Whether the user has just added one, and so needs its controls.
    pub is_new: bool,
    /// The rules that the scene has been found to call, or `None` before the first search.
    pub rules: Option<BTreeSet<String>>,
    searches: Vec<Receiver<String>>,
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

    /// Adds the rules that a search finds to those that the forks' menus offer.
    pub fn take_rules_from(&mut self, search: Receiver<String>) {
        self.rules.get_or_insert_default();
        self.searches.push(search);
    }

    pub fn is_searching(&self) -> bool {
        !self.searches.is_empty()
    }

    pub(super) fn receive_rules(&mut self) {
        let Some(rules) = &mut self.rules else { return };
        self.searches.retain(|search| {
            loop {
                match search.try_recv() {
                    Ok(rule) => rules.insert(rule),
                    Err(end) => return end == TryRecvError::Empty,
                };
            }
        });
    }

    /// The main run is 0.
    pub fn color(run: usize) -> Color {
        Color::nth(run)
    }
}

impl App {
    /// Adds a fork that does not differ yet. It leaves from where the others did, so that they keep their past.
    pub fn add_fork(&mut self) {
        if self.forks.runs.len() == MAX_FORKS {
            return self.say(format!("There can be at most {MAX_FORKS} forks."));
        }
        self.renew_forks();
        self.forks.is_new = true;
        let Some(moment) = self.forks.moment.as_ref().filter(|_| !self.forks.runs.is_empty()) else {
            return self.fork_here(vec![Variation::default()]);
        };
        let (frame, forked) = (moment.frame, self.forked(moment, Variation::default()));
        if frame != self.session.status().frame && !self.session.status().timing.is_animation {
            self.say(format!("This fork leaves at frame {frame}, with the others. Remove them to fork from here."));
        }
        let added = forked.map(|run| self.forks.runs.push(run));
        self.forks.behind = true;
        self.report(added);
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
        let forked = self.try_to_fork_here(variations);
        self.report(forked);
    }

    pub(super) fn try_to_fork_here(&mut self, variations: Vec<Variation>) -> Result<(), authoring::Fault> {
        self.forks.runs.clear();
        self.forks.behind = true;
        let moment = self.session.moment()?;
        self.forks.runs =
            variations.into_iter().map(|variation| self.forked(&moment, variation)).collect::<Result<_, _>>()?;
        self.forks.moment = Some(moment);
        Ok(())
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

    /// What a run's label says. No two say the same. The main run is 0.
    pub fn run_name(&self, run: usize) -> String {
        let traits = self.traits_of(run);
        match (traits.is_empty(), run) {
            (true, 0) => "main run".into(),
            (true, _) => format!("fork {run}"),
            _ if (0..run).any(|earlier| self.traits_of(earlier) == traits) => format!("fork {run}: {traits}"),
            _ => traits,
        }
    }

    /// The ways in which the runs differ, with this one's values.
    fn traits_of(&self, run: usize) -> String {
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
        parts.join(", ")
    }
}
