#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/gui/change.h"
#include "engine/gui/event.h"

namespace dart {

using StepIndex = std::uint32_t;

// A hash of the step's whole sequence, so the same in every suite that has that sequence.
using StepId = std::uint64_t;
std::string to_text(StepId id);

// Why a step is the last of a test. A step that only leads to others has no purpose of its own.
enum class Purpose : std::uint8_t {
  none,
  matrix,       // a sequence of one component's event-flow graph, or the start itself
  across,       // leaves a dialog and goes on in its parent
  spied,        // a person did it under `dart-ci spy`
  explore,      // showed something new on a long walk
  finding,      // the shortest way to a finding
  model,        // covers tasks of a behavioural model
  fixed_paths,  // an explored or inter-component test whose result depends on the names of the private
                // directories
};

inline constexpr auto purpose_names = std::to_array<std::string_view>(
    {"none", "matrix", "across", "spied", "explore", "finding", "model", "fixed-paths"});
constexpr std::span<const std::string_view> names_of(Purpose /*unused*/) { return purpose_names; }

// Only a suite that was generated from a behavioural model has these: see prediction.h.
struct Prediction;
struct ModelOutline;

struct Step {
  StepId id = 0;
  StepIndex parent = 0;
  Event event;
  Purpose purpose = Purpose::none;
  int length = 0;    // the events under test, which are the last ones
  ChangePtr change;  // null if it was never seen to succeed
  std::string part;  // the file that it is stored in, where that is not its component's
  std::vector<StepIndex> children;
  std::shared_ptr<const Prediction> prediction;

  [[nodiscard]] bool is_test() const { return purpose != Purpose::none; }
};

// A prefix tree of steps. The root is no step: its children start the application. A parent's index is lower
// than its children's.
class Suite {
 public:
  static constexpr StepIndex root = 0;

  // Each returns the step that is already there, if one is.
  StepIndex add(StepIndex parent, Event event);
  StepIndex add(const Sequence& sequence, StepIndex parent = root);

  // Makes the step a test, unless it is a shorter one already.
  void mark_test(StepIndex step, Purpose purpose, int length);

  [[nodiscard]] std::optional<StepIndex> find(StepId id) const;
  [[nodiscard]] std::optional<StepIndex> find(StepIndex parent, Event event) const;
  [[nodiscard]] std::optional<StepIndex> find(const Sequence& sequence) const;

  // From the start to the step itself.
  [[nodiscard]] std::vector<StepIndex> path_to(StepIndex step) const;
  [[nodiscard]] Sequence sequence_to(StepIndex step) const;

  Step& operator[](StepIndex step) { return steps_[step]; }
  const Step& operator[](StepIndex step) const { return steps_[step]; }
  // The root included.
  [[nodiscard]] StepIndex size() const { return steps_.size(); }
  [[nodiscard]] std::size_t test_count() const;

  std::shared_ptr<const ModelOutline> model;

 private:
  std::vector<Step> steps_{1};
  std::unordered_map<StepId, StepIndex> by_id_;
};

// Which steps of a suite are meant, by index.
using Selection = std::vector<bool>;

// Selects the step and those that lead to it.
void select_with_ancestors(const Suite& suite, StepIndex step, Selection& selection);

// The tests that `keep` is true of, and the steps that lead to them.
Selection select_tests(const Suite& suite, const std::function<bool(StepIndex)>& keep);

// The selected steps, which must include their ancestors, as a suite of their own.
Suite subset(const Suite& suite, const Selection& selection);

}  // namespace dart
