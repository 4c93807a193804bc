# shellcheck shell=bash
# Sourced by each check. It moves to a new project directory, which is kept if the check fails.

set -euo pipefail
# shellcheck disable=SC2034 # The checks use it.
checks=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
cd "$(mktemp --directory --tmpdir check-XXXXXX)"
trap '(($? != 0)) || rm -rf "$PWD"' EXIT

fail() {
  tail --lines=40 log
  echo "FAILED in $PWD: $*" >&2
  exit 1
}

# expect_status STATUS COMMAND...: the command's output goes to the file `log`.
expect_status() {
  local status=0
  "${@:2}" >log 2>&1 || status=$?
  ((status == $1)) || fail "\`${*:2}\` exited with status $status, expected $1"
}

# record_baseline ARGUMENT...: an application may have crashes of its own, which are approved.
record_baseline() {
  dart-ci run --record "$@" >log 2>&1 && return
  (($? == 1)) || fail "recording could not test"
  grep -E '^ +(CRASH|HANG) ' log | sort --unique || true
  expect_status 0 dart-ci approve --crashes
}

# Prints the percentage of the last run's tests that ran from snapshots.
get_snapshot_percentage() {
  awk '/^<step .* length="/ { ++tests; if (/ snapshot="true"/) ++warm } END { print int(100 * warm / tests) }' dart-out/trace.xml
}
