#include "engine/suite/suite.h"

#include <algorithm>

#include "engine/support/hash.h"

namespace dart {
namespace {

// 56 bits: a million steps collide once in a hundred thousand suites.
constexpr int id_digits = 14;

StepId id_after(StepId parent, Event event) {
  return combine(parent, event.hash()) & ((StepId{1} << (4 * id_digits)) - 1);
}

}  // namespace

std::string to_text(StepId id) { return hexadecimal(id, id_digits); }

StepIndex Suite::add(StepIndex parent, Event event) {
  const StepId id = id_after(steps_[parent].id, event);
  const auto [entry, is_new] = by_id_.try_emplace(id, size());
  if (is_new) {
    steps_[parent].children.push_back(entry->second);
    steps_.push_back({.id = id, .parent = parent, .event = event});
  }
  return entry->second;
}

StepIndex Suite::add(const Sequence& sequence, StepIndex parent) {
  for (const Event event : sequence) parent = add(parent, event);
  return parent;
}

void Suite::mark_test(StepIndex step, Purpose purpose, int length) {
  Step& test = steps_[step];
  if (test.is_test() && std::pair(test.purpose, test.length) <= std::pair(purpose, length)) return;
  test.purpose = purpose;
  test.length = length;
}

std::optional<StepIndex> Suite::find(StepId id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<StepIndex> Suite::find(StepIndex parent, Event event) const {
  return find(id_after(steps_[parent].id, event));
}

std::optional<StepIndex> Suite::find(const Sequence& sequence) const {
  StepId id = steps_[root].id;
  for (const Event event : sequence) id = id_after(id, event);
  return sequence.empty() ? root : find(id);
}

std::vector<StepIndex> Suite::path_to(StepIndex step) const {
  std::vector<StepIndex> path;
  for (; step != root; step = steps_[step].parent) path.push_back(step);
  std::ranges::reverse(path);
  return path;
}

Sequence Suite::sequence_to(StepIndex step) const {
  Sequence sequence;
  for (const StepIndex earlier : path_to(step)) sequence.push_back(steps_[earlier].event);
  return sequence;
}

std::size_t Suite::test_count() const { return std::ranges::count_if(steps_, &Step::is_test); }

void select_with_ancestors(const Suite& suite, StepIndex step, Selection& selection) {
  selection.resize(suite.size());
  for (; !selection[step]; step = suite[step].parent) selection[step] = true;
}

Selection select_tests(const Suite& suite, const std::function<bool(StepIndex)>& keep) {
  Selection selection(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if ((suite[step].is_test() || suite[step].children.empty()) && keep(step))
      select_with_ancestors(suite, step, selection);
  }
  return selection;
}

Suite subset(const Suite& suite, const Selection& selection) {
  Suite kept;
  kept.model = suite.model;
  std::vector<StepIndex> place(suite.size(), Suite::root);
  for (StepIndex index = 1; index < selection.size(); ++index) {
    if (!selection[index]) continue;
    const Step& step = suite[index];
    place[index] = kept.add(place[step.parent], step.event);
    Step& copy = kept[place[index]];
    copy.purpose = step.purpose;
    copy.length = step.length;
    copy.change = step.change;
    copy.part = step.part;
    copy.prediction = step.prediction;
  }
  return kept;
}

}  // namespace dart
