//! The paths of the first release's `noether-check`, so that programs written against it still build.
//!
//! New code uses `noether-grading` to write a check, `noether-judge` for its judge and `noether-testing` in its tests.

pub mod laws;

pub use base::outline::TaskOutline;
pub use base::proof::{Margin, Proof};
pub use base::{launch, report};
pub use grading::*;
pub use judge::first_release_main as judge_main;

pub mod prelude {
    pub use grading::prelude::*;

    pub use crate::laws;
}

pub mod case_view {
    pub use base::launch::CASE_SCENE as SCENE;
    pub use grading::case_view::*;
}

pub mod job {
    pub use base::job::*;

    pub use crate::judge_main;
}

pub mod record {
    pub use testing::assert_first_release_snapshots as assert_snapshots;
}

/// A copy of `base::outline::Outline`, which lies below [`Homework`] and so cannot have [`Outline::of`].
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Outline {
    pub id: String,
    pub title: String,
    pub scenes: Vec<base::outline::SceneInfo>,
    pub rules: Vec<base::rules::RuleInfo>,
    pub tasks: Vec<TaskOutline>,
}

impl Outline {
    pub fn of<H: Homework>() -> Self {
        outline::<H>().into()
    }

    pub fn rule(&self, id: &str) -> anyhow::Result<&base::rules::RuleInfo> {
        base::outline::find_rule(&self.id, &self.rules, id)
    }
}

impl From<base::outline::Outline> for Outline {
    fn from(base::outline::Outline { id, title, scenes, rules, tasks }: base::outline::Outline) -> Self {
        Self { id, title, scenes, rules, tasks }
    }
}
