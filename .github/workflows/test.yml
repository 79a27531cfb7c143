name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component rustfmt --component clippy
      - run: rustup default stable
      - if: runner.os == 'Linux'
        run: cargo xtask test
      # These runners have no OpenGL 3.3, so everything is built and only what draws nothing is run.
      - if: runner.os != 'Linux'
        shell: bash
        run: |
          cargo clippy --locked --profile kit --workspace --all-targets -- --deny warnings
          cargo xtask selfcheck
          cargo build --locked --profile kit --workspace
          cargo test --locked --profile kit --workspace -- --skip pictures::

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.89 --profile minimal
      - run: cargo +1.89 check --locked --workspace --all-targets
