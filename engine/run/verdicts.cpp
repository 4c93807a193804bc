#include "engine/run/verdicts.h"

#include <algorithm>

#include "engine/executor/executor.h"
#include "engine/gui/path.h"
#include "engine/run/known_failures.h"
#include "engine/run/newcomers.h"
#include "engine/support/hash.h"
#include "engine/support/names.h"

namespace dart {
namespace {

using Standing = Finding::Standing;

bool is_of(const Difference& difference, std::initializer_list<Property> properties) {
  return std::ranges::any_of(properties,
                             [&](Property property) { return name_of(property) == difference.property; });
}

bool puts_out_of_use(const Difference& difference, std::string_view widget) {
  using enum Property;
  return is_within(widget, difference.widget) &&
         (difference.kind == Difference::Kind::removed || difference.property == "role" ||
          is_of(difference,
                {disabled, read_only, hidden, blocked, shortcut, expandable, expanded, resizable}));
}

// A window or a menu that has come or gone can be in the way of anything.
bool moves_the_input(const Difference& difference) {
  const bool came_or_went =
      difference.kind == Difference::Kind::added || difference.kind == Difference::Kind::removed;
  return is_of(difference, {Property::open, Property::modal}) ||
         (came_or_went &&
          (parent_of(difference.widget).empty() || last_segment(difference.widget) == name_of(Role::popup)));
}

// The earlier step whose symptom keeps this one from being performed. Approving that drops this one, so a
// difference that does not explain the obstacle must not be given the blame.
std::optional<StepIndex> source_of_obstacle(const Suite& suite, const std::map<StepIndex, Symptom>& symptoms,
                                            StepIndex step) {
  const Event event = suite[step].event;
  if (symptoms.at(step).obstacle == hung_before) {
    const auto hang = std::ranges::find_if(
        symptoms, [&](const auto& entry) { return entry.second.fault && suite[entry.first].event == event; });
    if (hang != symptoms.end()) return hang->first;
  }
  std::optional<StepIndex> nearest;
  for (StepIndex earlier = suite[step].parent; earlier != Suite::root; earlier = suite[earlier].parent) {
    const auto symptom = symptoms.find(earlier);
    if (symptom == symptoms.end() || symptom->second.differences.empty() || !symptom->second.repeats)
      continue;
    const auto is_about_it = [&](const Difference& difference) {
      return puts_out_of_use(difference, event.widget());
    };
    if (std::ranges::any_of(symptom->second.differences, is_about_it)) return earlier;
    if (!nearest && std::ranges::any_of(symptom->second.differences, moves_the_input)) nearest = earlier;
  }
  return nearest;
}

bool is_obstacle(const Symptom& symptom) { return !symptom.fault && symptom.differences.empty(); }

Finding::Kind kind_of(const KnownFailure& known) {
  for (const Finding::Kind kind : {Finding::Kind::hang, Finding::Kind::expectation}) {
    if (known.signature.starts_with(name_of(kind))) return kind;
  }
  return Finding::Kind::crash;
}

// Those of the masks that are about what differs at the step, and hold there.
std::vector<Mask> masks_about(const Difference& difference, const std::vector<Mask>& masks,
                              const Sequence& sequence) {
  Difference seen = difference;
  if (seen.kind == Difference::Kind::changed) seen.expected = seen.actual;
  std::vector<Mask> about;
  std::ranges::copy_if(masks, std::back_inserter(about), [&](const Mask& mask) {
    return std::ranges::contains(sequence, mask.after) && mask.covers(seen);
  });
  return about;
}

// A difference that is another one each time is no expectation to approve, but something to mask.
void note_variation(Cause& cause, const Suite& suite, const std::map<StepIndex, Symptom>& symptoms,
                    const std::vector<Mask>& variation) {
  Finding& finding = cause.finding;
  const auto is_steady = [&](const Difference& difference) {
    return masks_about(difference, variation, suite.sequence_to(finding.step)).empty();
  };
  if (std::ranges::any_of(finding.differences, is_steady)) return;
  std::set<Mask> masks;
  for (const StepIndex step : cause.steps) {
    for (const Difference& difference : symptoms.at(step).differences) {
      std::ranges::copy(masks_about(difference, variation, suite.sequence_to(step)),
                        std::inserter(masks, masks.end()));
    }
  }
  finding.masks.assign(masks.begin(), masks.end());
  finding.kind = Finding::Kind::varies;
  finding.headline = "now varies from run to run: " + describe(finding.masks.front());
}

bool is_intermittent(const Cause& cause, const Evidence& evidence) {
  return std::ranges::any_of(cause.steps, [&](StepIndex step) {
    const Observation& first = evidence.first[step];
    const Observation& second = evidence.second[step];
    return (first.change && !first.fault) || (second.change && !second.fault);
  });
}

void add_fixed(const Evidence& evidence, const std::map<StepIndex, Symptom>& symptoms,
               const std::vector<KnownFailure>& known_failures, std::vector<Cause>& causes) {
  for (const KnownFailure& known : known_failures) {
    const auto step = evidence.suite.find(known.step);
    const auto still_fails = [&](const auto& entry) {
      const auto& [at, symptom] = entry;
      return symptom.fault && (known.signature == signature_of(*symptom.fault, evidence.suite[at].event) ||
                               covers_fault(known, evidence.suite, at, *symptom.fault));
    };
    if (!step || !evidence.first[*step].change || std::ranges::any_of(symptoms, still_fails)) continue;
    causes.push_back({{.id = hexadecimal(hash_of(known.signature), 6),
                       .kind = kind_of(known),
                       .standing = Standing::fixed,
                       .headline = known.signature + " no longer happens",
                       .step = *step}});
  }
}

Verdict verdict_at_cause(const Finding& finding) {
  if (finding.standing != Standing::failing)
    return finding.standing == Standing::known ? Verdict::known : Verdict::flaky;
  return finding.kind == Finding::Kind::blocked ? Verdict::blocked : Verdict::failed;
}

}  // namespace

std::vector<Cause> find_causes(const Evidence& evidence, const GuiModel& gui,
                               const std::map<StepIndex, Symptom>& symptoms,
                               const std::vector<KnownFailure>& known_failures) {
  const Suite& suite = evidence.suite;
  std::map<StepIndex, Symptom> own;
  std::map<StepIndex, Symptom> approved;
  for (auto [step, symptom] : symptoms) {
    if (symptom.fault && is_approved_fault(known_failures, suite, step, *symptom.fault)) {
      if (symptom.differences.empty() && symptom.obstacle.empty()) {
        approved[step] = symptom;
        continue;
      }
      symptom.fault = nullptr;
    }
    if (!is_obstacle(symptom) || !symptom.repeats || !source_of_obstacle(suite, symptoms, step))
      own[step] = symptom;
  }
  const Changes actual = evidence.changes(evidence.first);
  std::vector<Cause> causes = group_by_cause(suite, gui, actual, own);
  const std::vector<Mask> variation = causes.empty() ? std::vector<Mask>() : evidence.variation();
  for (Cause& cause : causes) {
    Finding& finding = cause.finding;
    finding.is_intermittent = finding.fault && is_intermittent(cause, evidence);
    if (finding.kind == Finding::Kind::difference && finding.standing == Standing::failing)
      note_variation(cause, suite, own, variation);
  }
  for (Cause& known : group_by_cause(suite, gui, actual, approved)) {
    known.finding.standing = Standing::known;
    // Where a known failure has spread, the new finding needs an id of its own.
    for (Cause& cause : causes) {
      if (cause.finding.id == known.finding.id) cause.finding.id = hexadecimal(hash_of(known.finding.id), 6);
    }
    causes.push_back(std::move(known));
  }
  return causes;
}

void give_verdicts(const Evidence& evidence, const std::map<StepIndex, Symptom>& symptoms,
                   std::vector<Cause> causes, const std::vector<KnownFailure>& known_failures, Trace& trace) {
  const Suite& suite = evidence.suite;
  add_fixed(evidence, symptoms, known_failures, causes);
  for (const StepIndex step : newcomers_in(evidence)) causes.push_back(cause_for_newcomer(suite, step));
  std::ranges::stable_sort(causes, {}, [](const Cause& cause) {
    return std::pair(cause.finding.standing, !cause.finding.is_fault());
  });
  trace.suite = suite;
  trace.results.assign(suite.size(), {});
  trace.findings.clear();
  for (Cause& cause : causes) {
    for (const StepIndex step : cause.steps) {
      const auto symptom = symptoms.find(step);
      trace.results[step] = {
          .verdict = verdict_at_cause(cause.finding),
          .finding = trace.findings.size(),
          .differences = symptom == symptoms.end() ? std::vector<Difference>() : symptom->second.differences};
    }
    trace.findings.push_back(std::move(cause.finding));
  }

  const Changes actual = evidence.changes(evidence.first);
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Observation& seen = evidence.first[step];
    StepResult& result = trace.results[step];
    trace.suite[step].change = actual[step];
    result.seconds = seen.seconds;
    result.from_snapshot = seen.from_snapshot;
    if (!result.finding && seen.change) {
      result.verdict = suite[step].change ? Verdict::passed : Verdict::recorded;
    } else if (!result.finding && (seen.obstacle || !evidence.first[suite[step].parent].goes_on())) {
      result.finding =
          trace
              .results[seen.obstacle ? source_of_obstacle(suite, symptoms, step).value_or(Suite::root)
                                     : suite[step].parent]
              .finding;
      if (result.finding)
        result.verdict =
            trace.findings[*result.finding].standing == Standing::known ? Verdict::known : Verdict::blocked;
    }
    if (result.finding && (suite[step].is_test() || result.verdict == Verdict::failed))
      ++trace.findings[*result.finding].tests;
  }
}

}  // namespace dart
