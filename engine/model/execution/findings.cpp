#include "engine/model/execution/findings.h"

#include <algorithm>
#include <format>
#include <map>

#include "engine/model/machine/scope.h"
#include "engine/support/hash.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

std::vector<int> depths_in(const Suite& suite) {
  std::vector<int> depths(suite.size(), -1);
  for (StepIndex step = 1; step < suite.size(); ++step) depths[step] = depths[suite[step].parent] + 1;
  return depths;
}

Finding finding_at(const Suite& suite, StepIndex step, const Sighting& sighting, const std::string& cause) {
  const Symptom& symptom = *sighting.symptom;
  const std::string after = std::format("after `{}`, ", stimulus_of(suite[step].event).id());
  Finding finding{.id = hexadecimal(hash_of(cause), 6),
                  .step = step,
                  .differences = symptom.differences,
                  .output = sighting.output};
  if (symptom.fault) {
    finding.kind = static_cast<Finding::Kind>(symptom.fault->kind);
    finding.fault = *symptom.fault;
    finding.headline = after + symptom.fault->summary;
  } else if (symptom.differences.empty()) {
    finding.kind = Finding::Kind::blocked;
    finding.headline =
        std::format("`{}` cannot be done: {}", stimulus_of(suite[step].event).id(), symptom.obstacle);
  } else if (const Difference& first = symptom.differences.front();
             first.property == name_of(Property::value)) {
    finding.headline = std::format("{}{} is {}, but the model says {}", after, first.widget,
                                   quote(first.actual), quote(first.expected));
  } else {
    finding.headline = after + first.actual;
  }
  return finding;
}

// What was performed, what a failure kept from being performed, and what a cancelled run did not get to.
Selection steps_to_keep(const Suite& suite, const Ledger& ledger, bool cancelled) {
  Selection kept(suite.size(), true);
  std::vector<bool> after_fork(suite.size());
  std::vector<bool> after_failure(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const StepIndex parent = suite[step].parent;
    after_fork[step] = after_fork[parent] || !outcome_followed_by(suite[step].event).empty();
    after_failure[step] = after_failure[parent] || ledger.failures_at(parent) > 0;
    kept[step] = kept[parent] &&
                 (ledger.find(step) != nullptr || after_failure[step] || !after_fork[step] || cancelled);
  }
  // A step that only leads to tests which are gone goes with them.
  Selection needed(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (kept[step] && (suite[step].is_test() || ledger.find(step) != nullptr))
      select_with_ancestors(suite, step, needed);
  }
  return needed;
}

}  // namespace

std::vector<std::string> keys_at(const Suite& suite, const Ledger& ledger, StepIndex step) {
  const Symptom& symptom = *ledger.find(step)->sighting.symptom;
  const std::string stimulus = suite.model->arrow_name(suite[step].event);
  if (symptom.fault && symptom.fault->is_at_exit) return {symptom.fault->summary};
  if (symptom.fault) return {signature_of(*symptom.fault, Event(Verb::stimulus, stimulus))};
  if (symptom.differences.empty()) return {symptom.obstacle};
  std::vector<std::string> keys;
  for (const Difference& difference : symptom.differences) {
    const bool is_of_variable = difference.property == name_of(Property::value);
    keys.push_back(std::format("{} {}", stimulus, is_of_variable ? family_of(difference.widget) : ""));
  }
  return keys;
}

std::vector<Cause> group_failures(const Suite& suite, const Ledger& ledger) {
  const std::vector<int> depths = depths_in(suite);
  std::vector<StepIndex> failed;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (ledger.failures_at(step) > 0) failed.push_back(step);
  }
  std::ranges::sort(failed, {}, [&](StepIndex step) { return std::pair(depths[step], suite[step].id); });
  std::vector<Cause> causes;
  std::map<std::string, std::size_t> numbers;
  for (const StepIndex step : failed) {
    const std::vector<std::string> keys = keys_at(suite, ledger, step);
    const auto known =
        std::ranges::find_if(keys, [&](const std::string& key) { return numbers.contains(key); });
    const std::size_t number = known == keys.end() ? causes.size() : numbers[*known];
    if (known == keys.end())
      causes.push_back({finding_at(suite, step, ledger.find(step)->sighting, keys.front())});
    for (const std::string& key : keys) numbers.emplace(key, number);
    causes[number].steps.push_back(step);
  }
  return causes;
}

void give_verdicts(const Suite& suite, const Ledger& ledger, std::vector<Cause> causes, Trace& trace) {
  trace.suite = subset(suite, steps_to_keep(suite, ledger, trace.cancelled));
  trace.results.assign(trace.suite.size(), {});
  const auto place_of = [&](StepIndex step) { return *trace.suite.find(suite[step].id); };
  std::ranges::stable_sort(causes, {}, [](const Cause& cause) {
    return std::pair(cause.finding.standing, !cause.finding.is_fault());
  });
  for (Cause& cause : causes) {
    const bool is_flaky = cause.finding.standing == Finding::Standing::flaky;
    for (const StepIndex step : cause.steps) {
      trace.results[place_of(step)] = {.verdict = is_flaky ? Verdict::flaky : Verdict::failed,
                                       .finding = trace.findings.size(),
                                       .differences = ledger.find(step)->sighting.symptom->differences};
    }
    cause.finding.step = place_of(cause.finding.step);
    trace.findings.push_back(std::move(cause.finding));
  }
  const std::vector<int> depths = depths_in(trace.suite);
  for (StepIndex place = 1; place < trace.suite.size(); ++place) {
    Step& step = trace.suite[place];
    StepResult& result = trace.results[place];
    if (step.children.empty()) trace.suite.mark_test(place, Purpose::model, depths[place]);
    if (const Ledger::Entry* entry = ledger.find(*suite.find(step.id))) {
      step.change = entry->sighting.observed;
      result.seconds = entry->sighting.seconds;
      result.from_snapshot = entry->sighting.from_snapshot;
      if (entry->failures == 0) {
        result.verdict = Verdict::passed;
        Prediction prediction = *step.prediction;
        prediction.happened.assign(entry->happened.begin(), entry->happened.end());
        step.prediction = std::make_shared<const Prediction>(std::move(prediction));
      }
    } else if (trace.results[step.parent].finding) {
      result.finding = trace.results[step.parent].finding;
      result.verdict = Verdict::blocked;
    }
    if (result.finding && (step.is_test() || result.verdict == Verdict::failed))
      ++trace.findings[*result.finding].tests;
  }
}

}  // namespace dart::model
