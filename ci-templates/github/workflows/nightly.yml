# Longer sequences each night, with e-mail: see dart-nightly.yml. Started by hand, it records their baseline.
# OWNER is whoever hosts your copy of dart-ci.
name: Nightly GUI tests

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gui:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: OWNER/dart-ci/ci-templates/github@v0.1.0
        env:
          DART_CI_SMTP_PASSWORD: ${{ secrets.SMTP_PASSWORD }}
        with:
          build: cmake -B build && cmake --build build
          coverage: true
          config: dart-nightly.yml
          baseline: dart-nightly-baseline
          record: ${{ github.event_name == 'workflow_dispatch' }}
