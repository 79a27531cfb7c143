//! From a fresh clone to the first verdict, and to the first window. The crates have been downloaded already.
//!
//! Each has a baseline: an empty program with the libraries that no such kit can do without, built in the same way.

use anyhow::Result;
use tests::bench::seconds;
use tests::test_dir::{Ran, TestDir};
use tests::window::Window;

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
    for name in ["grading", "running"] {
        dir.copy_checkout(name, &["assignments", "solutions", "tests/snapshots"]);
    }
    let baseline = bare_build(&dir, "numerics", NUMERICS)?;
    let verdict = seconds(|| {
        Ran::of(&mut dir.cargo_in("grading", "xtask grade hw6")).says("hw6: ");
        Ok(())
    })?;
    println!(
        "first verdict: {verdict:.0} s, {:.2} times the {baseline:.0} s of nalgebra with serde (target: 1.8)",
        verdict / baseline
    );

    let manifest = dir.read("running/framework/Cargo.toml");
    let is_gl = |line: &&str| line.split(' ').next().is_some_and(|name| GL_STACK.contains(&name));
    let gl_stack: Vec<_> = manifest.lines().filter(is_gl).collect();
    let baseline = bare_build(&dir, "gl", &(NUMERICS.to_owned() + &gl_stack.join("\n")))?;
    let window = seconds(|| {
        Window::start(&dir, dir.cargo_in("running", "xtask run hw6 --solution"));
        Ok(())
    })?;
    println!(
        "first window: {window:.0} s, {:.2} times the {baseline:.0} s of those and the GL stack (target: 1.3)",
        window / baseline
    );
    Ok(())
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
