//! Cargo's newest layout, with every setting that moves or changes a build in use at once.

use std::os::unix::fs::PermissionsExt;

use crate::checkout::Checkout;

#[test]
fn a_student_is_graded_wherever_cargo_keeps_things() {
    let mut checkout = Checkout::new();
    let script = |name: &str, body: &str| {
        let path = checkout.dir.path(name);
        checkout.dir.write(name, format!("#!/bin/sh\necho \"$@\" >> \"$0.log\"\n{body}\n"));
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        path.display().to_string()
    };
    let (wrapper, linker) = (script("wrapper", "exec \"$@\""), script("linker", "exec cc \"$@\""));
    checkout.dir.write(".cargo/config.toml", format!("[target.'cfg(all())']\nlinker = {linker:?}\n"));
    // This lets a stable cargo take the settings that a later one has by default.
    checkout.set("RUSTC_BOOTSTRAP", 1);
    checkout.set("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", true);
    checkout.set("CARGO_UNSTABLE_NO_EMBED_METADATA", true);
    checkout.set("CARGO_TARGET_DIR", checkout.dir.path("programs").display());
    checkout.set("CARGO_BUILD_BUILD_DIR", checkout.dir.path("builds").display());
    checkout.set("RUSTC_WRAPPER", wrapper);
    checkout.set("RUSTFLAGS", "-Cforce-frame-pointers=yes -Clink-arg=-Wl,-O1 -Coverflow-checks=off");

    checkout.grades();
    assert!(!checkout.dir.path("kit/target").exists() && checkout.dir.read("wrapper.log").contains("hw6_given"));
    let links = checkout.dir.read("linker.log");
    assert!(links.lines().any(|line| line.contains("-o worker") && line.contains("-Wl,-O1")), "{links}");
    checkout.hands_in();
}
