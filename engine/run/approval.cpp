#include "engine/run/approval.h"

#include <algorithm>

#include "engine/gui/path.h"
#include "engine/oracle/causes.h"
#include "engine/oracle/comparison.h"
#include "engine/oracle/rename_finder.h"
#include "engine/run/known_failures.h"
#include "engine/support/names.h"

namespace dart {
namespace {

using Standing = Finding::Standing;

// `expected`, with the accepted matters as `actual` has them.
State blend(const State& expected, const State& actual, const std::vector<Difference>& accepted) {
  if (accepted.empty()) return expected;
  const auto is_accepted = [&](const std::string& path, std::string_view property) {
    return std::ranges::any_of(accepted, [&](const Difference& matter) {
      return matter.property.empty() ? !matter.widget.empty() && is_within(path, matter.widget)
                                     : matter.widget == path && matter.property == property;
    });
  };
  Change patch;
  std::set<std::string_view> gone;
  for_each_difference(expected, actual, [&](const WidgetPtr& from, const WidgetPtr& to) {
    if (!from || !to) {
      if (!is_accepted((from ? from : to)->path, "")) return;
      to ? patch.shown.push_back(to) : static_cast<void>(gone.insert(from->path));
      return;
    }
    auto blended = std::make_shared<Widget>(*from);
    if (is_accepted(from->path, "role")) blended->role = to->role;
    for_each_difference(*from, *to, [&](Property property, std::string_view, std::string_view value) {
      if (is_accepted(from->path, name_of(property))) blended->set(property, value);
    });
    patch.shown.push_back(std::move(blended));
  });
  const State patched = apply(expected, patch);
  std::vector<WidgetPtr> widgets;
  std::ranges::copy_if(patched, std::back_inserter(widgets),
                       [&](const WidgetPtr& widget) { return !gone.contains(widget->path); });
  return State(std::move(widgets));
}

// The change as it would have been without the differences, as far as they tell.
Change without(const std::vector<Difference>& differences, const State& before, const Change& actual) {
  State after = apply(before, actual);
  std::vector<Effect> effects = actual.effects;
  for (const Difference& difference : differences) {
    if (const auto kind = named<Effect::Kind>(difference.property)) {
      std::erase(effects, Effect{*kind, difference.actual});
      if (difference.kind == Difference::Kind::missing) effects.push_back({*kind, difference.expected});
    } else if (const auto property = named<Property>(difference.property)) {
      if (difference.kind == Difference::Kind::changed)
        after = apply(after, {.updated = {{difference.widget, {{*property, difference.expected}}}}});
    } else if (difference.kind == Difference::Kind::removed) {
      after = apply(after, {.shown = {std::make_shared<Widget>(Widget{difference.widget, Role::dialog})}});
    }
  }
  return change_between(before, after, std::move(effects));
}

class Approval {
 public:
  Approval(const Baseline& baseline, const Trace& trace, const std::vector<bool>& chosen)
      : old_(baseline), trace_(trace), chosen_(chosen), next_(baseline), kept_(baseline.suite.size(), true) {}

  Baseline run() && {
    visit_children(Suite::root, {});
    for (std::size_t index = 0; index < chosen_.size(); ++index) {
      if (chosen_[index]) accept(index);
    }
    kept_.resize(next_.suite.size(), true);
    for (StepIndex step = 1; step < kept_.size(); ++step)
      kept_[step] = kept_[step] && kept_[next_.suite[step].parent];
    next_.suite = subset(next_.suite, kept_);
    std::erase_if(next_.known_failures,
                  [&](const KnownFailure& known) { return !next_.suite.find(known.step); });
    update_model();
    if (any_new_test_) std::ranges::copy(trace_.masks_for_new_tests, std::back_inserter(next_.masks));
    next_.masks = merge_masks(std::move(next_.masks));
    note_open_failures(trace_, next_);
    return std::move(next_);
  }

 private:
  // The three states after a step, and what has been decided on the way to it.
  struct Way {
    State expected;
    State actual;
    State approved;
    std::vector<Difference> accepted;
    bool has_refusal = false;
  };

  [[nodiscard]] bool is_chosen(StepIndex step) const {
    const auto finding = trace_.results[step].finding;
    return finding && chosen_[*finding];
  }

  void visit_children(StepIndex parent, const Way& way) {
    for (const StepIndex step : trace_.suite[parent].children) {
      const Step& seen = trace_.suite[step];
      const StepResult& result = trace_.results[step];
      const auto recorded = old_.suite.find(seen.id);
      if (recorded && result.verdict == Verdict::blocked && is_chosen(step) &&
          !trace_.findings[*result.finding].is_fault())
        kept_[*recorded] = false;
      if (recorded && old_.suite[*recorded].change) {
        if (seen.change) visit_children(step, decide(step, *recorded, way));
      } else if (!way.has_refusal && std::ranges::any_of(chosen_, std::identity())) {
        add_new(step);
      }
    }
  }

  Way decide(StepIndex step, StepIndex recorded, const Way& before) {
    const Change& expected = *old_.suite[recorded].change;
    const Change& actual = *trace_.suite[step].change;
    const StepResult& result = trace_.results[step];
    Way way{apply(before.expected, expected),
            apply(before.actual, actual),
            {},
            before.accepted,
            before.has_refusal};
    const bool accepts = result.verdict == Verdict::failed && is_chosen(step);
    way.has_refusal = way.has_refusal || (result.verdict == Verdict::failed && !accepts);
    for (const Difference& difference : result.differences) {
      std::erase_if(way.accepted,
                    [&](const Difference& earlier) { return is_same_matter(earlier, difference); });
      if (accepts && !difference.widget.empty()) way.accepted.push_back(difference);
    }
    const bool ends_otherwise = expected.exits() != actual.exits();
    way.approved = ends_otherwise ? (accepts ? way.actual : way.expected)
                                  : blend(way.expected, way.actual, way.accepted);
    if (accepts || !before.accepted.empty()) {
      next_.suite[recorded].change =
          intern(change_between(before.approved, way.approved, (accepts ? actual : expected).effects));
    }
    return way;
  }

  void add_step(StepIndex step) {
    const Step& seen = trace_.suite[step];
    for (const StepIndex earlier : trace_.suite.path_to(step)) {
      const Step& on_the_way = trace_.suite[earlier];
      Step& stored = next_.suite[next_.suite.add(trace_.suite.sequence_to(earlier))];
      if (stored.change) continue;
      if (!old_.suite.find(stored.id)) stored.part = on_the_way.part;
      // What the application does on a way that leads only to a fault may be undefined, and is not expected
      // again.
      if (seen.change && (seen.is_test() || !seen.part.empty())) stored.change = on_the_way.change;
    }
    if (seen.is_test()) next_.suite.mark_test(*next_.suite.find(seen.id), seen.purpose, seen.length);
  }

  void add_new(StepIndex step) {
    const Step& seen = trace_.suite[step];
    const bool leads_only_to_faults =
        !seen.is_test() && seen.part.empty() && !old_.suite.find(seen.id) && !to_spied_tests_[step];
    if (seen.change && trace_.results[step].verdict == Verdict::failed && !is_chosen(step))
      return add_refused(step);
    // Once the new widget is approved, nothing else would make a later run try it.
    const bool shows_new_fault = !seen.part.empty() && stands_for_its_fault(trace_, step);
    if (!(seen.change || shows_new_fault) || leads_only_to_faults) return;
    any_new_test_ = true;
    add_step(step);
    for (const StepIndex child : trace_.suite[step].children) add_new(child);
  }

  // A new scenario or recorded test waits for its own approval. A repaired test goes on expecting what the
  // old one did.
  void add_refused(StepIndex step) {
    const std::vector<Difference>& differences = trace_.results[step].differences;
    if (differences.empty()) return;
    const Changes actual = recorded_changes(trace_.suite);
    const ChangePtr expected = intern(
        without(differences, state_at(trace_.suite, actual, trace_.suite[step].parent), *actual[step]));
    add_step(step);
    next_.suite[*next_.suite.find(trace_.suite[step].id)].change = expected;
  }

  void accept(std::size_t finding_index) {
    const Finding& finding = trace_.findings[finding_index];
    const Step& step = trace_.suite[finding.step];
    std::ranges::copy(finding.masks, std::back_inserter(next_.masks));
    if (!finding.is_fault()) return;
    std::erase_if(next_.known_failures, [&](const KnownFailure& known) { return known.step == step.id; });
    if (finding.standing == Standing::fixed) return;
    add_step(finding.step);
    next_.known_failures.push_back(make_known_failure(trace_, finding_index, next_.suite));
  }

  void update_model() {
    bool takes_all = true;
    std::set<std::string> renamed;
    std::set<Event> slowed;
    for (StepIndex step = 1; step < trace_.suite.size(); ++step) {
      const StepResult& result = trace_.results[step];
      if (result.verdict != Verdict::failed || result.differences.empty()) continue;
      takes_all = takes_all && is_chosen(step);
      for (const Difference& difference : result.differences) {
        const bool is_rename =
            difference.kind == Difference::Kind::renamed || difference.kind == Difference::Kind::moved;
        if (is_rename && is_chosen(step)) renamed.insert(difference.widget);
        if (difference.property == name_of(Effect::Kind::slow) && is_chosen(step))
          slowed.insert(trace_.suite[step].event);
      }
    }
    GuiModel& gui = next_.gui;
    if (takes_all) {
      gui = trace_.gui;
      next_.provenance = trace_.provenance;
    }
    gui.events.insert(trace_.gui.events.begin(), trace_.gui.events.end());
    gui.components.insert(trace_.gui.components.begin(), trace_.gui.components.end());
    gui.renames = old_.gui.renames;
    std::erase_if(gui.renames, [&](const auto& entry) { return renamed.contains(entry.second); });
    for (const auto& entry : trace_.gui.renames) {
      if (renamed.contains(entry.second)) gui.renames.insert(entry);
    }
    drop_events_without_steps(gui, next_.suite);
    for (auto& [event, known] : gui.events) {
      const GuiEvent* before = old_.gui.find(event);
      if (before == nullptr) continue;
      // It only guides the drawing of tests, and would change with every widget that a dialog gains.
      if (before->touches != 0) known.touches = before->touches;
      known.is_slow = before->is_slow || slowed.contains(event);
    }
    note_added_widgets();
  }

  void note_added_widgets() {
    const std::set<std::string_view> before = shown_paths(recorded_changes(old_.suite));
    const std::set<std::string_view> now = shown_paths(recorded_changes(next_.suite));
    const auto is_new = [&](std::string_view path) { return now.contains(path) && !before.contains(path); };
    next_.gui.added.clear();
    for (const std::string_view path : now) {
      if (old_.gui.added.contains(path) || (is_new(path) && !is_new(parent_of(path))))
        next_.gui.added.emplace(path);
    }
  }

  const Baseline& old_;
  const Trace& trace_;
  const std::vector<bool>& chosen_;
  Baseline next_;
  Selection kept_;
  Selection to_spied_tests_ = select_tests(
      trace_.suite, [&](StepIndex step) { return trace_.suite[step].purpose == Purpose::spied; });
  bool any_new_test_ = false;
};

}  // namespace

bool is_approvable(const Finding& finding) {
  return finding.standing == Standing::failing || finding.standing == Standing::fixed;
}

bool needs_whole_run(const Finding& finding, const Trace& trace) {
  return trace.left_out > 0 &&
         std::ranges::count(finding.differences, Difference::Kind::added, &Difference::kind) > 0;
}

void note_open_failures(const Trace& trace, Baseline& baseline) {
  std::vector<KnownFailure>& failures = baseline.known_failures;
  for (const Finding& finding : trace.findings) {
    const Step& step = trace.suite[finding.step];
    const auto stored = baseline.suite.find(step.id);
    const bool is_noted = std::ranges::count(failures, step.id, &KnownFailure::step) > 0;
    if (!finding.fault || finding.standing != Standing::failing || !stored ||
        baseline.suite[*stored].change || is_noted)
      continue;
    failures.push_back({signature_of(*finding.fault, step.event), step.id, false});
  }
  std::ranges::sort(failures);
}

Baseline approve(const Baseline& baseline, const Trace& trace, const std::vector<bool>& chosen) {
  return Approval(baseline, trace, chosen).run();
}

}  // namespace dart
