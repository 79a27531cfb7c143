name: test

on:
  push:
  pull_request:
  # A new Rust can break a kit that has not changed.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest]
        rust: ["1.89", stable, beta]
        include:
          - { os: macos-latest, rust: stable }
          - { os: windows-latest, rust: stable }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt --component clippy
      - if: runner.os == 'Linux' && matrix.rust == 'stable'
        run: .ci/run
      # Lints differ between versions, so only stable's are denied.
      - if: runner.os == 'Linux' && matrix.rust != 'stable'
        run: |
          sudo apt-get update
          cargo xtask doctor --fix
          CI=false cargo xtask test --full
      # These runners have no OpenGL 3.3, so everything is built and only what draws nothing is run.
      - if: runner.os != 'Linux'
        run: |
          cargo clippy --locked --profile kit --workspace --all-targets -- --deny warnings
          cargo xtask selfcheck
          cargo build --locked --profile kit --workspace
          cargo test --locked --profile kit --workspace -- --skip pictures::
