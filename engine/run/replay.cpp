#include "engine/run/replay.h"

#include <format>

#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::size_t most_output = 4000;

}  // namespace

StepIndex Replay::last_tried() const {
  StepIndex step = path.size() - 1;
  while (step > 1 && !seen[step].was_tried()) --step;
  return step;
}

Evidence evidence_of(const Replay& replay, Level recorded_level, const Standard& standard) {
  return {replay.path, recorded_level, standard, replay.seen, replay.seen};
}

Replay replay(Subject& subject, const Suite& suite, StepIndex step, const ReplayOptions& options) {
  Selection selection;
  select_with_ancestors(suite, step, selection);
  Replay replay{subset(suite, selection)};
  replay.seen.resize(replay.path.size());
  const auto photograph = [&](const std::string& name, Event next) {
    const std::string file = std::format("{}/{}.png", options.pictures, name);
    if (!options.pictures.empty() && subject.photograph(options.out / file, next))
      replay.pictures.push_back(file);
  };

  subject.checkpoint();
  Outcome outcome;
  for (StepIndex index = 1; index < replay.path.size() && outcome.goes_on(); ++index) {
    const Event event = replay.path[index].event;
    if (options.before_step) options.before_step(index);
    if (index > 1) photograph(std::format("before-step-{}", index - 1), event);
    const State before = std::move(outcome.state);
    outcome = subject.perform(event);
    replay.seen[index] = observation_of(before, outcome);
    replay.output += outcome.output;
  }
  if (outcome.goes_on() || (outcome.fault && outcome.fault->kind == Fault::Kind::expectation))
    photograph("end", {});
  subject.go_back();
  if (replay.output.size() > most_output) {
    replay.output.erase(0, first_bytes(replay.output, replay.output.size() - most_output).size());
  }
  return replay;
}

}  // namespace dart
