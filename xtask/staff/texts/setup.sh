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
if ! command -v rustup >/dev/null; then
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --default-toolchain none
  export PATH="$HOME/.cargo/bin:$PATH"
fi
# This is the Rust that the students' copy pins.
export RUSTUP_TOOLCHAIN={rust}
rustup which cargo >/dev/null 2>&1 || rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

cd "$root/source/kit"
cargo --locked xtask prepare-autograder {homework} "$root"
chmod 700 "$root/source"
