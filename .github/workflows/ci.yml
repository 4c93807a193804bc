name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    # scripts/test-distributions mounts root file systems.
    container: {image: "debian:12", options: --privileged}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, scripts/demo, scripts/sanitize]
    steps:
      # Without git, the checkout is an archive, and the linters cannot list the files.
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with: {init-shell: none}
      - run: scripts/install-toolchain
      - run: ${{ matrix.script }}

  # The demo as a user would run it: from the package, through the action, on a plain runner.
  package:
    uses: ./.github/workflows/package.yml

  action:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      CMAKE_BUILD_TYPE: Debug
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: actions/download-artifact@v8
        with: {name: packages-x86_64, path: packages}
      - run: sudo apt-get update -qq && sudo apt-get install -qq --no-install-recommends qt6-base-dev
      - name: Record the notepad
        uses: ./ci-templates/github
        with:
          package: packages
          build: cmake -S examples/notepad -B build && cmake --build build
          command: build/notepad
          coverage: true
          record: true
          artifact: recording
      - name: Test it with a regression
        id: regression
        continue-on-error: true
        uses: ./ci-templates/github
        with:
          build: cmake -S examples/notepad -B build -DNOTEPAD_REGRESSION=ON && cmake --build build
          command: build/notepad
          coverage: true
      - name: Check that it was caught
        env:
          STATUS: ${{ steps.regression.outputs.status }}
        run: test "$STATUS" = 1
