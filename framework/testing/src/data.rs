//! Other courses' files, which some tests are held to and which the kit may not ship.

use std::path::{Path, PathBuf};

/// A file or folder under `NOETHER_REAL_DATA`.
///
/// Begin the test's name with `real_data_`, and mark it `#[ignore = "needs NOETHER_REAL_DATA"]`. `cargo xtask test`
/// then runs it where the variable is set, and elsewhere it shows as skipped.
#[track_caller]
pub fn real_data(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("NOETHER_REAL_DATA").expect("NOETHER_REAL_DATA names a folder")).join(path)
}
