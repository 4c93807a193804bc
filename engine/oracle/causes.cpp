#include "engine/oracle/causes.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <format>
#include <set>
#include <unordered_map>

#include "engine/gui/path.h"
#include "engine/guidance/referee.h"
#include "engine/oracle/suspects.h"
#include "engine/support/hash.h"
#include "engine/support/names.h"

namespace dart {
namespace {

constexpr int frames_in_signature = 2;

std::string key_of(Event event, const Difference& difference) {
  return std::format("{} {}:{}", event.id(), difference.widget, difference.property);
}

// Steps that have any key in common are one cause. The first key names it.
std::vector<std::string> keys_of(const Symptom& symptom, Event event) {
  if (symptom.fault) {
    // Where a hang is caught is a matter of chance.
    if (symptom.fault->kind == Fault::Kind::hang)
      return {signature_of(*symptom.fault, event), "hang at " + event.id()};
    return {signature_of(*symptom.fault, event)};
  }
  const std::string kind = symptom.repeats ? "" : "flaky ";
  if (symptom.differences.empty()) return {kind + symptom.obstacle};
  std::string all = kind;
  for (const Difference& difference : symptom.differences) all += describe(difference) + '\n';
  return {kind + key_of(event, symptom.differences.front()), all};
}

std::string key_of(const Culprit& culprit) {
  return culprit.matter == nullptr ? culprit.event.id() : key_of(culprit.event, *culprit.matter);
}

std::string headline_of(const Fault& fault) {
  if (fault.kind == Fault::Kind::expectation) return fault.summary;
  const Frame* frame = blamed_frame(fault);
  const std::string place = frame == nullptr ? "" : " in " + frame->function;
  if (fault.kind == Fault::Kind::sanitizer) return fault.summary + place;
  if (!fault.is_fatal && fault.kind == Fault::Kind::crash)
    return std::format("the application had {}{}", fault.summary, place);
  return std::format("the application {} {}{}", fault.kind == Fault::Kind::hang ? "gave" : "died with",
                     fault.summary, place);
}

// A window that came or went says more than what that did to the other windows.
int weight_of(const Difference& difference) {
  const bool is_of_focus =
      difference.property == name_of(Property::active) || difference.property == name_of(Property::blocked);
  return is_of_focus ? 2 : difference.kind == Difference::Kind::changed ? 1 : 0;
}

Finding finding_for(StepIndex step, const Symptom& symptom, const std::string& key) {
  Finding finding{
      .id = hexadecimal(hash_of(key), 6),
      .standing = symptom.repeats || symptom.fault ? Finding::Standing::failing : Finding::Standing::flaky,
      .step = step,
      .differences = symptom.differences};
  std::ranges::stable_sort(finding.differences, {}, weight_of);
  if (symptom.fault) {
    finding.kind = static_cast<Finding::Kind>(symptom.fault->kind);
    finding.fault = *symptom.fault;
    finding.output = symptom.fault->output;
    finding.headline = headline_of(*symptom.fault);
  } else if (symptom.differences.empty()) {
    finding.kind = Finding::Kind::blocked;
    finding.headline = symptom.obstacle;
  } else {
    finding.headline = describe(finding.differences.front());
  }
  return finding;
}

}  // namespace

std::string get_fault_class(const Fault& fault) {
  return fault.kind == Fault::Kind::hang ? "hang"
                                         : fault.summary.substr(0, fault.summary.find_first_of("0123456789"));
}

std::string signature_of(const Fault& fault, Event event) {
  if (fault.kind == Fault::Kind::expectation)
    return std::format("expectation broken {}", statement_of(fault));
  const bool is_hang = fault.kind == Fault::Kind::hang;
  std::string signature = get_fault_class(fault);
  int frames = 0;
  // `main` only runs the main loop, whatever goes wrong in that. In a stripped program it is known by its
  // caller.
  const auto is_startup = [](const Frame& frame) { return frame.module.starts_with("libc.so"); };
  for (auto frame = fault.stack.begin();
       frame != fault.stack.end() && frames < (is_hang ? 1 : frames_in_signature); ++frame) {
    if (!frame->own) continue;
    const bool is_nameless = frame->function.empty();
    if (frame->function == "main" ||
        (is_nameless && (is_hang || frame + 1 == fault.stack.end() || is_startup(frame[1]))))
      break;
    signature += (frames++ == 0 ? " in " : " from ") +
                 (is_nameless ? std::format("{}+{:#x}", frame->module, frame->offset) : frame->function);
  }
  return frames > 0 ? signature : signature + " at " + std::string(event.widget());
}

std::vector<Cause> group_by_cause(const Suite& suite, const GuiModel& gui, const Changes& actual,
                                  const std::map<StepIndex, Symptom>& symptoms) {
  if (symptoms.empty()) return {};
  // The fewest events first. Menus do not count, so that an item is not hidden behind its shortcut.
  std::vector<std::tuple<std::size_t, bool, Sequence, StepIndex>> steps;
  for (const auto& [step, symptom] : symptoms) {
    Sequence sequence = suite.sequence_to(step);
    const auto events = std::ranges::count_if(sequence, [&](Event event) { return !gui.opens_menu(event); });
    steps.emplace_back(events, sequence.back().verb() == Verb::key, std::move(sequence), step);
  }
  std::ranges::sort(steps);

  const Suspects suspects(suite, gui, actual, symptoms);
  boost::disjoint_sets_with_storage<> groups(steps.size());
  std::unordered_map<std::string, std::size_t> first_with;
  std::vector<std::string> names;
  std::set<std::string> asked;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const StepIndex step = std::get<StepIndex>(steps[index]);
    const Symptom& symptom = symptoms.at(step);
    std::vector<std::string> keys = keys_of(symptom, suite[step].event);
    // Only the shortest of like steps is asked: a long one has too many events before it that are there by
    // chance.
    if (!symptom.fault && !symptom.differences.empty() && symptom.repeats &&
        asked.insert(keys.front()).second) {
      keys.push_back(key_of(suspects.culprit_for(step)));
    }
    for (const std::string& key : keys)
      groups.union_set(index, first_with.try_emplace(key, index).first->second);
    names.push_back(keys.front());
  }

  std::vector<Cause> causes;
  std::unordered_map<std::size_t, std::size_t> cause_of_group;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const StepIndex step = std::get<StepIndex>(steps[index]);
    const auto [entry, is_new] = cause_of_group.try_emplace(groups.find_set(index), causes.size());
    if (is_new) causes.push_back({finding_for(step, symptoms.at(step), names[index])});
    causes[entry->second].steps.push_back(step);
  }
  return causes;
}

}  // namespace dart
