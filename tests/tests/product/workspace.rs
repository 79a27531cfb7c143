//! The rules that keep the crates apart, and the first build short.

use std::collections::BTreeSet;

use tests::desk::{Desk, Ran};

/// Each package that a build uses, with its features.
fn built_for(selection: &str) -> BTreeSet<String> {
    let desk = Desk::default();
    let mut tree = desk.program(xtask::cargo::program());
    tree.current_dir(&desk.kit.root)
        .args(["tree", "--locked", "--prefix=none", "--format={p} [{f}]"])
        .args(selection.split(' '));
    Ran::of(&mut tree).exits(0).out.lines().map(|line| line.trim_end_matches(" (*)").into()).collect()
}

#[test]
fn every_program_shares_one_build_of_the_core_crates() {
    let core = built_for("--edges=no-dev --package=noether-check");
    let everything = built_for("--workspace");
    let rebuilt: Vec<_> = core.difference(&everything).collect();
    assert!(rebuilt.is_empty(), "another crate adds features to {rebuilt:?}; ask for them in framework/sim/Cargo.toml");
}

#[test]
fn grading_builds_no_opengl_no_solution_and_no_staff_crate() {
    let homeworks = Desk::default().kit.homeworks().unwrap();
    let packages: String = homeworks.iter().map(|homework| format!(" --package={}", homework.id)).collect();
    for package in built_for(&format!("--edges=no-dev --package=xtask{packages}")) {
        let name = package.split(' ').next().unwrap();
        assert!(
            !["glow", "winit", "imgui", "zip", "csv", "rapier3d-f64"].contains(&name) && !name.ends_with("-solution"),
            "{name}"
        );
    }
}
