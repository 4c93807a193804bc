name: Package

on: workflow_call

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - {architecture: x86_64, runner: ubuntu-latest}
          - {architecture: aarch64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    # The oldest glibc that the packages will run on is this one.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: mamba-org/setup-micromamba@v3
        with: {init-shell: none}
      - run: scripts/install-toolchain
      - run: packaging/build
      - uses: actions/upload-artifact@v7
        with: {name: "packages-${{ matrix.architecture }}", path: build/packages, if-no-files-found: error}
