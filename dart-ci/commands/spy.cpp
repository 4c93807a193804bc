#include "platform/spy/spy.h"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <iostream>

#include "dart-ci/commands/commands.h"
#include "dart-ci/configuration/recordings.h"
#include "dart-ci/configuration/steps.h"
#include "dart-ci/laboratory.h"
#include "dart-ci/project.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

using Use = SpyRecording::Use;

void say(std::string_view line) { std::cout << log_safe(line) << std::endl; }

// All that can be refused is refused before anyone has done any work.
SpyRecording empty_recording(const Configuration& configuration, const Options& options) {
  SpyRecording recording{checked_name(options.recording), *named<Use>(options.use), options.from};
  const auto& scenarios = configuration.tests.scenarios;
  const std::filesystem::path file = recording_file(configuration.application.project, recording.name);
  if (exists(file)) throw Error("{} exists: remove it, or choose another name", shown_path(file));
  if (recording.use == Use::scenario && std::ranges::count(scenarios, recording.name) != 0)
    throw Error("there is already a scenario called {}: choose another name", recording.name);
  if (std::ranges::count(scenarios, recording.from) == 0)
    throw Error("there is no scenario called {}: correct --from", quote(recording.from));
  return recording;
}

LaunchPlan plan_for(Configuration configuration, const Options& options) {
  for (const std::string& name : options.secrets) {
    if (checked_name(name).find('-') != std::string::npos) throw Error("{} cannot name a variable", name);
    configuration.application.typed_text.emplace("--secret", "${" + name + "}");
  }
  return launch_plan_for(configuration, options);
}

Outcome record(LaunchPlan plan, const std::string& scenario, Notebook& notebook) {
  Viewer viewer("dart-ci spy");
  plan.oracle.geometry = true;
  CounterMap counters;
  Instance instance(plan, counters);
  Outcome start = instance.start(Event(Verb::start, scenario), {.cold = true, .pictures = true});
  const TerminalProgress interruption;
  say("Recording. Close the window, or press Ctrl+C here, to finish.");
  return spy_on(instance, std::move(start), viewer, notebook,
                {[&] { return interruption.is_cancelled(); },
                 [](const std::string& advice) { say("     " + advice); }});
}

// Why the steps do not replay from a fresh start, or nothing.
std::string trouble_with(const SpyRecording& recording, const LaunchPlan& plan) {
  CounterMap counters;
  Instance instance(plan, counters);
  Outcome outcome = instance.start(Event(Verb::start, recording.from), {.cold = true});
  for (std::size_t done = 0; done < recording.steps.size(); ++done) {
    if (!outcome.goes_on()) return std::format("the application ended before step {}", done + 1);
    outcome = instance.perform(recording.steps[done]);
    if (!outcome.obstacle.empty()) return std::format("at step {}, {}", done + 1, outcome.obstacle);
  }
  return recording.use == Use::scenario && !outcome.goes_on() ? "the application ended" : "";
}

void explain_secrets(const std::string& document, const Secrets& secrets) {
  for (const auto& [name, value] : secrets) {
    const char* present = std::getenv(name.c_str());
    if (document.find("${" + name + "}") == std::string::npos) continue;
    say(present != nullptr && present == value
            ? std::format("Every run needs the environment variable {}, as it is set now.", name)
            : std::format("Set the environment variable {} to the password that you typed, for every run.",
                          name));
  }
}

}  // namespace

Status spy(const Options& options) {
  const Configuration configuration = configuration_for(options);
  SpyRecording recording = empty_recording(configuration, options);
  LaunchPlan plan = plan_for(configuration, options);
  int told = 0;
  Notebook notebook(plan.secrets, [&](Event step) { say(std::format("{:>3}  {}", ++told, step.id())); });
  const Outcome end = record(plan, recording.from, notebook);
  recording.steps = notebook.steps();
  if (end.fault) say("The application failed: " + notebook.without_secrets(end.fault->summary));
  // Tests go on from a scenario's end, so quitting is no part of it.
  if (recording.use == Use::scenario && !end.goes_on() && !recording.steps.empty())
    recording.steps.pop_back();
  if (recording.steps.empty()) throw Error("no step was recorded, so nothing was written");

  // Under a name that no run reads, until it is known to replay.
  const std::filesystem::path file = recording_file(plan.settings.project, recording.name);
  const std::filesystem::path draft = file.string() + ".draft";
  const std::string document = recording_document(recording);
  write_file(draft, document);
  plan.secrets = notebook.secrets();
  if (const std::string trouble = trouble_with(recording, plan); !trouble.empty()) {
    throw Error(
        "the recording does not replay: {}. Its steps are in {}: correct them, and take `.draft` off the "
        "name",
        trouble, shown_path(draft));
  }
  rename(draft, file);
  say(std::format("Wrote {}, with {}: commit it.", shown_path(file),
                  counted(recording.steps.size(), "step")));
  explain_secrets(document, plan.secrets);
  if (recording.use != Use::coverage && exists(options.baseline))
    say("The next `dart-ci run` tests it, and `dart-ci approve` then adds it to the baseline.");
  return Status::passed;
}

}  // namespace dart::commands
