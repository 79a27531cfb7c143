#!/usr/bin/env bash
# Builds everything once, so that a run compiles only the student's rules. No OpenGL is needed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
[ -d "$root/source/kit" ] || root=/autograder
umask 022

if ! command -v cc >/dev/null || ! command -v curl >/dev/null; then
  apt-get update
  apt-get install -y --no-install-recommends gcc libc6-dev curl ca-certificates
fi
if ! command -v cargo >/dev/null; then
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --default-toolchain {rust}
  export PATH="$HOME/.cargo/bin:$PATH"
fi

cd "$root/source/kit"
cargo build --locked --profile kit --package noether-staff
CARGO_MANIFEST_DIR=$PWD/xtask "${CARGO_TARGET_DIR:-target}/kit/noether-staff" prepare-autograder {homework} "$root"
chmod 700 "$root/source"
