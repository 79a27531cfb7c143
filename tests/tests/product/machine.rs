//! What the kit does about a machine that lacks something. The package manager here is a script that only takes notes.

#![cfg(target_os = "linux")]

use std::os::unix::fs::{PermissionsExt, symlink};

use tests::test_dir::{Ran, TestDir};
use xtask::system::find_program;

/// Runs a command with nobody to ask, on a machine that has only the `programs` named.
fn run_with_only(dir: &TestDir, programs: &str, line: &str) -> Ran {
    std::fs::create_dir_all(dir.path("bin")).unwrap();
    for name in programs.split(' ') {
        let _ = symlink(find_program(name).unwrap(), dir.path("bin").join(name));
    }
    Ran::of(dir.command(line).env("PATH", dir.path("bin")).env("CI", "true"))
}

fn add_package_manager(dir: &TestDir) {
    for (name, script) in [("apt-get", "echo \"$@\" >> installed.txt; exit 1"), ("sudo", "exec env \"$@\"")] {
        dir.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(dir.path("bin").join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
}

#[test]
fn only_what_the_first_two_commands_need_is_installed_unasked() {
    let dir = TestDir::default();
    add_package_manager(&dir);
    run_with_only(&dir, "env c++", "render hw6 --solution --out a.mp4")
        .exits(2)
        .says("install them with")
        .says("ffmpeg");
    assert!(!dir.path("installed.txt").exists());
    run_with_only(&dir, "env c++", "test").exits(2);
    assert!(dir.read("installed.txt").contains("xdotool xvfb"));
}

#[test]
fn doctor_carries_on_where_it_cannot_install() {
    let dir = TestDir::default();
    run_with_only(&dir, "c++ Xvfb xdotool gdb", "doctor --fix")
        .says("○ writing .mp4 clips (optional) needs ffmpeg")
        .says("✓ OpenGL")
        .says("To install them yourself");
}

#[test]
fn doctor_gives_no_tick_to_an_old_opengl() {
    let dir = TestDir::default();
    let ran = Ran::of(dir.command("doctor").env("MESA_GL_VERSION_OVERRIDE", "2.1")).exits(1).says("✗ OpenGL 3.3");
    assert!(!ran.out.contains("✓ OpenGL"));
}
