- id: dart-ci
  name: GUI tests (dart-ci)
  description: Stops a push unless the GUI tests that its changes touch pass.
  entry: ci-templates/git/pre-push
  language: script
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0
