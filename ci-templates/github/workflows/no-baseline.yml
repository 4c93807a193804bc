# Compares each pull request with the build of its target. The label gui-change accepts its differences.
# OWNER is whoever hosts your copy of dart-ci.
name: GUI tests against the target

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

jobs:
  gui:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        # The commit under test merges the pull request into its first parent.
        with: {fetch-depth: 2, persist-credentials: false}
      - uses: OWNER/dart-ci/ci-templates/github@v0.1.0
        with:
          build: cmake -B build && cmake --build build
          command: build/app
          against: HEAD^1
