# The reduced suite on each push, and longer sequences in four shards on a schedule: see dart-nightly.yml.
# GROUP is where your GitLab has a copy of dart-ci. Set DART_CI_DEB, the URL of its package, and DART_CI_SMTP_PASSWORD
# among the project's CI/CD variables.
include:
  - project: GROUP/dart-ci
    ref: v0.1.0
    file: ci-templates/gitlab/dart-ci.yml
    rules: [{if: $CI_PIPELINE_SOURCE != "schedule"}]
    inputs:
      package: $DART_CI_DEB
      build: cmake -B build && cmake --build build
      command: build/app
      coverage: true
      arguments: --reduced

  - project: GROUP/dart-ci
    ref: v0.1.0
    file: ci-templates/gitlab/dart-ci.yml
    rules: [{if: $CI_PIPELINE_SOURCE == "schedule"}]
    inputs:
      name: nightly
      package: $DART_CI_DEB
      build: cmake -B build && cmake --build build
      coverage: true
      config: dart-nightly.yml
      baseline: dart-nightly-baseline
  - project: GROUP/dart-ci
    ref: v0.1.0
    file: ci-templates/gitlab/shards.yml
    rules: [{if: $CI_PIPELINE_SOURCE == "schedule"}]
    inputs: {name: nightly, shards: 4}
