//! What the tests of a homework's solution share.

mod data;
mod in_process;
mod snapshots;

pub use data::real_data;
pub use snapshots::{assert_first_release_snapshots, assert_snapshots};
