#include "engine/shards/merge.h"

#include <algorithm>

#include "engine/guidance/unevaluated_expectations.h"
#include "engine/model/execution/traces.h"
#include "engine/oracle/rename_finder.h"
#include "engine/run/new_masks.h"
#include "engine/run/run.h"
#include "engine/run/tracing.h"
#include "engine/run/verdicts.h"
#include "engine/support/error.h"

namespace dart {
namespace {

// Where several shards took a step, the one that fared worst there counts, as among a run's workers.
int gravity_of(const FinishedShard& shard, StepId id) {
  const Trace& trace = shard.trace;
  const StepResult& result = trace.results[trace.suite.find(id).value()];
  if (result.verdict == Verdict::failed) return trace.findings[result.finding.value()].is_fault() ? 4 : 3;
  if (result.verdict == Verdict::flaky) return 1;
  return result.finding ? 2 : 0;
}

template <typename Item>
void add_missing(std::vector<Item>& items, const std::vector<Item>& more) {
  for (const Item& item : more) {
    if (std::ranges::find(items, item) == items.end()) items.push_back(item);
  }
}

class Merger {
 public:
  Merger(const std::vector<FinishedShard>& shards, const Baseline& baseline)
      : shards_(shards),
        baseline_(baseline),
        merged_{shards.front().trace},
        evidence_{.recorded_level = trace_.level,
                  .standard = standard_for(baseline, shards.front().evidence.oracle)} {}

  MergedRun run() && {
    join_suites();
    join_observations();
    join_models();
    join_renames();
    drop_longer_ways_to_faults();
    judge();
    join_facts();
    return std::move(merged_);
  }

 private:
  // In the baseline's order, which is that of an unsharded run's reports.
  void join_suites() {
    Suite all = subset(baseline_.suite, Selection(baseline_.suite.size(), true));
    Selection taken;
    for (const FinishedShard& shard : shards_) {
      const Suite& suite = shard.evidence.suite;
      std::vector<StepIndex> places(suite.size(), Suite::root);
      for (StepIndex step = 1; step < suite.size(); ++step) {
        const StepIndex place = places[step] = all.add(places[suite[step].parent], suite[step].event);
        if (suite[step].is_test()) all.mark_test(place, suite[step].purpose, suite[step].length);
        if (suite[step].change) all[place].change = suite[step].change;
        if (place >= baseline_.suite.size() && all[place].part.empty()) all[place].part = suite[step].part;
        select_with_ancestors(all, place, taken);
      }
    }
    evidence_.suite = subset(all, taken);
  }

  void join_observations() {
    const Suite& suite = evidence_.suite;
    evidence_.first.resize(suite.size());
    evidence_.second.resize(suite.size());
    std::vector<int> gravities(suite.size(), -1);
    for (const FinishedShard& shard : shards_) {
      const ShardEvidence& seen = shard.evidence;
      for (StepIndex own = 1; own < seen.suite.size(); ++own) {
        const StepIndex step = *suite.find(seen.suite[own].id);
        const int gravity = gravity_of(shard, suite[step].id);
        if (gravity <= gravities[step]) continue;
        gravities[step] = gravity;
        evidence_.first[step] = seen.first[own];
        evidence_.second[step] = seen.second[own];
      }
    }
    for (Observations* seen : {&evidence_.first, &evidence_.second}) {
      for (StepIndex step = 1; step < suite.size(); ++step) {
        if (suite[step].parent != Suite::root && !(*seen)[suite[step].parent].goes_on()) (*seen)[step] = {};
      }
    }
  }

  // The lower the better: a way that works, and then a short one.
  [[nodiscard]] auto rank_of(Event event, const GuiEvent& known) const {
    const auto context = evidence_.suite.find(known.reach);
    const auto step = context ? evidence_.suite.find(*context, event) : std::nullopt;
    return std::tuple(!step || !evidence_.first[*step].change, known.reach.size(), known.reach);
  }

  void join_models() {
    GuiModel& gui = trace_.gui;
    bool is_first = true;
    for (const FinishedShard& shard : shards_) {
      if (!shard.evidence.remodelled) continue;
      const GuiModel& other = shard.trace.gui;
      if (std::exchange(is_first, false)) gui = other;
      gui.components.insert(other.components.begin(), other.components.end());
      gui.added.insert(other.added.begin(), other.added.end());
      gui.untested.insert(other.untested.begin(), other.untested.end());
      for (const auto& [event, known] : other.events) {
        GuiEvent& kept = gui.events.try_emplace(event, known).first->second;
        const bool is_slow = kept.is_slow || known.is_slow;
        if (rank_of(event, known) < rank_of(event, kept)) kept = known;
        kept.is_slow = is_slow;
        if (known.reach != kept.reach) continue;
        kept.initial = kept.initial || known.initial;
        std::vector<Event> follows;
        std::ranges::set_union(kept.follows, known.follows, std::back_inserter(follows));
        kept.follows = std::move(follows);
      }
    }
    std::erase_if(gui.untested, [&](const auto& entry) {
      return gui.events.contains(entry.first) && !baseline_.gui.events.contains(entry.first);
    });
  }

  void join_renames() {
    Renames& renames = trace_.gui.renames;
    for (const FinishedShard& shard : shards_) {
      for (const auto& [widget, rename] : shard.evidence.renamed) {
        evidence_.standard.renamed.emplace(widget, rename);
        const auto is_its = [&path = widget](const auto& entry) { return entry.second == path; };
        std::erase_if(renames, is_its);
        std::ranges::copy_if(shard.trace.gui.renames, std::inserter(renames, renames.end()), is_its);
      }
    }
    if (!evidence_.standard.renamed.empty())
      std::ranges::for_each(shards_, [&](auto& shard) { check_renames(shard); });
  }

  // What a shard saw under other names than the rest cannot be put together with theirs.
  void check_renames(const FinishedShard& shard) const {
    const ShardEvidence& seen = shard.evidence;
    const Changes actual = recorded_changes(shard.trace.suite);
    const std::set<std::string_view> shown = shown_paths(actual);
    for (const auto& [widget, rename] : evidence_.standard.renamed) {
      const auto own = seen.renamed.find(widget);
      if (own != seen.renamed.end() ? own->second == rename
                                    : !shown.contains(widget) && !shown.contains(rename.actual))
        continue;
      throw Error(
          "the shard in {} does not agree with the others that {} is now {}. Run this build without --shard",
          shard.folder.string(), rename.expected, rename.actual);
    }
  }

  // Each shard has shortened the way that it found.
  void drop_longer_ways_to_faults() {
    const Suite& suite = evidence_.suite;
    std::set<StepIndex> shortest;
    for (const Cause& cause : causes(evidence_.symptoms())) shortest.insert(cause.finding.step);
    Selection kept = survey_of(suite, trace_.gui);
    for (StepIndex step = 1; step < suite.size(); ++step) {
      const bool is_spare = suite[step].purpose == Purpose::finding && !shortest.contains(step) &&
                            !baseline_.suite.find(suite[step].id);
      if (is_spare) {
        evidence_.suite[step].purpose = Purpose::none;
      } else if (suite[step].is_test() || suite[step].children.empty() ||
                 baseline_.suite.find(suite[step].id)) {
        select_with_ancestors(suite, step, kept);
      }
    }
    evidence_.narrow(kept);
  }

  [[nodiscard]] std::vector<Cause> causes(const std::map<StepIndex, Symptom>& symptoms) const {
    return find_causes(evidence_, trace_.gui, symptoms, baseline_.known_failures);
  }

  void judge() {
    const auto symptoms = evidence_.symptoms();
    std::vector<Cause> all = causes(symptoms);
    std::set<std::string> seen_only_in_copies;
    for (const FinishedShard& shard : shards_) {
      for (Finding finding : shard.trace.findings) {
        const auto step = evidence_.suite.find(shard.trace.suite[finding.step].id);
        if (!step) continue;
        finding.step = *step;
        if (!finding.fault || finding.standing != Finding::Standing::flaky) {
          for (Cause& cause : all) take_confirmation(finding, shard, cause.finding);
        } else if (seen_only_in_copies.insert(finding.id).second) {
          note_screenshots(finding, shard);
          all.push_back({finding, symptoms.contains(*step) ? std::vector<StepIndex>() : std::vector{*step}});
          all.back().finding.tests = 0;
        }
      }
    }
    give_verdicts(evidence_, symptoms, std::move(all), baseline_.known_failures, trace_);
  }

  void take_confirmation(const Finding& confirmed, const FinishedShard& shard, Finding& finding) {
    if (confirmed.step != finding.step || confirmed.id != finding.id || finding.cold_attempts > 0) return;
    finding.output = confirmed.output;
    finding.screenshots = confirmed.screenshots;
    finding.cold_attempts = confirmed.cold_attempts;
    finding.cold_showings = confirmed.cold_showings;
    note_screenshots(finding, shard);
  }

  void note_screenshots(const Finding& finding, const FinishedShard& shard) {
    for (const std::string& file : finding.screenshots) merged_.screenshots[file] = shard.folder / file;
  }

  void join_facts() {
    trace_.left_out = shards_.front().evidence.left_out;
    for (const FinishedShard& shard : std::span(shards_).subspan(1)) {
      const Trace& other = shard.trace;
      trace_.seconds = std::max(trace_.seconds, other.seconds);
      trace_.jobs += other.jobs;
      trace_.checked_cold += other.checked_cold;
      trace_.provenance.insert(other.provenance.begin(), other.provenance.end());
      if (trace_.failure.empty()) trace_.failure = other.failure;
      add_missing(trace_.notes, other.notes);
      add_missing(trace_.masks, other.masks);
      for (const auto& [reason, cost] : other.cold) {
        trace_.cold[reason].restarts += cost.restarts;
        trace_.cold[reason].seconds += cost.seconds;
      }
    }
    trace_.masks = merge_masks(std::move(trace_.masks));
    if (!trace_.recording) note_masks_for_new_tests(trace_, evidence_);
    count_properties(trace_);
    if (trace_.left_out == 0)
      trace_.unevaluated_expectations = find_unevaluated_expectations(
          shards_.front().evidence.expectations, trace_.gui.renames, evidence_.suite, evidence_.first);
  }

  const std::vector<FinishedShard>& shards_;
  const Baseline& baseline_;
  MergedRun merged_;
  Trace& trace_ = merged_.trace;
  Evidence evidence_;
};

MergedRun merge_model_shards(const std::vector<FinishedShard>& shards) {
  std::vector<const Trace*> traces;
  for (const FinishedShard& shard : shards) traces.push_back(&shard.trace);
  MergedRun merged{model::join_shards(traces)};
  merged.trace.left_out = shards.front().evidence.left_out;
  for (const FinishedShard& shard : shards) {
    for (const Finding& finding : shard.trace.findings) {
      const auto kept = std::ranges::find(merged.trace.findings, finding.id, &Finding::id);
      if (kept == merged.trace.findings.end() ||
          merged.trace.suite[kept->step].id != shard.trace.suite[finding.step].id)
        continue;
      for (const std::string& file : finding.screenshots) merged.screenshots[file] = shard.folder / file;
    }
  }
  return merged;
}

}  // namespace

MergedRun merge_shards(const std::vector<FinishedShard>& shards, const Baseline& baseline) {
  return shards.front().trace.suite.model ? merge_model_shards(shards) : Merger(shards, baseline).run();
}

}  // namespace dart
