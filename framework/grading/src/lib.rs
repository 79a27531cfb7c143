//! What the author of a check writes against. A [`Check`] has a probe, which runs in the worker and returns a rule's raw
//! outputs. The judge holds those to recorded numbers and to [`laws`], in a process with no student code.

pub mod case_view;
mod check;
pub mod compare;
mod figure;
mod homework;
pub mod laws;
mod one_case;
mod serve;
pub mod snapshot;
mod table;
mod verdict;

pub use base::number;
pub use check::{Check, CheckSpec, Draw, Task, TaskSpec, find_check, probe, several};
pub use figure::Figure;
pub use homework::{Homework, in_table_order, outline};
pub use serve::serve;
pub use verdict::{Tolerance, Verdict};

/// What a file of checks usually needs.
pub mod prelude {
    pub use authoring::{Camera, Canvas, Color};
    pub use numerics::Random;
    pub use numerics::nalgebra::{Vector2, Vector3};
    pub use serde::{Deserialize, Serialize};

    pub use crate::{Check, Figure, Task, Tolerance, Verdict, laws, several};
}
