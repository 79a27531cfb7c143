//! From a fresh clone to the first verdict, and to the first window. The crates have been downloaded already.
//!
//! Each has a baseline: an empty program with the libraries that no such kit can do without, built in the same way.
//! The first release is timed too.

use anyhow::Result;
use tests::baseline::{self, COMMIT};
use tests::bench::seconds;
use tests::test_dir::{Ran, TestDir};
use tests::window::Window;

const LIBRARIES: &str = "its libraries, with none of the kit's code";
const NUMERICS: &str = r#"
nalgebra = { version = "0.35", features = ["serde-serialize"] }
serde = { version = "1", features = ["derive"] }
"#;
const GL_STACK: [&str; 8] = [
    "glow",
    "glutin",
    "glutin-winit",
    "imgui",
    "imgui-glow-renderer",
    "imgui-winit-support",
    "raw-window-handle",
    "winit",
];

fn main() -> Result<()> {
    let dir = TestDir::default();
    for name in ["grading", "running", "hollow-grading", "hollow-running"] {
        dir.copy_checkout(name, &["assignments", "solutions", "tests/snapshots"]);
    }
    let baseline = bare_build(&dir, "numerics", NUMERICS)?;
    println!("nalgebra with serde: {baseline:.0} s");
    let print = |what: &str, time: f64| println!("  {what}: {time:.0} s, {:.2} times that", time / baseline);
    print("first verdict (target: 1.8)", first_verdict(&dir, "grading")?);
    print(LIBRARIES, libraries_alone(&dir, "hollow-grading", "-p xtask -p hw6-given")?);
    if fetched_release(&dir, "released-grading")? {
        print(&format!("first verdict at {COMMIT}"), first_verdict(&dir, "released-grading")?);
    }

    let manifest = dir.read("running/framework/Cargo.toml");
    let is_gl = |line: &&str| line.split(' ').next().is_some_and(|name| GL_STACK.contains(&name));
    let gl_stack: Vec<_> = manifest.lines().filter(is_gl).collect();
    let baseline = bare_build(&dir, "gl", &(NUMERICS.to_owned() + &gl_stack.join("\n")))?;
    println!("those and the GL stack: {baseline:.0} s");
    let print = |what: &str, time: f64| println!("  {what}: {time:.0} s, {:.2} times that", time / baseline);
    print("first window (target: 1.3)", first_window(&dir, "running")?);
    print(LIBRARIES, libraries_alone(&dir, "hollow-running", "-p xtask -p hw6-solution -p framework")?);
    if fetched_release(&dir, "released-running")? {
        print(&format!("first window at {COMMIT}"), first_window(&dir, "released-running")?);
    }
    Ok(())
}

fn first_verdict(dir: &TestDir, checkout: &str) -> Result<f64> {
    seconds(|| {
        Ran::of(&mut dir.cargo_in(checkout, "xtask grade hw6")).says("hw6: ");
        Ok(())
    })
}

fn first_window(dir: &TestDir, checkout: &str) -> Result<f64> {
    seconds(|| {
        Window::start(dir, dir.cargo_in(checkout, "xtask run hw6 --solution"));
        Ok(())
    })
}

/// Makes a checkout of the first release, and downloads its crates. Returns false if git lacks it.
fn fetched_release(dir: &TestDir, checkout: &str) -> Result<bool> {
    if !baseline::unpack(&dir.kit.root, &dir.path(checkout))? {
        println!("  not compared with the first release, since git has no commit {COMMIT} here");
        return Ok(false);
    }
    Ran::of(&mut dir.cargo_in(checkout, "fetch")).exits(0);
    Ok(true)
}

/// The seconds that some `packages` take to build once the kit's own crates are emptied.
fn libraries_alone(dir: &TestDir, checkout: &str, packages: &str) -> Result<f64> {
    for entry in walkdir::WalkDir::new(dir.path(checkout)) {
        let path = entry?.into_path();
        if path.ends_with("src/lib.rs") {
            std::fs::write(path, "")?;
        } else if path.ends_with("src/main.rs")
            || path.is_file() && path.parent().is_some_and(|folder| folder.ends_with("src/bin"))
        {
            std::fs::write(path, "fn main() {}")?;
        }
    }
    seconds(|| {
        Ran::of(&mut dir.cargo_in(checkout, &format!("build --profile=kit {packages}"))).exits(0);
        Ok(())
    })
}

/// The seconds that an empty program takes to build, with the kit's versions and profile.
fn bare_build(dir: &TestDir, name: &str, dependencies: &str) -> Result<f64> {
    let workspace = dir.read("grading/Cargo.toml");
    let profiles = &workspace[workspace.find("[profile.dev]").unwrap_or(workspace.len())..];
    let package = "[package]\nname = \"bare\"\nedition = \"2024\"\n[dependencies]";
    dir.write(&format!("{name}/Cargo.toml"), format!("{package}{dependencies}\n{profiles}"));
    dir.write(&format!("{name}/Cargo.lock"), dir.read("grading/Cargo.lock"));
    dir.write(&format!("{name}/src/main.rs"), "fn main() {}");
    Ran::of(&mut dir.cargo_in(name, "fetch")).exits(0);
    seconds(|| {
        Ran::of(&mut dir.cargo_in(name, "build --profile=kit")).exits(0);
        Ok(())
    })
}
