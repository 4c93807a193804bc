# A job that tests the application, and one, started by hand, that records its baseline on the same image.
spec:
  inputs:
    command:
      description: The application's command. Without it, that of dart-ci.yml is used.
      default: ""
    build:
      description: A bash script that builds the application.
      default: ""
    coverage:
      description: Add --coverage to the build's flags, and fail if no coverage is measured.
      type: boolean
      default: false
    arguments:
      description: More options for `dart-ci run`, such as --reduced or --min-line-coverage 60.
      default: ""
    config:
      description: The configuration file, if it is not dart-ci.yml.
      default: ""
    baseline:
      description: The baseline's folder.
      default: dart-baseline
    out:
      description: The reports' folder.
      default: dart-out
    against:
      description: A git revision to build and record first, in place of a stored baseline. It may be a variable.
      default: ""
    accept-label:
      description: With `against`, the merge request's label that accepts its differences.
      default: gui-change
    version:
      description: The version of dart-ci.
      default: 0.1.0
    package:
      description: The path or URL of its .deb or .tar.gz, if the image lacks it. It may be a variable.
      default: ""
    sha256:
      description: The package's checksum.
      default: ""
    name:
      description: The job's name.
      default: dart-ci
    stage:
      default: test
    image:
      default: debian:12
---
".$[[ inputs.name ]]":
  stage: $[[ inputs.stage ]]
  image: $[[ inputs.image ]]
  variables:
    DART_CI_COMMAND: {value: "$[[ inputs.command ]]", expand: false}
    DART_CI_BUILD: {value: "$[[ inputs.build ]]", expand: false}
    DART_CI_ARGUMENTS: {value: "$[[ inputs.arguments ]]", expand: false}
    DART_CI_COVERAGE: " $[[ inputs.coverage ]]" # The space keeps it a string.
    DART_CI_CONFIG: $[[ inputs.config ]]
    DART_CI_BASELINE: $[[ inputs.baseline ]]
    DART_CI_OUT: $[[ inputs.out ]]
    DART_CI_AGAINST: $[[ inputs.against ]]
    DART_CI_ACCEPT_LABEL: $[[ inputs.accept-label ]]
    DART_CI_VERSION: $[[ inputs.version ]]
    DART_CI_PACKAGE: $[[ inputs.package ]]
    DART_CI_SHA256: $[[ inputs.sha256 ]]
  script:
    - |
      # Find or install dart-ci.
      is_pinned() { [ "$(dart-ci --version 2>/dev/null)" = "dart-ci $DART_CI_VERSION" ]; }
      apt_install() {
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@"
      }
      if ! is_pinned && [ -n "$DART_CI_PACKAGE" ]; then
        tools=$(mktemp -d)
        file=$tools/${DART_CI_PACKAGE##*/}
        case $DART_CI_PACKAGE in
          *://*)
            command -v curl >/dev/null || apt_install ca-certificates curl
            curl -fsSL --retry 3 --output "$file" --url "$DART_CI_PACKAGE" ;;
          *) cp -- "$DART_CI_PACKAGE" "$file" ;;
        esac
        [ -z "$DART_CI_SHA256" ] || echo "$DART_CI_SHA256  $file" | sha256sum --check || exit 2
        case $file in
          *.deb) apt_install "$file" ;;
          *) tar -xf "$file" -C "$tools" --strip-components=1 --no-same-owner; PATH=$tools/bin:$PATH ;;
        esac
      fi
      is_pinned || { echo "dart-ci $DART_CI_VERSION is not on PATH: give its .deb or .tar.gz as the input package"; exit 2; }
    - DART_CI_LABELS=${CI_MERGE_REQUEST_LABELS:-} dart-ci job
  artifacts:
    when: always
    paths: ["$[[ inputs.out ]]/"]

"$[[ inputs.name ]]":
  extends: ".$[[ inputs.name ]]"
  coverage: '/^Line coverage: \d+\.\d+%/'
  artifacts:
    reports:
      junit: $[[ inputs.out ]]/junit.xml
      coverage_report:
        coverage_format: cobertura
        path: $[[ inputs.out ]]/cobertura.xml

"$[[ inputs.name ]]-record":
  extends: ".$[[ inputs.name ]]"
  when: manual
  allow_failure: true
  variables:
    DART_CI_RECORD: "true"
  artifacts:
    paths: ["$[[ inputs.out ]]/", "$[[ inputs.baseline ]]/"]
