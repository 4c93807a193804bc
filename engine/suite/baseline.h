#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/gui/gui_model.h"
#include "engine/oracle/level.h"
#include "engine/oracle/mask.h"
#include "engine/suite/suite.h"
#include "engine/trace/provenance.h"

namespace dart {

// A crash or hang that the baseline has in place of an expectation. It goes on failing unless it is approved.
struct KnownFailure {
  std::string signature;
  StepId step = 0;  // the shortest way to it

  bool approved = true;
  // Where it was observed: `step`, and the steps that had passed when they were recorded. Empty in a baseline
  // from dart-ci 0.1.
  std::set<StepId> observed_steps;
  std::set<Event> events;  // at which it was observed
  bool is_intermittent = false;
  // It was approved after the recording by dart-ci 0.1, so only its signature says where it occurs.
  bool is_unscoped = false;

  auto operator<=>(const KnownFailure&) const = default;
};

// For each test that a reduced run leaves out, the test that stands for it.
using StandIns = std::map<StepId, StepId>;

// What a later build is held to.
struct Baseline {
  Provenance provenance;
  Level level = Level::complete_visible;
  // What was looked for. Any other property, verb or effect waits for the next recording.
  std::set<Property> properties;
  std::set<Verb> verbs;
  std::set<Effect::Kind> effects;
  std::string program;  // the file names of the program and its script; empty if unknown
  // Digests of the names in the project's directory that the application may list. Unset for all.
  std::optional<std::set<std::string>> project_entries;

  GuiModel gui;
  Suite suite;
  std::vector<Mask> masks;
  std::vector<KnownFailure> known_failures;
  StandIns stand_ins;  // empty until the suite is reduced
};

// Takes out of the model the events whose own step is not in the suite. Returns them.
std::vector<Event> drop_events_without_steps(GuiModel& gui, const Suite& suite);

}  // namespace dart
