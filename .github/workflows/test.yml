name: Test and release

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo test --locked

  attach:
    if: github.event_name == 'release'
    needs: test
    permissions:
      contents: write
    strategy:
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --path transpiler --root package
      - name: Attach the command to the release
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          archive="bas2rs-$RUNNER_OS-$RUNNER_ARCH.tar.gz"
          cp LICENSE-APACHE LICENSE-MIT NOTICE.md package/bin
          tar -czf "$archive" -C package/bin .
          gh release upload "$TAG" "$archive"
