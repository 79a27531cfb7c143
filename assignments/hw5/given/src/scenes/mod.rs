//! The scenes, one a file, and what they share.

mod arrows;
mod drop;
mod figure;
mod mouse;
mod spin;

pub use drop::Fall;
pub use spin::Spin;

use crate::ode::Solver;

authoring::choice! {
    pub enum Method { Midpoint = "midpoint", Newmark = "newmark" }
}

impl Method {
    fn solver(self, beta: f64, gamma: f64) -> Solver {
        match self {
            Self::Midpoint => Solver::Midpoint,
            Self::Newmark => Solver::Newmark { beta, gamma },
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Midpoint => Self::Newmark,
            Self::Newmark => Self::Midpoint,
        }
    }
}
