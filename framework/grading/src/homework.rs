//! What a homework's `given` crate provides.

use authoring::{RuleTable, SceneEntry};
use base::outline::Outline;

use crate::Task;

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

/// Puts `tasks` in the order of the table of rules, which is then the handout's.
pub fn in_table_order<R: RuleTable>(mut tasks: Vec<Task<R>>) -> Vec<Task<R>> {
    tasks.sort_by_cached_key(|task| R::RULES.iter().position(|rule| rule.id == task.spec.rule));
    tasks
}

/// Describes a homework to the programs that do not link it.
pub fn outline<H: Homework>() -> Outline {
    Outline {
        id: H::ID.into(),
        title: H::TITLE.into(),
        scenes: H::scenes().into_iter().map(|scene| scene.info).collect(),
        rules: H::Rules::RULES.iter().map(Into::into).collect(),
        tasks: H::tasks().iter().map(|task| task.spec.outline()).collect(),
    }
}
