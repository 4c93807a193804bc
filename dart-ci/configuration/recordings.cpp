#include "dart-ci/configuration/recordings.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <format>
#include <list>

#include "dart-ci/configuration/keys.h"
#include "dart-ci/configuration/steps.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr const char* recordings_folder = "dart-recordings";
// A test may have 2,000 steps.
constexpr std::size_t most_steps = 1000;

SpyRecording read_recording(const fs::path& file) {
  const YamlNode root = read_yaml_file(file);
  const Value mapping(file, root);
  SpyRecording recording{.from = std::string(default_scenario)};
  try {
    recording.name = checked_name(file.stem());
  } catch (const Error& error) {
    mapping.fail(error.what());
  }
  read_keys(mapping,
            {
                {"use", [&](const Value& value) { recording.use = value.choice<SpyRecording::Use>(); }, true},
                {"from", [&](auto& value) { recording.from = read_name(value); }},
                {"steps", [&](auto& value) { recording.steps = value.list(read_step); }, true},
            });
  if (recording.steps.empty() || recording.steps.size() > most_steps)
    mapping.fail(std::format("it has {}: a recording has from 1 to {}",
                             counted(recording.steps.size(), "step"), with_commas(most_steps)));
  return recording;
}

}  // namespace

fs::path recording_file(const fs::path& project, const std::string& name) {
  return project / recordings_folder / (name + ".yml");
}

std::string recording_document(const SpyRecording& recording) {
  YAML::Emitter yaml;
  yaml << YAML::Comment("Recorded by `dart-ci spy`. It may be edited.") << YAML::BeginMap;
  yaml << "use" << std::string(name_of(recording.use));
  if (recording.from != default_scenario) yaml << "from" << recording.from;
  yaml << "steps" << YAML::BeginSeq;
  for (const Event step : recording.steps) yaml << step.id();
  yaml << YAML::EndSeq << YAML::EndMap;
  return std::string(yaml.c_str()) + '\n';
}

void add_recording(const SpyRecording& recording, Configuration& configuration) {
  ApplicationSettings& application = configuration.application;
  std::vector<std::string>& scenarios = configuration.tests.scenarios;
  if (recording.use != SpyRecording::Use::scenario) {
    configuration.tests.guidance.recordings.push_back(recording);
    for (const Event step : recording.steps)
      application.typed_text.emplace("the recording " + recording.name, step.argument());
    return;
  }
  if (std::ranges::count(scenarios, recording.name) != 0) {
    throw Error("{}: there is already a scenario called {}: rename the recording",
                proximate(recording_file(application.project, recording.name)).string(), recording.name);
  }
  Scenario scenario = application.scenarios[recording.from];
  std::ranges::copy(recording.steps, std::back_inserter(scenario.steps));
  application.scenarios[recording.name] = std::move(scenario);
  scenarios.push_back(recording.name);
}

void load_recordings(Configuration& configuration) {
  const fs::path& project = configuration.application.project;
  if (!is_directory(project / recordings_folder)) return;
  std::list<SpyRecording> waiting;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(project / recordings_folder), {})) {
    if ((file.extension() == ".yml" || file.extension() == ".yaml") &&
        !file.filename().string().starts_with('.'))
      waiting.push_back(read_recording(proximate(file)));
  }
  // One may start where another ends.
  while (!waiting.empty()) {
    const auto ready = std::ranges::find_if(waiting, [&](const SpyRecording& recording) {
      return std::ranges::count(configuration.tests.scenarios, recording.from) != 0;
    });
    if (ready == waiting.end()) {
      throw Error("{}: it starts from {}, which is no scenario: correct `from`",
                  proximate(recording_file(project, waiting.front().name)).string(), waiting.front().from);
    }
    add_recording(*ready, configuration);
    waiting.erase(ready);
  }
}

}  // namespace dart
