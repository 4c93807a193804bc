
#include <algorithm>
#include <format>
#include <set>

#include "engine/generator/generator.h"
#include "engine/oracle/causes.h"
#include "engine/ripper/explorer.h"
#include "engine/run/approval.h"
#include "engine/run/error_dialog.h"
#include "engine/run/examination.h"
#include "engine/run/known_failures.h"
#include "engine/run/run.h"
#include "engine/run/slow_subjects.h"
#include "engine/run/steadiness.h"
#include "engine/run/tracing.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// Tests can turn up more events, or turn out not to run. Either way the suite is drawn again.
constexpr int max_generation_rounds = 4;

class Recording {
 public:
  Recording(Executor& executor, const RunSettings& settings, const Renames& renames)
      : executor_(executor), settings_(settings) {
    executor.workers().reset({.cold = settings.cold, .renames = renames});
    executor.progress().begin("Ripping", 0);
    ripper_.rip();
  }

  Baseline get_ripped() {
    Baseline ripped{.gui = ripper_.model(), .suite = tree_};
    for (StepIndex step = 1; step < tree_.size(); ++step) ripped.suite[step].change = seen_[step].change;
    return ripped;
  }

  RunResult run() && {
    const std::string_view shrunk = shrink_if_slow(settings_.tests, executor_.workers().provenance());
    const Baseline ripped = get_ripped();
    const bool is_worth_exploring = check_for_error_dialog(ripped.gui, ripped.suite).empty();
    if (is_worth_exploring && (settings_.tests.explore > 0 || settings_.explore_seconds > 0)) {
      executor_.progress().begin("Exploring", settings_.explore_seconds > 0 ? 0 : settings_.tests.explore);
      explored_ = Explorer(executor_, settings_.tests, ripper_, tree_, seen_)
                      .explore(settings_.tests.explore, settings_.explore_seconds);
    }
    RunResult result;
    Trace& trace = result.trace;
    Evidence evidence{.suite = draw_and_observe(trace.gui),
                      .recorded_level = settings_.oracle.record,
                      .standard = {.level = settings_.oracle.record, .ignore = settings_.oracle.ignore}};
    add_finds(trace.gui, evidence.suite);
    evidence.first = carry_over(tree_, seen_, evidence.suite);

    Examination examination(executor_, evidence, {}, settings_, trace);
    // What depends on the names of the directories has to be masked, for the sandboxes that cannot fix those.
    examination.observe_again(&result.code, true);
    mark_path_dependent_tests(executor_, evidence, trace.gui);
    if (const std::size_t dropped = drop_unsteady_branches(executor_, evidence, trace.gui)) {
      trace.notes.push_back(
          std::format("Left out {} of long ways on which the application did not do the same twice.",
                      counted(dropped, "test")));
    }
    examination.conclude();
    bool has_crashed = false;
    evidence.standard.masks =
        learn_masks(executor_, evidence, trace.gui, [&](const Suite& suite, const Observations& seen) {
          has_crashed = examination.note_crashes(suite, seen) || has_crashed;
        });
    if (has_crashed) examination.conclude();
    for (const Event event : drop_events_without_steps(trace.gui, trace.suite))
      trace.gui.untested[event] = out_of_reach;
    if (!shrunk.empty()) trace.notes.emplace_back(shrunk);
    trace.recording = true;
    if (!executor_.progress().is_cancelled()) trace.failure = check_for_error_dialog(trace.gui, trace.suite);
    complete_trace(trace, executor_, evidence, settings_);
    if (settings_.shard) {
      result.shard = evidence_for_merge(std::move(evidence), *settings_.shard, divided_, settings_.oracle);
      result.shard->remodelled = true;
    }
    return result;
  }

 private:
  // A sequence cannot run if one of its steps was blocked, or ended the application before the last.
  [[nodiscard]] bool is_infeasible(const Sequence& sequence) const {
    std::optional<StepIndex> step = Suite::root;
    for (std::size_t at = 0; at < sequence.size() && (step = tree_.find(*step, sequence[at])); ++at) {
      if (seen_[*step].obstacle ||
          (seen_[*step].was_tried() && !seen_[*step].goes_on() && at + 1 < sequence.size()))
        return true;
    }
    return false;
  }

  Suite draw(const GuiModel& gui) {
    return generate(gui, settings_.tests, [&](const Sequence& sequence) {
      return is_infeasible(sequence) || is_spare_of_other_shard(sequence);
    });
  }

  // Each shard makes up for its own tests that cannot run, and must not take the same spare ones as another.
  [[nodiscard]] bool is_spare_of_other_shard(const Sequence& sequence) const {
    if (divided_.size() == 1 || divided_.find(sequence)) return false;
    std::uint64_t hash = 0;
    for (const Event event : sequence) {
      if (!events_of_all_shards_.contains(event)) return false;
      hash = combine(hash, event.hash());
    }
    return static_cast<int>(hash % settings_.shard->count) != settings_.shard->number - 1;
  }

  // The first drawing is the same in every shard, and is divided. What a later one adds is this shard's own.
  Suite own_part(const Suite& drawn, const GuiModel& gui) {
    if (divided_.size() == 1) {
      divided_ = drawn;
      for (StepIndex step = 1; step < drawn.size(); ++step) events_of_all_shards_.insert(drawn[step].event);
    }
    const Selection share = share_of(divided_, *settings_.shard);
    Selection own = survey_of(drawn, gui);
    for (StepIndex step = 1; step < drawn.size(); ++step) {
      const auto divided = divided_.find(drawn[step].id);
      if (!divided || share[*divided]) select_with_ancestors(drawn, step, own);
    }
    return subset(drawn, own);
  }

  // Every shard has made the same finds. All keep the faults, so that none can be lost between them.
  void drop_finds_of_other_shards() {
    Suite finds;
    for (const StepIndex step : explored_) finds.add(tree_.sequence_to(step));
    const Selection share = share_of(finds, *settings_.shard);
    std::erase_if(explored_, [&](StepIndex step) { return !share[*finds.find(tree_[step].id)]; });
  }

  Suite draw_and_observe(GuiModel& gui) {
    for (int drawing = 1;; ++drawing) {
      gui = ripper_.model();
      Suite suite = settings_.shard ? own_part(draw(gui), gui) : draw(gui);
      std::vector<StepIndex> places(suite.size(), Suite::root);
      std::vector<StepIndex> untried;
      for (StepIndex step = 1; step < suite.size(); ++step) {
        places[step] = tree_.add(places[suite[step].parent], suite[step].event);
        if (places[step] >= seen_.size() || !seen_[places[step]].was_tried()) untried.push_back(places[step]);
      }
      if (untried.empty()) return suite;
      Selection selection(tree_.size());
      for (const StepIndex step : untried) selection[step] = true;
      executor_.announce("Recording", tree_, selection, seen_);
      executor_.observe(tree_, selection, seen_);
      if (drawing == max_generation_rounds || executor_.progress().is_cancelled()) return suite;
      if (drawing < max_generation_rounds - 1) ripper_.follow_up(std::move(untried));
    }
  }

  // What exploring found, and every fault that any search ran into.
  void add_finds(const GuiModel& gui, Suite& suite) {
    if (settings_.shard) drop_finds_of_other_shards();
    // A fault that the application survives may recur in every walk, and one test of it is enough.
    std::set<std::pair<Event, std::string>> survived;
    for (StepIndex step = 1; step < tree_.size(); ++step) {
      const Observation& seen = seen_[step];
      const Event event = tree_[step].event;
      if (seen.has_fatal_fault() ||
          (seen.fault && survived.emplace(event, signature_of(*seen.fault, event)).second))
        explored_.push_back(step);
    }
    for (const StepIndex step : explored_) {
      const Sequence sequence = tree_.sequence_to(step);
      const auto events =
          std::ranges::count_if(sequence, [&](Event event) { return !gui.opens_menu(event); });
      suite.mark_test(suite.add(sequence), Purpose::explore, static_cast<int>(events) - 1);
    }
  }

  Executor& executor_;
  RunSettings settings_;
  Suite tree_;  // every step that was ever tried
  Observations seen_;
  Ripper ripper_{executor_, settings_.tests, tree_, seen_};
  std::vector<StepIndex> explored_;
  Suite divided_;  // among the shards
  std::set<Event> events_of_all_shards_;
};

template <typename Enum>
std::set<Enum> all_of() {
  std::set<Enum> values;
  for (std::size_t index = 0; index < names_of(Enum{}).size(); ++index)
    values.insert(static_cast<Enum>(index));
  return values;
}

}  // namespace

Baseline rip(Executor& executor, const RunSettings& settings, const Renames& renames) {
  return Recording(executor, settings, renames).get_ripped();
}

RunResult record(Executor& executor, const RunSettings& settings) {
  return Recording(executor, settings, {}).run();
}

Baseline empty_baseline(const OracleSettings& oracle) {
  Baseline baseline{.level = oracle.record, .properties = all_of<Property>(), .verbs = all_of<Verb>()};
  baseline.effects = all_of<Effect::Kind>();
  baseline.verbs.erase(Verb::stimulus);
  if (!oracle.geometry) baseline.properties.erase(Property::geometry);
  if (!oracle.colours) baseline.properties.erase(Property::colour);
  return baseline;
}

Baseline baseline_of(const Trace& recording, const RunSettings& settings) {
  Baseline baseline = empty_baseline(settings.oracle);
  baseline.provenance = recording.provenance;
  baseline.gui = recording.gui;
  baseline.masks = recording.masks;
  Selection kept(recording.suite.size(), true);
  for (StepIndex step = 1; step < recording.suite.size(); ++step) {
    const Step& recorded = recording.suite[step];
    kept[step] = kept[recorded.parent] && (!recording.results[step].finding || recorded.change ||
                                           stands_for_its_fault(recording, step));
  }
  baseline.suite = subset(recording.suite, kept);
  note_open_failures(recording, baseline);
  // Nothing is expected on a way that leads only to a fault: what the application does there may be
  // undefined.
  const Selection core = core_steps(baseline.suite, baseline.gui);
  const Selection sound = select_tests(baseline.suite, [&](StepIndex step) {
    return baseline.suite[step].change && baseline.suite[step].is_test() &&
           baseline.suite[step].purpose != Purpose::finding;
  });
  for (StepIndex step = 1; step < baseline.suite.size(); ++step) {
    if (!core[step] && !sound[step]) baseline.suite[step].change = nullptr;
  }
  return baseline;
}

}  // namespace dart
