name: Release

# A tag makes a draft release. A run by hand only builds, and keeps the files as artifacts.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      # Each platform builds on its own hardware, so that what it builds can be tried.
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-22.04 }
          - { platform: linux-aarch64, runner: ubuntu-22.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-aarch64, runner: macos-15 }
          - { platform: windows-x86_64, runner: windows-2025 }
    env:
      NAME: rowgames-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable

      - name: Build the wheel, which carries the command
        run: |
          if [[ $RUNNER_OS == Linux ]]; then
            # Zig links against an old C library, so the wheel works on older systems than this.
            pip install 'maturin[zig]>=1.9.4,<2'
            maturin build --release --locked --out dist --zig --compatibility manylinux2014
          else
            pip install 'maturin>=1.9.4,<2'
            maturin build --release --locked --out dist
          fi
      - name: Build the source distribution
        if: matrix.platform == 'linux-x86_64'
        run: maturin sdist --out dist

      - name: Build the binary
        run: |
          cargo build --release --locked --package rowgames-cli
          mkdir "$NAME"
          cp README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            cp target/release/rowgames.exe "$NAME"
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            cp target/release/rowgames "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - name: Try both
        run: |
          pip install --no-index dist/*.whl
          try() {
            test "$("$@" zuma solve RRWWRRBBRR WB --format plain)" = 2
            "$@" check flip crates/rowgames-cli/tests/solutions/flip.py --cases 50
          }
          try "$NAME/rowgames"
          try rowgames
          try python -m rowgames

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          test -f "rowgames-${GITHUB_REF_NAME#v}.tar.gz" || { echo "the tag is not the version"; exit 1; }
          sha256sum rowgames-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
