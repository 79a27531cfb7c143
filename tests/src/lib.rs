//! What the tests in `tests/` and the programs in `src/bin/` share.

pub mod attempts;
pub mod baseline;
pub mod bench;
pub mod class;
pub mod display;
pub mod excuses;
pub mod growth;
pub mod mutation;
pub mod net;
pub mod processes;
pub mod python_peer;
pub mod rapier;
pub mod released;
pub mod speedup;
pub mod test_dir;
pub mod window;
