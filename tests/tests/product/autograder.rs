//! The Gradescope autograder, set up and run as Gradescope does.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::Value;
use tests::test_dir::{Ran, TestDir, beginning_with};

fn unzip(archive: &Path, folder: &Path) {
    zip::ZipArchive::new(std::fs::File::open(archive).unwrap()).unwrap().extract(folder).unwrap();
}

#[test]
#[ignore = "slow, and needs root"]
fn as_root_the_autograder_marks_a_submission_and_keeps_its_secrets() {
    let dir = TestDir::default();
    dir.run("gradescope hw0 --out autograder.zip").exits(0);
    // The students' user must be able to reach it, which rules out the test's folder.
    let root = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o755)).tempdir().unwrap();
    let (root, source) = (root.path(), root.path().join("source"));
    unzip(&dir.path("autograder.zip"), &source);
    assert!(source.join("run_autograder").exists() && !source.join("kit/solutions/hw0").exists());
    let pin = std::fs::read_to_string(source.join("kit/rust-toolchain.toml")).unwrap();
    let channel = pin.split('"').nth(1).unwrap();
    assert!(
        std::fs::read_to_string(source.join("setup.sh")).unwrap().contains(&format!("RUSTUP_TOOLCHAIN={channel}\n"))
    );

    // Files that look older than this checkout's builds of them need not be built again.
    dir.copy_builds("lent");
    let mut find = dir.program("find");
    Ran::of(find.current_dir(source.join("kit")).args(". -type f -exec touch -t 200001010000 {} +".split(' ')))
        .exits(0);
    let mut setup = dir.program(source.join("setup.sh"));
    setup.envs(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|name| (name, dir.path("lent/target"))));
    Ran::of(&mut setup).exits(0);
    std::fs::copy(source.join("run_autograder"), root.join("run_autograder")).unwrap();

    let results_of = |sources| -> Value {
        dir.put("rules", &sources);
        dir.run("submit hw0 --name Li --rules rules").exits(0);
        unzip(&dir.path("li_hw0.zip"), &root.join("submission"));
        Ran::of(dir.program("prlimit").arg("--data=805306368").arg(root.join("run_autograder"))).exits(0);
        serde_json::from_slice(&std::fs::read(root.join("results/results.json")).unwrap()).unwrap()
    };
    let solved = results_of(dir.solution("hw0"));
    assert!(
        solved["score"] == 100.0 && solved["tests"][1]["status"] == "passed" && solved["tests"][1]["number"] == "2",
        "{solved}"
    );

    let peek = format!("std::fs::read({:?}).unwrap();", source.join("setup.json"));
    let refused = results_of(beginning_with(dir.solution("hw0"), "hops.rs", "next-hop", &peek));
    assert!(refused["score"].as_f64() < Some(100.0) && refused.to_string().contains("PermissionDenied"), "{refused}");
    assert!(refused["output"].as_str().unwrap().contains("fails only because it was confined"), "{refused}");
}
