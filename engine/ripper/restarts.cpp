#include "engine/ripper/restarts.h"

#include <algorithm>
#include <set>

#include "engine/gui/path.h"
#include "engine/ripper/translation.h"

namespace dart {
namespace {

// On many ways the application asks before it ends, or a dialog is still open.
constexpr std::size_t tries_for_each = 12;

using Choices = std::set<std::string_view>;

bool writes_hidden_file(const Observation& seen) {
  return seen.change && std::ranges::any_of(seen.change->effects, [](const Effect& effect) {
           return effect.kind == Effect::Kind::wrote && effect.text.find("/.") != std::string::npos;
         });
}

// The widgets in which the step made a choice.
void add_choices(Event event, const Change& change, Choices& choices) {
  if (event.verb() == Verb::answer) choices.insert(event.widget());
  for (const auto& [path, properties] : change.updated) {
    const bool is_of_event = path == event.widget() || path == parent_of(event.widget());
    for (const auto& [property, value] : properties) {
      const bool is_setting = property == Property::checked || property == Property::value ||
                              (property == Property::text && window_of(path) != main_window);
      if (is_of_event && is_setting) choices.insert(path);
    }
  }
}

class Restarts {
 public:
  Restarts(Executor& executor, const TestSettings& settings, Suite& tree, Observations& seen)
      : executor_(executor), tree_(tree), seen_(seen) {
    note_ways(Suite::root, {}, {}, settings);
  }

  // The way with the most new choices after which closing ends the application.
  std::optional<StepIndex> next_way() {
    for (std::size_t tries = 0; tries < tries_for_each && !ways_.empty(); ++tries) {
      const auto best =
          std::ranges::max_element(ways_, {}, [](const Way& way) { return way.choices.size(); });
      const Way way = std::move(*best);
      ways_.erase(best);
      if (way.choices.empty()) break;
      const Observation closing = seen_[observe(way.last, {closing_})];
      if (!closing.change || std::ranges::count(closing.change->effects, clean_exit) == 0) {
        std::erase_if(ways_, [&](const Way& other) { return other.choices == way.choices; });
        continue;
      }
      for (Way& other : ways_)
        std::erase_if(other.choices, [&](std::string_view choice) { return way.choices.contains(choice); });
      return way.last;
    }
    return std::nullopt;
  }

  // The last step that could be performed.
  StepIndex restart_after(StepIndex last) {
    Sequence again = tree_.sequence_to(last);
    again.front() = Event(Verb::restart, main_window);
    StepIndex step = observe(last, again);
    while (!seen_[step].change) step = tree_[step].parent;
    return step;
  }

 private:
  struct Way {
    StepIndex last;
    Choices choices;
  };

  void note_ways(StepIndex parent, const State& before, const Choices& earlier,
                 const TestSettings& settings) {
    for (const StepIndex step : tree_[parent].children) {
      if (!seen_[step].goes_on() || is_translated(tree_, seen_, step)) continue;
      Choices choices = earlier;
      add_choices(tree_[step].event, *seen_[step].change, choices);
      if (choices.empty() && tree_[step].children.empty()) continue;
      const State state = apply(before, *seen_[step].change);
      const bool is_news = choices != earlier || !seen_[step].change->hidden.empty();
      if (is_news && !choices.empty() && may_close(state, settings)) ways_.push_back({step, choices});
      note_ways(step, state, choices, settings);
    }
  }

  [[nodiscard]] bool may_close(const State& state, const TestSettings& settings) const {
    return std::ranges::any_of(offered_events(state, settings), [&](const OfferedEvent& offered) {
      return offered.event == closing_ && offered.standing == OfferedEvent::Standing::ready;
    });
  }

  StepIndex observe(StepIndex from, const Sequence& events) {
    const StepIndex last = tree_.add(events, from);
    Selection selection;
    select_with_ancestors(tree_, last, selection);
    executor_.observe(tree_, selection, seen_);
    return last;
  }

  Executor& executor_;
  Suite& tree_;
  Observations& seen_;
  const Event closing_{Verb::close, main_window};
  std::vector<Way> ways_;
};

}  // namespace

std::vector<StepIndex> follow_with_restarts(Executor& executor, const TestSettings& settings, Suite& tree,
                                            Observations& seen, std::size_t most) {
  const bool is_wanted = most > 0 && (settings.verbs.empty() || settings.verbs.contains(Verb::restart));
  if (!is_wanted || std::ranges::none_of(seen, writes_hidden_file)) return {};
  executor.progress().begin("Restarting", 0);
  Restarts restarts(executor, settings, tree, seen);
  std::vector<StepIndex> tests;
  while (tests.size() < most) {
    const auto way = restarts.next_way();
    if (!way) break;
    tests.push_back(restarts.restart_after(*way));
  }
  return tests;
}

}  // namespace dart
