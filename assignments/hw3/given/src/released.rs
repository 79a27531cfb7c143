//! Names from earlier releases, which rule files may still use.

pub use crate::robot::ForwardKinematics as Hand;
