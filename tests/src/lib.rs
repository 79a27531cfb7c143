//! What the tests in `tests/` and the programs in `src/bin/` share.

pub mod bench;
pub mod class;
pub mod desk;
pub mod growth;
pub mod mutation;
pub mod processes;
pub mod window;
