//! The student's whole loop under each of cargo's layouts, and across an update of Rust.

use crate::checkout::Checkout;

#[test]
fn the_loop_survives_an_update_and_each_new_layout() {
    let mut checkout = Checkout::new();
    checkout.dir.copy_builds("kit");
    checkout.grades();

    // The checkout is built already, as it is when `rustup update` brings a Rust with another layout.
    checkout.toolchain = Some("nightly");
    checkout.set("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", true);
    checkout.grades();
    checkout.plays();

    checkout.set("CARGO_UNSTABLE_NO_EMBED_METADATA", true);
    checkout.grades();
    checkout.plays();
    checkout.hands_in();
    checkout.run("release ../course").exits(0).says("It pins Rust nightly-");
}

#[test]
fn the_loop_works_with_a_build_folder_apart() {
    let mut checkout = Checkout::new();
    checkout.dir.copy_builds("builds");
    checkout.set("CARGO_BUILD_BUILD_DIR", checkout.dir.path("builds/target").display());
    checkout.grades();
    checkout.plays();
    checkout.hands_in();
}
