//! The checks of the extra-credit rules.

pub mod floor;
pub mod guard;
pub mod implicit;
pub mod pendulum;
pub mod stability;
