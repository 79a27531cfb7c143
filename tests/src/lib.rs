//! What the tests in `tests/` and the benchmarks in `src/bin/` share.

pub mod bench;
pub mod class;
pub mod desk;
pub mod window;
