#include "engine/run/examination.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "engine/executor/minimiser.h"
#include "engine/run/replay.h"
#include "engine/run/verdicts.h"
#include "engine/support/hash.h"
#include "engine/support/stopwatch.h"

namespace dart {
namespace {

using Standing = Finding::Standing;

constexpr int cold_tries_for_crash = 20;
constexpr int cold_tries_for_others = 2;
constexpr std::size_t least_sample = 3;
constexpr std::size_t tests_per_sampled = 1000;
constexpr int most_rounds = 4;
// Each try that hangs costs a whole timeout.
constexpr std::size_t tries_to_shorten_hang = 4;
constexpr std::size_t tries_to_shorten_crash = 1000;

bool shows(const Replay& replay, const Finding& finding, const Evidence& whole) {
  const Observation& last = replay.seen[replay.last_tried()];
  if (finding.is_fault()) return last.fault != nullptr;
  if (finding.kind == Finding::Kind::blocked) return !replay.seen.back().change;
  const auto symptoms = evidence_of(replay, whole.recorded_level, whole.standard).symptoms();
  return symptoms.contains(replay.last_tried());
}

}  // namespace

void Examination::observe_again(Executor::CodeByLength* code, bool has_random_paths) {
  Evidence& evidence = evidence_;
  Conditions conditions = conditions_;
  conditions.has_random_paths = has_random_paths;
  executor_.workers().reset(conditions);
  evidence.second.resize(evidence.suite.size());
  for (int round = 1;; ++round) {
    const Selection doubted = evidence.in_doubt();
    executor_.announce("Observing again", evidence.suite, doubted, evidence.second);
    executor_.observe(evidence.suite, doubted, evidence.second, code);
    if (round == most_rounds || !set_flukes_aside()) break;
    executor_.observe_all(evidence.suite, evidence.first);
  }
  drop_unsteady_new_steps();
}

// A step that went wrong only the first time has spoilt the steps after it, so those are to be tried afresh.
bool Examination::set_flukes_aside() {
  const Suite& suite = evidence_.suite;
  const Changes again = evidence_.changes(evidence_.second);
  bool any = false;
  for (const auto& [step, symptom] : evidence_.symptoms()) {
    Observation& first = evidence_.first[step];
    Observation& second = evidence_.second[step];
    if (symptom.repeats || !suite[step].change || !second.change ||
        !(first.obstacle || again[step] == suite[step].change))
      continue;
    std::swap(first, second);
    for (const StepIndex child : suite[step].children) {
      forget(suite, child, evidence_.first);
      forget(suite, child, evidence_.second);
    }
    any = true;
  }
  return any;
}

// Every recorded test can be performed.
void Examination::drop_unsteady_new_steps() {
  if (executor_.progress().is_cancelled()) return;
  const Suite& suite = evidence_.suite;
  Selection steady(suite.size(), true);
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Observation& first = evidence_.first[step];
    const Observation& second = evidence_.second[step];
    const bool works = first.fault || second.fault ||
                       (first.change && second.change && first.change->exits() == second.change->exits());
    const auto is_its = [&](const KnownFailure& known) { return known.step == suite[step].id; };
    steady[step] = steady[suite[step].parent] &&
                   (suite[step].change || works || std::ranges::any_of(known_failures_, is_its));
  }
  evidence_.narrow(steady);
}

void Examination::conclude() {
  std::map<StepIndex, Symptom> symptoms;
  std::vector<Cause> causes;
  bool sampled = conditions_.cold;
  retry_known_failures();
  for (int round = 0;; ++round) {
    add_noted_crashes();
    symptoms = evidence_.symptoms();
    causes = find_causes(evidence_, trace_.gui, symptoms, known_failures_);
    if (executor_.progress().is_cancelled()) break;
    if (round == 0) {
      shorten_faults(causes);
      continue;
    }
    const std::size_t crashes = noted_crashes_.size();
    const std::vector<StepIndex> disputed = confirm(causes);
    if (!disputed.empty() && round < most_rounds) {
      run_cold(disputed);
    } else if (noted_crashes_.size() > crashes) {
      continue;
    } else if (std::exchange(sampled, true)) {
      break;
    } else if (!check_sample()) {
      trace_.notes.emplace_back(
          "A cold start disagreed with the snapshots, so every test was run again cold. Pass --cold to save "
          "the first try.");
      run_cold(evidence_.suite[Suite::root].children);
    }
  }
  for (auto& [id, finding] : seen_only_in_copies_) {
    const auto step = evidence_.suite.find(id);
    if (!step) continue;
    finding.step = *step;
    causes.push_back({finding, symptoms.contains(*step) ? std::vector<StepIndex>() : std::vector{*step}});
  }
  give_verdicts(evidence_, symptoms, std::move(causes), known_failures_, trace_);
}

bool Examination::note_crashes(const Suite& suite, const Observations& seen) {
  // A job is cancelled by signalling all its processes.
  if (executor_.progress().is_cancelled()) return false;
  const std::scoped_lock lock(noting_);
  const std::size_t before = noted_crashes_.size();
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (seen[step].fault && seen[step].fault->is_certain)
      noted_crashes_.try_emplace(suite[step].id, seen[step]);
  }
  return noted_crashes_.size() > before;
}

// One that only comes now and then must not be reported as fixed.
void Examination::retry_known_failures() {
  std::vector<StepIndex> spared;
  for (const KnownFailure& known : known_failures_) {
    const auto step = evidence_.suite.find(known.step);
    if (step && evidence_.first[*step].change && !evidence_.first[*step].fault) spared.push_back(*step);
  }
  if (spared.empty()) return;
  executor_.progress().begin("Trying known failures again", spared.size());
  executor_.workers().reset({.cold = true, .renames = conditions_.renames});
  executor_.workers().run(spared.size(), [&](Subject& subject, std::size_t index) {
    for (int tries = 0; tries < cold_tries_for_crash && !executor_.progress().is_cancelled(); ++tries) {
      const Replay cold = replay(subject, evidence_.suite, spared[index]);
      note_crashes(cold.path, cold.seen);
      if (cold.seen[cold.last_tried()].fault) break;
    }
    executor_.progress().advance();
  });
  executor_.workers().reset(conditions_);
}

void Examination::add_noted_crashes() {
  for (const auto& [id, crash] : noted_crashes_) {
    const auto step = evidence_.suite.find(id);
    if (step && !evidence_.first[*step].fault) evidence_.second[*step] = crash;
  }
}

void Examination::shorten_faults(const std::vector<Cause>& causes) {
  Suite& suite = evidence_.suite;
  for (const Cause& cause : causes) {
    const Finding& finding = cause.finding;
    if (!finding.fault || finding.standing != Standing::failing) continue;
    // A shorter sequence has no recorded change, and so would count as the known failure.
    const auto has_its_event = [&](const KnownFailure& known) {
      return known.approved && known.events.contains(suite[finding.step].event);
    };
    if (std::ranges::any_of(known_failures_, has_its_event)) continue;
    executor_.progress().begin("Minimising " + finding.id, 0);
    const std::string signature = signature_of(*finding.fault, suite[finding.step].event);
    const auto shows_it = [&](const Suite& trials, const Observations& seen, StepIndex step) {
      return seen[step].fault && signature_of(*seen[step].fault, trials[step].event) == signature;
    };
    const Sequence shortest =
        minimise(executor_, suite.sequence_to(finding.step), shows_it,
                 finding.kind == Finding::Kind::hang ? tries_to_shorten_hang : tries_to_shorten_crash);
    if (suite.find(shortest)) continue;
    const StepIndex step = suite.add(shortest);
    const auto events =
        std::ranges::count_if(shortest, [&](Event event) { return !trace_.gui.opens_menu(event); });
    suite.mark_test(step, Purpose::finding, static_cast<int>(events) - 1);
    executor_.observe_all(suite, evidence_.first);
    executor_.observe(suite, evidence_.in_doubt(), evidence_.second);
  }
  drop_unsteady_new_steps();
}

std::vector<StepIndex> Examination::confirm(std::vector<Cause>& causes) {
  std::vector<Finding*> waiting;
  for (Cause& cause : causes) {
    Finding& finding = cause.finding;
    if (finding.standing != Standing::failing) continue;
    const auto earlier = confirmed_.find(finding.id + to_text(evidence_.suite[finding.step].id));
    if (earlier == confirmed_.end()) {
      waiting.push_back(&finding);
    } else {
      earlier->second.step = finding.step;
      finding = earlier->second;
    }
  }
  if (waiting.empty()) return {};
  executor_.progress().begin("Confirming cold", waiting.size());
  executor_.workers().reset({.cold = true, .pictures = true, .renames = conditions_.renames});
  executor_.workers().run(waiting.size(),
                          [&](Subject& subject, std::size_t index) { confirm(subject, *waiting[index]); });

  std::vector<StepIndex> disputed;
  for (Cause& cause : causes) {
    const Finding& finding = cause.finding;
    if (std::ranges::find(waiting, &finding) == waiting.end()) continue;
    const StepId id = evidence_.suite[finding.step].id;
    // What has happened in a cold run has happened, however rarely it does.
    const auto has_crashed_cold = [&](StepIndex step) {
      const auto& fault =
          evidence_.first[step].fault ? evidence_.first[step].fault : evidence_.second[step].fault;
      return fault && fault->is_certain;
    };
    if (finding.cold_showings > 0 || conditions_.cold || run_cold_.contains(id) ||
        std::ranges::any_of(cause.steps, has_crashed_cold)) {
      confirmed_[finding.id + to_text(id)] = finding;
      continue;
    }
    disputed.insert(disputed.end(), cause.steps.begin(), cause.steps.end());
    if (finding.fault) seen_only_in_copies_.emplace_back(id, finding).second.standing = Standing::flaky;
  }
  return disputed;
}

void Examination::confirm(Subject& subject, Finding& finding) {
  const bool is_quick_fault = finding.is_fault() && finding.kind != Finding::Kind::hang;
  const int tries = is_quick_fault ? cold_tries_for_crash : cold_tries_for_others;
  for (; finding.cold_attempts < tries && finding.cold_showings == 0 && !executor_.progress().is_cancelled();
       ++finding.cold_attempts) {
    const bool with_pictures = finding.cold_attempts == 0;
    const Replay cold =
        replay(subject, evidence_.suite, finding.step, {out_, with_pictures ? "findings/" + finding.id : ""});
    if (with_pictures) finding.screenshots = cold.pictures;
    if (!finding.is_fault()) note_crashes(cold.path, cold.seen);
    if (!shows(cold, finding, evidence_)) continue;
    ++finding.cold_showings;
    finding.output = cold.output;
  }
  executor_.progress().advance();
}

bool Examination::check_sample() {
  const Suite& suite = evidence_.suite;
  std::vector<StepIndex> sample;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Observation& seen = evidence_.first[step];
    if (suite[step].is_test() && seen.change && seen.from_snapshot && !run_cold_.contains(suite[step].id))
      sample.push_back(step);
  }
  std::ranges::sort(sample, {}, [&](StepIndex step) { return combine(sample_seed_, suite[step].id); });
  sample.resize(std::min(sample.size(), least_sample + sample.size() / tests_per_sampled));
  trace_.checked_cold = sample.size();

  // What the snapshots showed is the expectation here.
  Evidence warm = evidence_;
  const Changes changes = evidence_.changes(evidence_.first);
  for (StepIndex step = 1; step < suite.size(); ++step) warm.suite[step].change = changes[step];
  warm.standard.masks.append_range(widen_masks(evidence_.variation()));
  warm.standard.renamed.clear();

  std::atomic<bool> agrees = true;
  executor_.progress().begin("Checking a sample cold", sample.size());
  executor_.workers().reset({.cold = true, .renames = conditions_.renames});
  executor_.workers().run(sample.size(), [&](Subject& subject, std::size_t index) {
    // One disagreement may be the application's own chance.
    int disagreements = 0;
    for (; disagreements < cold_tries_for_others; ++disagreements) {
      const Replay cold = replay(subject, warm.suite, sample[index]);
      note_crashes(cold.path, cold.seen);
      const auto is_survived_fault = [&](const auto& entry) {
        return entry.second.differences.empty() && cold.seen[entry.first].change;
      };
      if (std::ranges::all_of(evidence_of(cold, warm.recorded_level, warm.standard).symptoms(),
                              is_survived_fault))
        break;
    }
    if (disagreements == cold_tries_for_others) agrees = false;
    executor_.progress().advance();
  });
  return agrees;
}

void Examination::run_cold(const std::vector<StepIndex>& steps) {
  const Suite& suite = evidence_.suite;
  for (const StepIndex step : steps) {
    forget(suite, step, evidence_.first);
    forget(suite, step, evidence_.second);
  }
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (!evidence_.first[step].was_tried()) run_cold_.insert(suite[step].id);
  }
  const Conditions warm = std::exchange(conditions_, {.cold = true, .renames = conditions_.renames});
  const Stopwatch watch;
  executor_.workers().reset(conditions_);
  executor_.announce("Running again cold", suite, Selection(suite.size(), true), evidence_.first);
  executor_.observe_all(suite, evidence_.first);
  observe_again();
  conditions_ = warm;
  ColdCost& cost = trace_.cold["snapshots disagreed with a cold start"];
  cost.restarts = run_cold_.size();
  cost.seconds += watch.seconds();
}

}  // namespace dart
