#include <algorithm>
#include <utility>

#include "engine/generator/generator.h"
#include "engine/oracle/rename_finder.h"
#include "engine/ripper/ripper.h"
#include "engine/run/examination.h"
#include "engine/run/new_masks.h"
#include "engine/run/newcomers.h"
#include "engine/run/relocation.h"
#include "engine/run/run.h"
#include "engine/run/slow_subjects.h"
#include "engine/run/tracing.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

// A renamed dialog has to be followed before a renamed button in it can be seen.
constexpr int most_rename_rounds = 6;
constexpr int most_drawings = 3;

class Comparison {
 public:
  Comparison(Executor& executor, const Baseline& baseline, const Selection& selection,
             const RunSettings& settings)
      : executor_(executor),
        baseline_(baseline),
        settings_(settings),
        evidence_{subset(baseline.suite, selection), baseline.level,
                  standard_for(baseline, settings.oracle)} {
    trace_.gui = baseline.gui;
    trace_.baseline_provenance = baseline.provenance;
    is_whole_ = evidence_.suite.size() == baseline.suite.size();
    if (settings.shard) {
      divided_ = evidence_.suite;
      evidence_.narrow(share_of(divided_, *settings.shard));
    }
  }

  RunResult run() && {
    observe("Testing", Selection(evidence_.suite.size(), true));
    if (settings_.shard && !changed_steps(strictest_standard()).empty()) survey();
    trace_.left_out = baseline_.suite.test_count() - evidence_.suite.test_count();
    if (follow_renames()) {
      // The steps at which events were ripped show every window, and are few.
      for (int round = 1; round < most_rename_rounds; ++round) {
        observe("Following renamed widgets", select_tests(evidence_.suite, [&](StepIndex step) {
                  return evidence_.suite[step].length <= 1;
                }));
        if (!follow_renames()) break;
      }
      observe("Testing again", Selection(evidence_.suite.size(), true));
    }
    if (is_whole_ && !executor_.progress().is_cancelled()) test_new_events();

    Examination examination(executor_, evidence_, baseline_.known_failures, settings_, trace_);
    examination.observe_again();
    examination.conclude();
    note_masks_for_new_tests(trace_, evidence_);
    complete_trace(trace_, executor_, evidence_, settings_);
    if (!evidence_.standard.unrecorded_effects.empty()) {
      trace_.notes.emplace_back(
          "The baseline predates the checks for new warnings and slow steps. `dart-ci run --record` adds "
          "them.");
    }
    RunResult result{std::move(trace_), std::move(code_)};
    if (settings_.shard) {
      result.shard = evidence_for_merge(std::move(evidence_), *settings_.shard, divided_, settings_.oracle);
      result.shard->left_out = baseline_.suite.test_count() - divided_.test_count();
      result.shard->remodelled = remodelled_;
    }
    return result;
  }

 private:
  void observe(std::string_view stage, const Selection& selection) {
    executor_.workers().reset({.cold = settings_.cold, .renames = trace_.gui.renames});
    evidence_.first.clear();
    code_.clear();
    executor_.announce(stage, evidence_.suite, selection, evidence_.first);
    executor_.observe(evidence_.suite, selection, evidence_.first, &code_);
  }

  // Renames and new events can be told only from the whole GUI, so a shard that sees a change looks at that.
  void survey() {
    Selection wanted = survey_of(divided_, baseline_.gui);
    for (StepIndex step = 1; step < divided_.size(); ++step) {
      if (evidence_.suite.find(divided_[step].id)) wanted[step] = true;
    }
    const Suite share = std::exchange(evidence_.suite, subset(divided_, wanted));
    evidence_.first = carry_over(share, evidence_.first, evidence_.suite);
    executor_.announce("Surveying the GUI", evidence_.suite, Selection(evidence_.suite.size(), true),
                       evidence_.first);
    executor_.observe_all(evidence_.suite, evidence_.first, &code_);
  }

  [[nodiscard]] Standard strictest_standard() const {
    Standard strictest = evidence_.standard;
    strictest.level = baseline_.level;
    return strictest;
  }

  void take_back_rename(const std::string& path) {
    const auto is_its = [&](const auto& entry) { return entry.second == path; };
    Renames& renames = trace_.gui.renames;
    std::erase_if(renames, is_its);
    std::ranges::copy_if(baseline_.gui.renames, std::inserter(renames, renames.end()), is_its);
    evidence_.standard.renamed.erase(path);
    not_renamed_.insert(path);
  }

  bool follow_renames() {
    if (executor_.progress().is_cancelled()) return false;
    const Changes expected = recorded_changes(evidence_.suite);
    const Changes actual = evidence_.changes(evidence_.first);
    const auto refuted = refuted_renames(evidence_.suite, expected, actual, evidence_.standard);
    for (const std::string& path : refuted) take_back_rename(path);
    if (!refuted.empty()) return true;
    const auto found = find_renames(evidence_.suite, expected, actual, strictest_standard(), not_renamed_);
    Renames& renames = trace_.gui.renames;
    for (Difference rename : found) {
      std::erase_if(renames, [&](const auto& entry) { return entry.second == rename.widget; });
      // A widget that gets its first name back is told from the one that had taken its path.
      constexpr std::string_view usurper = " (new)";
      if (rename.actual.ends_with(usurper)) rename.actual.resize(rename.actual.size() - usurper.size());
      if (rename.actual != rename.widget) renames[rename.actual] = rename.widget;
      rename.expected = current_path(rename.widget, baseline_.gui.renames);
      rename.actual = current_path(rename.widget, renames);
      evidence_.standard.renamed[rename.widget] = rename;
    }
    return !found.empty();
  }

  // A closed menu lists a new item, but only the step that opens it offers the item, and that need not
  // differ.
  void add_with_menus(StepIndex step, std::vector<StepIndex>& steps) const {
    steps.push_back(step);
    for (const StepIndex child : evidence_.suite[step].children) {
      if (baseline_.gui.opens_menu(evidence_.suite[child].event)) add_with_menus(child, steps);
    }
  }

  // Events can be new only where a state differs, or a step that used to fail now works.
  [[nodiscard]] std::vector<StepIndex> changed_steps(const Standard& standard) const {
    const Suite& suite = evidence_.suite;
    std::vector<StepIndex> differing;
    const Changes actual = evidence_.changes(evidence_.first);
    compare_steps(suite, recorded_changes(suite), actual, standard, [&](const StepComparison& at) {
      // Enabling a widget that is new is no fresh difference.
      if (!at.fresh.empty() || actual[at.step] != suite[at.step].change) add_with_menus(at.step, differing);
    });
    for (const KnownFailure& known : baseline_.known_failures) {
      const auto step = suite.find(known.step);
      if (step && evidence_.first[*step].change && !evidence_.first[*step].fault)
        add_with_menus(*step, differing);
    }
    for (const StepIndex step : newcomers_in(evidence_)) add_with_menus(step, differing);
    return differing;
  }

  void test_new_events() {
    std::vector<StepIndex> differing = changed_steps(evidence_.standard);
    if (differing.empty() || baseline_.gui.events.empty()) return;

    TestSettings tests = settings_.tests;
    shrink_if_slow(tests, baseline_.provenance);
    if (tests.verbs.empty()) tests.verbs = baseline_.verbs;
    Suite tree = evidence_.suite;
    Observations seen = evidence_.first;
    Ripper ripper(executor_, tests, tree, seen);
    ripper.adopt(baseline_.gui);
    // The new tests can turn up more events in turn.
    for (int drawing = 1; drawing <= most_drawings; ++drawing) {
      const std::size_t found = ripper.events_found();
      executor_.progress().begin("Looking for new events", 0);
      ripper.follow_up(std::exchange(differing, {}));
      if (drawing > 1 && ripper.events_found() == found) break;
      take_model(ripper.model(), tests);
      differing = observe_new_tests(tree, seen);
    }
    std::ranges::move(repair_relocated(executor_, baseline_.gui, trace_.gui, evidence_, &code_),
                      std::back_inserter(trace_.notes));
  }

  // Returns those that it performed, as steps of the ripper's tree.
  std::vector<StepIndex> observe_new_tests(Suite& tree, Observations& seen) {
    const Suite& suite = evidence_.suite;
    evidence_.first = carry_over(tree, seen, suite);
    executor_.announce("Testing new events", suite, Selection(suite.size(), true), evidence_.first);
    executor_.observe_all(suite, evidence_.first, &code_);
    std::vector<StepIndex> performed;
    for (StepIndex step = 1; step < suite.size(); ++step) {
      if (tree.find(suite[step].id)) continue;
      performed.push_back(tree.add(suite.sequence_to(step)));
      seen.resize(tree.size());
      seen[performed.back()] = evidence_.first[step];
    }
    return performed;
  }

  void take_model(GuiModel gui, const TestSettings& tests) {
    const Suite& suite = evidence_.suite;
    add_tests_with_new_events(generate(gui, tests), gui);
    // An event that a fault now keeps out of reach has not gone.
    for (const auto& [event, known] : baseline_.gui.events) {
      const auto context = suite.find(known.reach);
      const auto own = context ? suite.find(*context, event) : std::nullopt;
      const bool has_crashed = own && *own < evidence_.first.size() && evidence_.first[*own].fault;
      if (has_crashed) gui.events[event] = known;
      gui.events.try_emplace(event, known);
    }
    gui.components.insert(baseline_.gui.components.begin(), baseline_.gui.components.end());
    trace_.gui = std::move(gui);
    remodelled_ = true;
  }

  // Each new event's tests are stored apart, so that two branches which add different ones merge.
  void add_tests_with_new_events(const Suite& drawn, const GuiModel& gui) {
    const auto is_new = [&](Event event) {
      const GuiEvent* before = baseline_.gui.find(event);
      const GuiEvent* now = gui.find(event);
      if (now == nullptr || before == nullptr || before->reach != now->reach) return now != nullptr;
      // One that only ever crashed is in no sequence yet.
      const auto context = baseline_.suite.find(before->reach);
      const auto own = context ? baseline_.suite.find(*context, event) : std::nullopt;
      return own && !baseline_.suite[*own].change;
    };
    Suite& suite = evidence_.suite;
    for (StepIndex step = 1; step < drawn.size(); ++step) {
      const Sequence sequence = drawn.sequence_to(step);
      const auto first_new = std::ranges::find_if(sequence, is_new);
      if (first_new == sequence.end()) continue;
      const StepIndex known = suite.size();
      const StepIndex added = suite.add(sequence);
      if (added >= known && drawn[step].is_test())
        suite.mark_test(added, drawn[step].purpose, drawn[step].length);
      for (StepIndex index = known; index < suite.size(); ++index) {
        // The way to a new event may lead through another shard's steps.
        const auto recorded = divided_.find(suite[index].id);
        suite[index].part =
            recorded ? divided_[*recorded].part : "added-" + hexadecimal(first_new->hash(), 8);
        if (recorded) suite[index].change = divided_[*recorded].change;
      }
    }
  }

  Executor& executor_;
  const Baseline& baseline_;
  const RunSettings& settings_;
  Evidence evidence_;
  Trace trace_;
  Executor::CodeByLength code_;
  std::set<std::string> not_renamed_;
  bool is_whole_ = false;
  bool remodelled_ = false;
  Suite divided_;  // among the shards
};

}  // namespace

Standard standard_for(const Baseline& baseline, const OracleSettings& oracle) {
  Standard standard{std::max(oracle.compare, baseline.level), oracle.ignore, baseline.masks};
  const std::set<Property> read = empty_baseline(oracle).properties;
  std::ranges::set_symmetric_difference(read, baseline.properties,
                                        std::inserter(standard.unrecorded, standard.unrecorded.end()));
  std::ranges::set_difference(empty_baseline(oracle).effects, baseline.effects,
                              std::inserter(standard.unrecorded_effects, standard.unrecorded_effects.end()));
  return standard;
}

RunResult compare(Executor& executor, const Baseline& baseline, const Selection& selection,
                  const RunSettings& settings) {
  const bool is_whole = std::ranges::count(selection, true) == baseline.suite.size();
  if (const auto extended = is_whole ? with_newcomers(baseline, settings.tests) : std::nullopt)
    return Comparison(executor, *extended, Selection(extended->suite.size(), true), settings).run();
  return Comparison(executor, baseline, selection, settings).run();
}

}  // namespace dart
