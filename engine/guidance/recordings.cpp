#include "engine/guidance/recordings.h"

#include "engine/gui/path.h"

namespace dart {
namespace {

std::string kept_path(std::string_view path, const Renames& renames) {
  const std::string_view parent = parent_of(path);
  const std::string key =
      (parent.empty() ? "" : kept_path(parent, renames) + '/') + std::string(last_segment(path));
  const auto rename = renames.find(key);
  return rename == renames.end() ? key : rename->second;
}

// It leads to the next step, which is in it.
bool opens_menu(Event step, Event next) {
  return (step.verb() == Verb::menu || step.verb() == Verb::context) &&
         is_within(parent_of(next.widget()), step.widget());
}

}  // namespace

Sequence sequence_of(const SpyRecording& recording, const Renames& renames) {
  Sequence sequence{Event(Verb::start, recording.from)};
  for (const Event step : recording.steps)
    sequence.emplace_back(step.verb(), kept_path(step.widget(), renames), step.argument());
  return sequence;
}

void add_starts_and_recordings(const TestSettings& settings, const Renames& renames, Suite& suite) {
  for (const std::string& scenario : settings.scenarios)
    suite.mark_test(suite.add(Suite::root, Event(Verb::start, scenario)), Purpose::matrix, 0);
  for (const SpyRecording& recording : settings.guidance.recordings) {
    const StepIndex last = suite.add(sequence_of(recording, renames));
    if (recording.use != SpyRecording::Use::test) continue;
    const Sequence& steps = recording.steps;
    int length = 1;
    for (std::size_t next = 1; next < steps.size(); ++next)
      length += opens_menu(steps[next - 1], steps[next]) ? 0 : 1;
    suite.mark_test(last, Purpose::spied, length);
  }
}

}  // namespace dart
