# The whole suite on four machines. Started by hand, it records the baseline.
# OWNER is whoever hosts your copy of dart-ci.
name: GUI tests in shards

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: OWNER/dart-ci/ci-templates/github@v0.1.0
        with:
          build: cmake -B build && cmake --build build
          command: build/app
          coverage: true
          record: ${{ github.event_name == 'workflow_dispatch' }}
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: OWNER/dart-ci/ci-templates/github@v0.1.0
        with:
          merge: true
          record: ${{ github.event_name == 'workflow_dispatch' }}
          arguments: --min-line-coverage 50
