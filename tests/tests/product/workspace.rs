//! The rules that keep the crates apart, and the first build short.

use std::collections::BTreeSet;

use tests::test_dir::{Ran, TestDir};

/// The kit's own crates, from the bottom layer up. Those in one row are of one layer.
const LAYERS: [&str; 7] = [
    "noether-base noether-numerics",
    "noether-parallel noether-particles noether-obj",
    "noether-authoring",
    "noether-grading",
    "noether-host",
    "noether-judge noether-session",
    "noether-testing",
];

/// Each package that a build uses, with its version and features.
fn built_for(selection: &str) -> BTreeSet<String> {
    let dir = TestDir::default();
    let mut tree = dir.program(xtask::cargo::program());
    tree.current_dir(&dir.kit.root).args(["tree", "--locked", "--prefix=none", "--format={p} [{f}]"]);
    let listing = Ran::of(tree.args(selection.split(' '))).exits(0).out;
    listing.lines().filter(|line| !line.is_empty()).map(|line| line.trim_end_matches(" (*)").into()).collect()
}

fn names_built_for(packages: &str) -> Vec<String> {
    let selection: String = packages.split(' ').map(|package| format!(" --package={package}")).collect();
    let built = built_for(&format!("--edges=no-dev{selection}"));
    built.iter().map(|package| package.split(' ').next().unwrap().into()).collect()
}

#[track_caller]
fn assert_builds_none_of(packages: &str, unwanted: &str) {
    let built = names_built_for(packages);
    let found: Vec<_> = unwanted.split_whitespace().filter(|name| built.iter().any(|built| built == name)).collect();
    assert!(found.is_empty(), "{packages} builds {found:?}");
}

#[test]
fn every_program_shares_one_build_of_the_core_crates() {
    for system in ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"] {
        let everything = built_for(&format!("--workspace --target={system}"));
        for package in ["xtask", "noether-judge", "noether-player", "noether-staff"] {
            let own = built_for(&format!("--edges=no-dev --package={package} --target={system}"));
            let rebuilt: Vec<_> = own.difference(&everything).collect();
            assert!(
                rebuilt.is_empty(),
                "on {system}, another crate adds features to {rebuilt:?}; ask for them in framework/base/Cargo.toml"
            );
        }
    }
}

#[test]
fn each_layer_uses_only_those_below_it() {
    for (height, layer) in LAYERS.iter().enumerate() {
        for package in layer.split(' ') {
            assert_builds_none_of(package, &LAYERS[height..].join(" ").replace(package, ""));
        }
    }
    assert_builds_none_of("noether-numerics noether-particles", "noether-base tempfile tobj");
}

#[test]
fn xtask_does_not_wait_for_nalgebra() {
    assert_builds_none_of("xtask", "nalgebra noether-numerics noether-authoring");
}

#[test]
fn grading_builds_only_what_it_needs() {
    assert_builds_none_of("xtask hw6", "noether-session noether-particles insta");
    assert_eq!(names_built_for("xtask hw6").iter().filter(|name| *name == "syn").count(), 1);

    let homeworks = TestDir::default().kit.homeworks().unwrap();
    let ids: Vec<_> = homeworks.iter().map(|homework| homework.id.as_str()).collect();
    let solutions: String = ids.iter().map(|id| format!(" {id}-solution")).collect();
    assert_builds_none_of(
        &format!("xtask {}", ids.join(" ")),
        &format!("glow winit imgui zip csv rapier3d-f64{solutions}"),
    );
}
