#pragma once

#include <array>
#include <string>

namespace dart {

// What a CI template hands to `dart-ci job`. Variables are the one way in which every CI system can pass on
// text without a shell reading it.
struct JobInputs {
  std::string build, coverage, command, arguments, config, baseline, out, record, shard, merge, against,
      labels, accept_label;
};

struct JobVariable {
  const char* name;
  std::string JobInputs::* input;
  const char* meaning;
};

inline constexpr auto job_variables = std::to_array<JobVariable>({
    {"DART_CI_BUILD", &JobInputs::build, "A bash script that builds the application"},
    {"DART_CI_COVERAGE", &JobInputs::coverage, "true: build with --coverage, and insist on coverage"},
    {"DART_CI_COMMAND", &JobInputs::command, "The application's command, split as a shell would"},
    {"DART_CI_ARGUMENTS", &JobInputs::arguments, "More options for `run`, split likewise"},
    {"DART_CI_CONFIG", &JobInputs::config, "As --config"},
    {"DART_CI_BASELINE", &JobInputs::baseline, "As --baseline"},
    {"DART_CI_OUT", &JobInputs::out, "As --out"},
    {"DART_CI_RECORD", &JobInputs::record, "true: as --record"},
    {"DART_CI_SHARD", &JobInputs::shard, "As --shard"},
    {"DART_CI_MERGE", &JobInputs::merge, "A folder of shards to merge, instead of building and running"},
    {"DART_CI_AGAINST", &JobInputs::against, "A git revision whose build gives the baseline"},
    {"DART_CI_LABELS", &JobInputs::labels, "The pull request's labels, with commas between"},
    {"DART_CI_ACCEPT_LABEL", &JobInputs::accept_label,
     "The label that accepts its differences (default: gui-change)"},
});

}  // namespace dart
