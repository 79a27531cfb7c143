//! Grading. A [`Check`] is a probe, which runs in the worker and returns a rule's raw outputs, and a judge, which runs
//! in a process with no student code and holds those outputs to recorded numbers and to [`laws`].

pub mod case_view;
mod check;
pub mod compare;
mod homework;
pub mod job;
mod judge;
pub mod launch;
pub mod laws;
mod prober;
pub mod record;
pub mod report;
mod selfcheck;
pub mod snapshot;
mod verdict;

pub use check::{Check, Draw, Task, several};
pub use homework::{Homework, Outline, TaskOutline, serve};
pub use job::judge_main;
pub use selfcheck::{Margin, Proof};
pub use verdict::{Tolerance, Verdict, number};

/// What a file of checks usually needs.
pub mod prelude {
    pub use scene::{Camera, Canvas, Color};
    pub use serde::{Deserialize, Serialize};
    pub use sim::Random;
    pub use sim::nalgebra::{Vector2, Vector3};

    pub use crate::{Check, Task, Tolerance, Verdict, laws, several};
}
