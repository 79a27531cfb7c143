//! Names from earlier releases, which rule files may still use.

pub use crate::model::ForwardKinematics as Hand;
