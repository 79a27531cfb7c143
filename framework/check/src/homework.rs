//! What a homework's `given` crate provides, and the worker program that is made from it.

use anyhow::{Context as _, Result};
use scene::protocol::SceneInfo;
use scene::rules::RuleInfo;
use scene::worker::Worker;
use scene::{RuleTable, SceneEntry, Variant};
use serde::{Deserialize, Serialize};

use crate::Task;
use crate::case_view::CaseView;
use crate::check::AnyCheck;

pub trait Homework: 'static {
    type Rules: RuleTable;

    /// The name of its folder under `assignments/`.
    const ID: &'static str;
    const TITLE: &'static str;

    /// The first is the one that `run` opens.
    fn scenes() -> Vec<SceneEntry<Self::Rules>>;

    /// One for each rule, in the handout's order.
    fn tasks() -> Vec<Task<Self::Rules>>;
}

/// The `main` of a worker: the student's, or the solution's with its `variants`.
pub fn serve<H: Homework>(rules: H::Rules, variants: Vec<Variant<H::Rules>>) -> ! {
    let mut scenes = H::scenes();
    scenes.push(SceneEntry::of::<CaseView<H>>().unlisted());
    let tasks = H::tasks();
    let probe = move |rules: &H::Rules, id: &str, input: &str| {
        Ok((find_check(&tasks, id)?.probe)(rules, serde_json::from_str(input)?)?.to_string())
    };
    Worker { rules, variants, scenes, probe: Some(Box::new(probe)) }.serve()
}

pub(crate) fn find_check<'a, R>(tasks: &'a [Task<R>], id: &str) -> Result<&'a AnyCheck<R>> {
    let checks = || tasks.iter().flat_map(|task| &task.checks);
    checks().find(|check| check.id == id).with_context(|| {
        let ids: Vec<_> = checks().map(|check| check.id.as_str()).collect();
        format!("there is no check {}; choose one of {}", sim::text::quoted(id), ids.join(", "))
    })
}

/// A homework as `list` and `hint` see it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outline {
    pub id: String,
    pub title: String,
    pub scenes: Vec<SceneInfo>,
    pub rules: Vec<RuleInfo>,
    pub tasks: Vec<TaskOutline>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TaskOutline {
    pub rule: String,
    pub extra: bool,
    pub points: u32,
    pub hints: Vec<String>,
    pub checks: Vec<String>,
}

impl Outline {
    pub fn of<H: Homework>() -> Self {
        let outline = |task: &Task<H::Rules>| TaskOutline {
            rule: task.rule.into(),
            extra: task.extra,
            points: task.checks.iter().map(|check| check.points).sum(),
            hints: task.hints.iter().map(ToString::to_string).collect(),
            checks: task.checks.iter().map(|check| check.id.clone()).collect(),
        };
        Self {
            id: H::ID.into(),
            title: H::TITLE.into(),
            scenes: H::scenes().into_iter().map(|scene| scene.info).collect(),
            rules: H::Rules::RULES.iter().map(Into::into).collect(),
            tasks: H::tasks().iter().map(outline).collect(),
        }
    }

    pub fn rule(&self, id: &str) -> Result<&RuleInfo> {
        self.rules.iter().find(|rule| rule.id == id).with_context(|| {
            let ids: Vec<_> = self.rules.iter().map(|rule| rule.id.as_str()).collect();
            format!("{} has no rule {}; choose one of {}", self.id, sim::text::quoted(id), ids.join(", "))
        })
    }
}
