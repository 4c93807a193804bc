#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <format>
#include <iostream>

#include "dart-ci/ci_system.h"
#include "dart-ci/command_line.h"
#include "dart-ci/commands/commands.h"
#include "dart-ci/configuration/shell_words.h"
#include "dart-ci/job_inputs.h"
#include "dart-ci/output_folder.h"
#include "dart-ci/project.h"
#include "dart-ci/recording.h"
#include "engine/documents/baseline_folder.h"
#include "engine/run/approval.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/git/worktree.h"
#include "platform/process/child_process.h"
#include "platform/process/tool.h"
#include "platform/symbols/places.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

namespace fs = std::filesystem;

bool is_true(const char* name, const std::string& value) {
  const std::string word = upper_case(value);
  if (word != "TRUE" && word != "FALSE" && !word.empty())
    throw Error("the input `{}` is {}: write true or false", name, quote(value));
  return word == "TRUE";
}

std::vector<std::string> words_of(const char* name, const std::string& text) {
  try {
    return text.empty() ? std::vector<std::string>() : split_shell_words(text);
  } catch (const Error& error) {
    throw Error("the input `{}`: {}", name, error.what());
  }
}

// The command line of `job` itself gives what the inputs leave at its default.
Options options_for(const JobInputs& inputs, const Options& given) {
  std::vector<std::string> words = words_of("arguments", inputs.arguments);
  words.insert(words.begin(), "run");
  for (const auto& [option, value] : {std::pair{"--config=", inputs.config},
                                      {"--baseline=", inputs.baseline},
                                      {"--out=", inputs.out},
                                      {"--shard=", inputs.shard}}) {
    if (!value.empty()) words.insert(words.begin() + 1, option + value);
  }
  Options options = parse_options(words);
  if (!options.config) options.config = given.config;
  if (options.baseline == default_baseline) options.baseline = given.baseline;
  if (options.out == default_out) options.out = given.out;
  if (options.jobs == 0) options.jobs = given.jobs;
  if (options.command.empty()) options.command = given.command;
  if (!inputs.command.empty()) options.command = words_of("command", inputs.command);
  if (is_true("record", inputs.record)) options.record = true;
  if (is_true("coverage", inputs.coverage) && !options.gates.lines) options.gates.lines = 0;
  return options;
}

// CMake, Meson and Autotools all read these when they first configure a build.
void add_coverage_flags() {
  for (const char* name : {"CFLAGS", "CXXFLAGS", "LDFLAGS"})
    setenv(name, std::string(trim(variable(name) + " --coverage -g")).c_str(), 1);
}

void build(const std::string& script, const std::string& what) {
  if (script.empty()) return;
  std::cout << log_safe("Building " + what) << std::endl;
  const ExitStatus status =
      ChildProcess(
          {.arguments = {find_program("bash").value_or("/bin/bash"), "-eo", "pipefail", "-c", script}},
          {.output = STDOUT_FILENO, .errors = STDERR_FILENO, .inherits_environment = true})
          .wait();
  if (status.code != 0 || status.signal != 0)
    throw Error("the build of {} failed: its output is above", what);
}

class InFolder {
 public:
  explicit InFolder(const fs::path& folder) { current_path(folder); }
  ~InFolder() { current_path(before_, ignored_); }

 private:
  fs::path before_ = fs::current_path();
  std::error_code ignored_;
};

// Returns how many there were.
std::size_t make_faults_known(const Trace& recording, const Options& options) {
  std::vector<bool> chosen;
  for (const Finding& finding : recording.findings) chosen.push_back(finding.fault && is_approvable(finding));
  const std::size_t faults = std::ranges::count(chosen, true);
  if (faults > 0) {
    store_baseline(options,
                   baseline_documents(dart::approve(load_baseline(options)->baseline, recording, chosen)));
  }
  return faults;
}

// Builds the revision in a checkout of its own, and records that into the options' baseline.
void record_revision(const JobInputs& inputs, const Options& options) {
  const Worktree worktree(inputs.against);
  const ScratchFolder reports;
  Options recording;
  recording.baseline = absolute(options.baseline);
  recording.out = reports.path();
  recording.command = options.command;
  recording.jobs = options.jobs;
  recording.cold = options.cold;
  recording.record = true;
  // The change that adopts dart-ci brings the configuration with it.
  const fs::path config = find_configuration_file(options);
  if (options.config) recording.config = worktree.counterpart(config);
  if (exists(config) && !exists(worktree.counterpart(config)))
    write_file(worktree.counterpart(config), read_file(config));

  const InFolder there(worktree.counterpart("."));
  build(inputs.build, inputs.against);
  const Configuration configuration = configuration_for(recording);
  for (const std::string& word : configuration.application.command) {
    if (is_inside(word, worktree.original())) {
      throw Error("the command has {}, so the build would be compared with itself: make that path relative",
                  word);
    }
  }
  const Trace trace = record_baseline(configuration, recording, {});
  if (trace.baseline.empty()) {
    throw Error("{} gave no baseline: {}", inputs.against,
                trace.cancelled          ? "the run was cancelled"
                : trace.findings.empty() ? "it offered no event that could be performed"
                                         : trace.findings.front().headline);
  }
  const std::size_t faults = make_faults_known(trace, recording);
  std::cout << log_safe(std::format("Recorded {} from {}, with {}", counted(trace.suite.test_count(), "test"),
                                    inputs.against, counted(faults, "known failure")))
            << std::endl;
}

void compare_with_revision(const JobInputs& inputs, Options& options) {
  if (inputs.build.empty()) throw Error("`against` has to build {}: give the input `build`", inputs.against);
  if (options.shard) throw Error("`against` records and compares in one job: leave out the shards");
  // In the artifact, so that `replay` works from that.
  options.baseline = options.out / "target-baseline";
  record_revision(inputs, options);
  options.accepting_label = inputs.accept_label.empty() ? "gui-change" : inputs.accept_label;
  const auto is_it = [&](std::string_view label) { return trim(label) == options.accepting_label; };
  if (std::ranges::any_of(split(inputs.labels, ','), is_it)) options.fail_on = FailOn::crash;
}

}  // namespace

Status job(const Options& given) {
  JobInputs inputs;
  for (const JobVariable& entry : job_variables) inputs.*entry.input = trim(variable(entry.name));
  Options options = options_for(inputs, given);
  if (!inputs.merge.empty()) {
    options.shard_folders = {inputs.merge};
    return merge(options);
  }
  // A reused workspace must not publish an earlier job's reports if the build fails.
  {
    const OutputFolder without_old_results(options.out, OutputFolder::Stage::rip);
  }
  if (is_true("coverage", inputs.coverage)) add_coverage_flags();
  if (!inputs.against.empty() && !options.record) compare_with_revision(inputs, options);
  if (!options.record && options.models.empty() && load_documents(options.baseline).empty()) {
    throw Error(
        "there is no baseline in {}. Record one with `dart-ci run` or the recording job, and commit it",
        options.baseline.string());
  }
  build(inputs.build, "the application");
  return run(options);
}

}  // namespace dart::commands
