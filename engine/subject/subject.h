#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/gui/change.h"
#include "engine/gui/event.h"
#include "engine/gui/renames.h"
#include "engine/subject/code_hits.h"
#include "engine/subject/fault.h"
#include "engine/trace/provenance.h"

namespace dart {

// What came of performing an event.
struct Outcome {
  State state;  // empty once the application has ended
  std::vector<Effect> effects;
  std::optional<Fault> fault;
  std::string obstacle;  // why the event could not be performed, if it could not
  std::string output;    // the end of what the application printed
  CodeHits hits;
  bool from_snapshot = false;
  std::string cold_reason;  // why earlier steps had to be performed again for this one, if they had
  double cold_seconds = 0;
  double cpu_seconds = 0;  // the application's, in user mode

  [[nodiscard]] bool has_fatal_fault() const { return fault && fault->is_fatal; }

  // Whether another event can follow.
  [[nodiscard]] bool goes_on() const {
    const auto is_exit = [](const Effect& effect) { return effect.kind == Effect::Kind::exit; };
    return !has_fatal_fault() && obstacle.empty() && std::ranges::none_of(effects, is_exit);
  }
};

struct Conditions {
  bool cold = false;      // go back only by starting again
  bool pictures = false;  // `photograph` will be called
  Renames renames;
  bool has_random_paths = false;  // as under a sandbox that cannot give the private directories a fixed name
};

// The engine's view of the thing under test. The first event performed is always a `start`.
class Subject {
 public:
  virtual ~Subject() = default;

  // Forgets every step and checkpoint. The next start shares nothing with the earlier ones.
  virtual void reset(const Conditions& conditions) = 0;

  virtual Outcome perform(Event event) = 0;

  // Ends a test in the orderly way, if the subject has one, and returns the fault that this caused.
  virtual std::optional<Fault> finish_test() { return std::nullopt; }

  // Checkpoints form a stack. Going back returns to the last one, and removes it.
  virtual void checkpoint() = 0;
  virtual void go_back() = 0;

  // Saves a picture of the screen, with the widget of `next` marked if that is an event. False if there is
  // none.
  virtual bool photograph(const std::filesystem::path& /*file*/, Event /*next*/) { return false; }

  // Known once it has started.
  [[nodiscard]] virtual Provenance provenance() const { return {}; }
};

}  // namespace dart
