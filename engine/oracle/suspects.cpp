#include "engine/oracle/suspects.h"

#include <algorithm>

#include "engine/support/names.h"

namespace dart {
namespace {

bool sets(const Step& step, const Difference& difference) {
  return step.change && std::ranges::any_of(step.change->updated, [&](const Change::Update& update) {
           const auto is_it = [&](const auto& entry) { return name_of(entry.first) == difference.property; };
           return update.path == difference.widget && std::ranges::any_of(update.properties, is_it);
         });
}

bool comes_after(const Suite& suite, StepIndex step, Event event) {
  while ((step = suite[step].parent) != Suite::root) {
    if (suite[step].event == event) return true;
  }
  return false;
}

State state_before(const Suite& suite, const Changes& changes, StepIndex step) {
  return state_at(suite, changes, suite[step].parent);
}

}  // namespace

Suspects::Suspects(const Suite& suite, const GuiModel& gui, const Changes& actual,
                   const std::map<StepIndex, Symptom>& symptoms)
    : suite_(suite), gui_(gui), actual_(actual), expected_(recorded_changes(suite)), symptoms_(symptoms) {
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const bool is_as_recorded = actual[step] && actual[step] == expected_[step];
    if (is_as_recorded || symptoms.contains(step)) judged_[suite[step].event].push_back(step);
  }
}

Culprit Suspects::culprit_for(StepIndex step) const {
  for (StepIndex earlier = suite_[step].parent; earlier != Suite::root; earlier = suite_[earlier].parent) {
    const auto symptom = symptoms_.find(earlier);
    if (symptom == symptoms_.end() || symptom->second.differences.empty()) continue;
    if (works_on_wrong_data(step, earlier) || does_right_in_wrong_state(step)) {
      return {suite_[earlier].event, &symptom->second.differences.front()};
    }
  }
  const std::vector<StepIndex>& peers = judged_.at(suite_[step].event);
  // Where the very same change is expected and made, what differs must be state that cannot be seen.
  std::vector<StepIndex> twins = peers;
  std::erase_if(twins, [&](StepIndex peer) { return suite_[peer].change != suite_[step].change; });
  if (const Event earlier = what_tells_apart(step, twins)) return {earlier};
  // Otherwise the earlier event may only be what it takes for this one to do anything.
  if (const Event earlier = what_tells_apart(step, peers))
    return {earlier, &symptoms_.at(step).differences.front()};
  return {suite_[step].event};
}

// The earlier step got wrong something which this one works on, and sets all that this one got wrong.
bool Suspects::works_on_wrong_data(StepIndex step, StepIndex earlier) const {
  const auto is_worked_on = [&](const Difference& difference) { return sets(suite_[step], difference); };
  const auto is_set_earlier = [&](const Difference& difference) { return sets(suite_[earlier], difference); };
  return std::ranges::any_of(symptoms_.at(earlier).differences, is_worked_on) &&
         std::ranges::all_of(symptoms_.at(step).differences, is_set_earlier);
}

// It came to a state that was not expected, and did just what another test records for that state.
bool Suspects::does_right_in_wrong_state(StepIndex step) const {
  const State found = state_before(suite_, actual_, step);
  const auto expects_that = [&](StepIndex test) {
    return change_between(found, state_before(suite_, expected_, test)).empty();
  };
  const auto records_it = [&](StepIndex peer) {
    return expected_[peer] == actual_[step] && expects_that(peer);
  };
  return !expects_that(step) && std::ranges::any_of(judged_.at(suite_[step].event), records_it);
}

// The event before the step after which its peers fail most surely, if that is more surely than they do
// anyway.
Event Suspects::what_tells_apart(StepIndex step, const std::vector<StepIndex>& peers) const {
  const auto share_failing = [&](Event after) {
    double failed = 0;
    double all = 0;
    for (const StepIndex peer : peers) {
      if (after && !comes_after(suite_, peer, after)) continue;
      ++all;
      if (symptoms_.contains(peer)) ++failed;
    }
    return failed / all;
  };
  Event culprit;
  double surest = share_failing({});
  for (StepIndex earlier = suite_[step].parent; earlier != Suite::root; earlier = suite_[earlier].parent) {
    const Event event = suite_[earlier].event;
    if (event.verb() == Verb::start || gui_.opens_menu(event)) continue;
    if (const double share = share_failing(event); share > surest) {
      culprit = event;
      surest = share;
    }
  }
  return culprit;
}

}  // namespace dart
