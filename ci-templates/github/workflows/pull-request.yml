# The reduced suite on each pull request. Started by hand, it records the baseline on the runner's own image.
# OWNER is whoever hosts your copy of dart-ci.
name: GUI tests

on: [pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  gui:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: OWNER/dart-ci/ci-templates/github@v0.1.0
        with:
          build: cmake -B build && cmake --build build
          command: build/app
          coverage: true
          record: ${{ github.event_name == 'workflow_dispatch' }}
          arguments: ${{ github.event_name == 'pull_request' && '--reduced' || '' }}
