//! Code and stored files of the first release. `tests/released/README.md` says where they come from.

use crate::test_dir::{TestDir, copy_tree};

/// Puts them in the test's folder, under `released` and `stored`.
pub fn unpack(dir: &TestDir) {
    let folder = dir.kit.root.join("tests/released");
    let archive = std::fs::File::open(folder.join("0.1.0.tar.gz")).expect("the archive is in the checkout");
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(dir.path("")).expect("the archive is whole");
    copy_tree(&folder.join("paths.rs"), &dir.path("released/paths.rs"));
}
