#include "dart-ci/selection.h"

#include <algorithm>
#include <format>

#include "dart-ci/changed.h"
#include "engine/gui/path.h"
#include "engine/reduction/reduction.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

Selection filtered(const Baseline& baseline, const std::vector<std::string>& filters) {
  const Suite& suite = baseline.suite;
  Selection selection = select_tests(suite, [&](StepIndex step) {
    const auto is_matched = [&](const std::string& text) { return matches_any(filters, text); };
    return is_matched(test_name(suite, baseline.gui, step)) ||
           is_matched(component_of(suite, baseline.gui, step)) || is_matched(to_text(suite[step].id)) ||
           is_matched(current_path(suite[step].event.widget(), baseline.gui.renames));
  });
  if (!selection[Suite::root]) {
    throw Error(
        "no test matches --filter {}. A pattern must match a whole name, such as {}: put * around a part",
        quote(filters.front()), quote(test_name(suite, baseline.gui, suite.size() - 1)));
  }
  return selection;
}

void narrow(Selection& selection, const Selection& allowed, const Suite& suite) {
  selection = select_tests(suite, [&](StepIndex step) { return selection[step] && allowed[step]; });
}

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t most = 20;
  const std::vector<std::string> first(names.begin(), std::next(names.begin(), std::min(most, names.size())));
  return std::format("{}{}", join(first, ", "),
                     names.size() > most ? std::format(" and {} more", names.size() - most) : "");
}

void narrow_to_changes(Choice& choice, TracedChanges changes, const Suite& suite) {
  Impact& impact = changes.impact;
  if (!impact.untraceable.empty()) {
    choice.notes.push_back(std::format("--changed left no test out, since {}.", impact.untraceable));
    return;
  }
  choice.notes.push_back(impact.changed.empty()
                             ? std::format("No function has changed since {}.", changes.since)
                             : std::format("Changed since {}: {}.", changes.since, listed(impact.changed)));
  if (!impact.unreached.empty())
    choice.notes.push_back(std::format("No test reaches {}.", listed(impact.unreached)));
  choice.first = std::move(impact.first);
  choice.untouched = !impact.selection[Suite::root];
  if (choice.untouched) {
    choice.notes.emplace_back("No test is touched, so the application was only started.");
    choice.selection = select_tests(suite, [&](StepIndex step) { return suite[step].parent == Suite::root; });
  } else {
    narrow(choice.selection, impact.selection, suite);
  }
}

}  // namespace

Choice choose_tests(const StoredBaseline& stored, const Configuration& configuration,
                    const Options& options) {
  const Baseline& baseline = stored.baseline;
  Choice choice{options.filters.empty() ? Selection(baseline.suite.size(), true)
                                        : filtered(baseline, options.filters)};
  if (options.reduced && baseline.stand_ins.empty()) {
    choice.notes.emplace_back(
        "--reduced left no test out, since the baseline has no reduction: do `dart-ci reduce`.");
  } else if (options.reduced) {
    narrow(choice.selection, reduced_selection(baseline), baseline.suite);
    choice.notes.emplace_back("This is the reduced suite.");
  }
  if (options.changed)
    narrow_to_changes(choice, trace_changes(stored, configuration, options), baseline.suite);
  return choice;
}

}  // namespace dart
