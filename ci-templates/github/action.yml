name: dart-ci
description: Generated GUI regression tests for a Linux desktop application

inputs:
  command:
    description: The application's command. Without it, that of dart-ci.yml is used.
  build:
    description: A bash script that builds the application.
  coverage:
    description: Add --coverage to the build's flags, and fail if no coverage is measured.
    default: "false"
  arguments:
    description: More options for `dart-ci run`, such as --reduced or --min-line-coverage 60.
  config:
    description: The configuration file, if it is not dart-ci.yml.
  baseline:
    description: The baseline's folder.
    default: dart-baseline
  out:
    description: The reports' folder.
    default: dart-out
  record:
    description: Record the baseline afresh, and upload it.
    default: "false"
  against:
    description: A git revision to build and record first, in place of a stored baseline.
  accept-label:
    description: With `against`, the pull request's label that accepts its differences.
    default: gui-change
  shard:
    description: I/N, to run one share of the tests.
  merge:
    description: Download the shards of this workflow run and merge them, instead of testing.
    default: "false"
  artifact:
    description: The name of the uploaded reports, and the start of the names of shards and baseline.
    default: dart-out
  version:
    description: The version of dart-ci. The default is that of this action.
  package:
    description: The path or URL of its .deb or .tar.gz. The default is from the releases of this action's repository.
  sha256:
    description: The package's checksum.
  token:
    description: A token that can read the releases of this action's repository, if that is private.

outputs:
  status:
    description: 0 passed, 1 failed, 2 could not test.
    value: ${{ steps.test.outputs.status }}

runs:
  using: composite
  steps:
    - name: Find or install dart-ci
      shell: bash
      env:
        DART_CI_VERSION: ${{ inputs.version }}
        DART_CI_PACKAGE: ${{ inputs.package }}
        DART_CI_SHA256: ${{ inputs.sha256 }}
        REPOSITORY: ${{ github.action_repository }}
        TOKEN: ${{ inputs.token }}
      run: |
        if [[ -z $DART_CI_PACKAGE && -n $REPOSITORY && -n $TOKEN ]]; then
          export DART_CI_TOKEN=$TOKEN
          DART_CI_PACKAGE="$GITHUB_API_URL/repos/$REPOSITORY/releases/tags/v{version}"
        elif [[ -z $DART_CI_PACKAGE && -n $REPOSITORY ]]; then
          DART_CI_PACKAGE="$GITHUB_SERVER_URL/$REPOSITORY/releases/download/v{version}"
        fi
        folder=$(bash "$GITHUB_ACTION_PATH/install.sh" "$RUNNER_TEMP/dart-ci")
        command -v dart-ci | grep -qxF "$folder/dart-ci" || echo "$folder" >>"$GITHUB_PATH"

    - name: Download the shards
      if: inputs.merge == 'true'
      uses: actions/download-artifact@v8
      with:
        pattern: ${{ inputs.artifact }}-shard-*
        path: ${{ inputs.out }}-shards

    - name: Test
      id: test
      shell: bash
      env:
        DART_CI_COMMAND: ${{ inputs.command }}
        DART_CI_BUILD: ${{ inputs.build }}
        DART_CI_COVERAGE: ${{ inputs.coverage }}
        DART_CI_ARGUMENTS: ${{ inputs.arguments }}
        DART_CI_CONFIG: ${{ inputs.config }}
        DART_CI_BASELINE: ${{ inputs.baseline }}
        DART_CI_OUT: ${{ inputs.out }}
        DART_CI_RECORD: ${{ inputs.record }}
        DART_CI_AGAINST: ${{ inputs.against }}
        DART_CI_ACCEPT_LABEL: ${{ inputs.accept-label }}
        DART_CI_LABELS: ${{ join(github.event.pull_request.labels.*.name, ',') }}
        DART_CI_SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
      run: |
        if [[ ${MERGE,,} == true ]]; then export DART_CI_MERGE=$DART_CI_OUT-shards; fi
        if [[ $DART_CI_SHARD =~ ^[0-9]+ ]]; then echo "suffix=-shard-${BASH_REMATCH[0]}" >>"$GITHUB_OUTPUT"; fi
        status=0
        dart-ci job || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"
        exit "$status"

    - name: Upload the reports
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}${{ steps.test.outputs.suffix }}
        path: ${{ inputs.out }}
        overwrite: true

    - name: Upload the baseline
      if: >-
        ${{ !cancelled() && inputs.record == 'true' && inputs.shard == ''
        && steps.test.outputs.status != '' && steps.test.outputs.status != '2' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}-baseline
        path: ${{ inputs.baseline }}
        overwrite: true
