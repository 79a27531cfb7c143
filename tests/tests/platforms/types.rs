//! Clippy on the code for systems that cannot be run here.

use tests::test_dir::{Ran, TestDir};

fn lint(target: &str) {
    let kit = TestDir::default().kit;
    let mut clippy = xtask::cargo::command(&kit, "clippy");
    clippy.args(["--locked", "--workspace", "--all-targets", "--target", target]);
    for homework in kit.homeworks().unwrap().iter().filter(|homework| homework.is_edited()) {
        clippy.args(["--exclude", &homework.id]);
    }
    // A check links nothing, so imgui's C++ need not be compiled. A folder apart keeps that from a real build.
    clippy.envs(["CC", "CXX", "AR"].map(|tool| (format!("{tool}_{}", target.replace('-', "_")), "true")));
    let folder = kit.cache().join("types");
    clippy.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    Ran::of(clippy.args(["--", xtask::system::clippy_flag()])).exits(0);
}

#[test]
fn windows() {
    lint("x86_64-pc-windows-gnu");
}

#[test]
fn macos() {
    lint("aarch64-apple-darwin");
}
