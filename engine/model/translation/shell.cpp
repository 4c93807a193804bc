#include "engine/model/translation/translation.h"

namespace dart::model {
namespace {

constexpr const char* shell_script = R"template(#!/bin/sh
# Written by `dart-ci translate` from a model. Change that, not this.
# Each test runs in an empty folder. The tests print TAP, and write a trace to the file that DART_CI_TRACE names,
# or else to trace.xml.
dart_trace=${DART_CI_TRACE:-trace.xml}
case $dart_trace in /*) ;; *) dart_trace=$PWD/$dart_trace ;; esac
dart_folder=$(mktemp -d) || exit 2
: >"$dart_folder/passed"
: >"$dart_folder/failed"
dart_tests=0 dart_status=0 observed=''

# Failures come last, since the last record of a step is the one that counts.
dart_finish() {
  { printf %s ${head} && cat "$dart_folder/passed" "$dart_folder/failed" && echo '</trace>'; } >"$dart_trace" || dart_status=2
  rm -rf "$dart_folder"
}
trap dart_finish EXIT
trap 'exit 2' HUP INT TERM

${prologue}

dart_escape() {
  case $1 in
    *[\\\&\<\"[:cntrl:]]*)
      dart_text=$(printf '%s\n' "$1" | sed "s/\\\\/&&/g; s/&/\\&amp;/g; s/</\\&lt;/g; s/\"/\\&quot;/g; s/$(printf '\t')/\\\\t/g; s/[[:cntrl:]]/?/g; \$!s/\$/\\\\n/" | tr -d '\n') ;;
    *) dart_text=$1 ;;
  esac
}

# PATH PROPERTY EXPECTED ACTUAL
dart_differs() {
  dart_escape "$1"
  dart_records="$dart_records<difference kind=\"changed\" path=\"$dart_text\" property=\"$2\""
  dart_escape "$3"
  dart_records="$dart_records expected=\"$dart_text\""
  dart_escape "$4"
  dart_records="$dart_records actual=\"$dart_text\"/>"
  dart_lines="$dart_lines$1 is \"$4\", but the model says \"$3\". "
}

# A step counts as failed until it has passed.
dart_begin() {
  dart_event=$1 dart_record=$2 dart_records='' dart_lines='' dart_shown='' dart_fewest=1000000
  dart_steps=$((dart_steps + 1))
  dart_differs "$1" answer ok 'the test ended here'
  printf '<step %s verdict="failed">%s</step>\n' "$2" "$dart_records" >"$dart_folder/pending"
}

dart_complain() {
  dart_records='' dart_lines=''
  dart_differs "$dart_event" answer ok "exit status $1"
  dart_fewest=0 dart_differences=$dart_records dart_message=$dart_lines
  dart_judge
}

dart_read() {
  eval "dart_value_$1=\$3"
  dart_escape "$3"
  dart_shown="$dart_shown<show path=\"$2\" role=\"label\" value=\"$dart_text\"/>"
}

dart_observe() {
  :
${readings}}

dart_agrees() {
  case $1 in
${checks}    *) [ "$expected" = "$observed" ] ;;
  esac
}

# OUTCOME, and then INDEX VARIABLE VALUE for each variable.
dart_allow() {
  dart_candidate=$1 dart_count=0 dart_records='' dart_lines=''
  shift
  while [ $# -gt 0 ]; do
    expected=$3
    eval "observed=\$dart_value_$1"
    if ! dart_agrees "$2"; then
      dart_count=$((dart_count + 1))
      dart_differs "$2" value "$expected" "$observed"
    fi
    shift 3
  done
  [ "$dart_count" -lt "$dart_fewest" ] || return 0
  dart_fewest=$dart_count dart_outcome=$dart_candidate dart_differences=$dart_records dart_message=$dart_lines
}

dart_judge() {
  dart_verdict=passed dart_happened=" happened=\"$dart_outcome\""
  [ -z "$dart_differences" ] || dart_verdict=failed dart_happened=''
  printf '<step %s change="%s" verdict="%s"%s>%s</step>\n<change id="%s">%s</change>\n' "$dart_record" \
    "$dart_tests.$dart_steps" "$dart_verdict" "$dart_happened" "$dart_differences" "$dart_tests.$dart_steps" \
    "$dart_shown" >>"$dart_folder/$dart_verdict"
  : >"$dart_folder/pending"
  [ -z "$dart_differences" ] && return
  printf 'At step %s, %s: %s\n' "$((dart_steps - 1))" "$dart_event" "$dart_message"
  exit 1
}

dart_teardown() {
  :
${teardown}
}

dart_run() {
  dart_tests=$((dart_tests + 1))
  mkdir "$dart_folder/$dart_tests" || exit 2
  (
    cd "$dart_folder/$dart_tests" || exit
    dart_steps=0 dart_outcome=0
    trap dart_teardown EXIT
${fixture}
    "dart_test_$1"
    exit 0
  ) >"$dart_folder/output" 2>&1 </dev/null
  if [ $? -eq 0 ] && [ ! -s "$dart_folder/pending" ]; then
    echo "ok $dart_tests - $1"
  else
    echo "not ok $dart_tests - $1"
    sed 's/^/# /' "$dart_folder/output"
    cat "$dart_folder/pending" >>"$dart_folder/failed"
    dart_status=1
  fi
}

${routines}${tests}
echo "1..$dart_tests"
trap - EXIT
dart_finish
exit "$dart_status"
)template";

}  // namespace

Template shell_template() {
  return {
      .quoting = Template::Quoting::shell,
      .file = shell_script,
      .test = "\ndart_test_${id}() {\n${steps}}\ndart_run ${id}\n",
      .routine = "dart_from_${id}() {\n${steps}}\n",
      .step = "  dart_begin ${event} ${record}\n${calls}  dart_observe\n${outcomes}  dart_judge\n${forks}",
      .call = "  {\n    ${code}\n  } || dart_complain $?\n",
      .outcome = "  dart_allow ${outcome}${comparisons}\n",
      .comparison = " ${index} ${variable} ${expected}",
      .follow = "  [ \"$dart_outcome\" != ${outcome} ] || { dart_from_${id}; return; }\n",
      .stop = "  [ \"$dart_outcome\" != ${outcome} ] || return 0\n",
      .reading = "  dart_read ${index} ${variable} \"$(\n    ${code}\n  )\"\n",
      .check = "    ${variable})\n      ${code}\n      ;;\n"};
}

}  // namespace dart::model
