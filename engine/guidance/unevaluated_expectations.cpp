#include "engine/guidance/unevaluated_expectations.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "engine/gui/patterns.h"
#include "engine/guidance/referee.h"
#include "engine/support/edit_distance.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

std::string suggest_nearest(std::string_view pattern, const std::set<std::string>& candidates) {
  if (candidates.empty()) return {};
  // A leading wildcard stands for the start of a path, so only the end of each candidate counts.
  const std::string_view literal = pattern.substr(pattern.rfind('*') + 1);
  const auto get_distance = [&](std::string_view candidate) {
    if (literal.size() == pattern.size() || literal.empty()) return edit_distance(pattern, candidate);
    return edit_distance(literal,
                         candidate.substr(candidate.size() - std::min(candidate.size(), literal.size())));
  };
  return std::format(" The nearest is {}.", quote(*std::ranges::min_element(candidates, {}, get_distance)));
}

class ExpectationAudit {
 public:
  ExpectationAudit(const Renames& renames, const Suite& suite, const Observations& seen)
      : renames_(renames), suite_(suite), seen_(seen), widgets_(collect_widgets(seen)) {
    for (StepIndex step = 1; step < suite.size(); ++step) {
      if (seen[step].change || seen[step].fault) steps_by_event_[suite[step].event].push_back(step);
    }
  }

  // Empty if the expectation was evaluated.
  [[nodiscard]] std::string check(const Expectation& expectation) const {
    bool is_performed = false;
    bool is_evaluated = false;
    for (const auto& [event, steps] : steps_by_event_) {
      if (is_evaluated || !names_event(expectation.event, event, widgets_, renames_)) continue;
      is_performed = true;
      is_evaluated = std::ranges::any_of(steps, [&](StepIndex step) {
        return is_due(expectation, event, state_after(suite_, seen_, suite_[step].parent), renames_);
      });
    }
    if (!is_performed) {
      return std::format("expectations: {} matches no event that a test performs.{}",
                         quote(expectation.event), suggest_nearest(expectation.event, list_events()));
    }
    for (const Condition& condition : std::views::join(std::array{
             std::span(expectation.when), std::span(expectation.before), std::span(expectation.after)})) {
      const auto is_named = [&](const WidgetPtr& widget) {
        return names_widget(condition.widget, widget->path, widgets_, renames_);
      };
      if (std::ranges::none_of(widgets_, is_named)) {
        return std::format("expectations: {} matches no widget.{}", quote(condition.widget),
                           suggest_nearest(condition.widget, list_paths()));
      }
    }
    return is_evaluated ? ""
                        : std::format(
                              "expectations: no test performs {} while its `when` holds. Correct it, "
                              "or add a recording that does.",
                              quote(expectation.event));
  }

 private:
  [[nodiscard]] std::set<std::string> list_paths() const {
    std::set<std::string> paths;
    for (const WidgetPtr& widget : widgets_) paths.insert(current_path(widget->path, renames_));
    return paths;
  }

  [[nodiscard]] std::set<std::string> list_events() const {
    std::set<std::string> names;
    for (const Event event : std::views::keys(steps_by_event_)) {
      const std::string path = current_path(event.widget(), renames_);
      names.insert({path, std::format("{} {}", name_of(event.verb()), path)});
    }
    return names;
  }

  const Renames& renames_;
  const Suite& suite_;
  const Observations& seen_;
  State widgets_;
  std::map<Event, std::vector<StepIndex>> steps_by_event_;
};

}  // namespace

std::vector<std::string> find_unevaluated_expectations(std::span<const Expectation> expectations,
                                                       const Renames& renames, const Suite& suite,
                                                       const Observations& seen) {
  std::vector<std::string> messages;
  if (expectations.empty()) return messages;
  const ExpectationAudit audit(renames, suite, seen);
  for (const Expectation& expectation : expectations) {
    if (std::string message = audit.check(expectation); !message.empty())
      messages.push_back(std::move(message));
  }
  return messages;
}

}  // namespace dart
