#include "engine/ripper/revealers.h"

#include <algorithm>
#include <unordered_map>

#include "engine/support/hash.h"

namespace dart {
namespace {

constexpr std::size_t revealers_after_step = 3;

std::uint64_t digest_of(const State& state) {
  std::uint64_t digest = 0;
  for (const WidgetPtr& widget : state) {
    digest = hash_of(widget->path, digest);
    for (const auto& [property, value] : widget->properties)
      digest = hash_of(value, digest + static_cast<std::uint64_t>(property));
  }
  return digest;
}

// For each event, in how many states it has done more than one thing.
class Surprises {
 public:
  Surprises(const Suite& tree, const Observations& seen) : tree_(tree), seen_(seen) {
    visit(Suite::root, {});
  }

  [[nodiscard]] int of(Event event) const { return counts_.contains(event) ? counts_.at(event) : 0; }

 private:
  void visit(StepIndex parent, const State& state) {
    const std::uint64_t look = digest_of(state);
    for (const StepIndex step : tree_[parent].children) {
      if (!seen_[step].goes_on()) continue;
      const Change* change = seen_[step].change.get();
      const Change*& first =
          first_changes_.try_emplace(combine(look, tree_[step].event.hash()), change).first->second;
      if (first != nullptr && first != change) {
        ++counts_[tree_[step].event];
        first = nullptr;
      }
      if (!tree_[step].children.empty()) visit(step, apply(state, *change));
    }
  }

  const Suite& tree_;
  const Observations& seen_;
  std::unordered_map<std::uint64_t, const Change*> first_changes_;  // null once another has been seen
  std::unordered_map<Event, int> counts_;
};

// Drawn in proportion to their surprises. A menu item and its shortcut count as one.
std::vector<Event> choose_revealers(const std::vector<OfferedEvent>& offers, const Surprises& surprises,
                                    std::uint64_t seed) {
  std::vector<std::pair<double, Event>> drawn;
  for (const OfferedEvent& offered : offers) {
    const int weight = surprises.of(offered.event);
    if (weight > 0 && offered.standing <= OfferedEvent::Standing::in_closed_menu)
      drawn.emplace_back(exponential(combine(seed, offered.event.hash())) / weight, offered.event);
  }
  std::ranges::sort(drawn);
  std::vector<Event> chosen;
  for (const auto& [key, event] : drawn) {
    const auto is_its_twin = [event = event](Event other) {
      return other.widget() == event.widget() && (other.verb() == Verb::menu || event.verb() == Verb::menu);
    };
    if (chosen.size() < revealers_after_step && std::ranges::none_of(chosen, is_its_twin))
      chosen.push_back(event);
  }
  return chosen;
}

}  // namespace

std::vector<StepIndex> follow_with_revealers(Executor& executor, const TestSettings& settings,
                                             const GuiModel& gui, Suite& tree, Observations& seen,
                                             const std::vector<StepIndex>& steps, std::size_t most) {
  const Surprises surprises(tree, seen);
  std::vector<StepIndex> added;
  Selection selection;
  for (const StepIndex step : steps) {
    if (added.size() >= most) break;
    if (!seen[step].goes_on()) continue;
    const State state = state_after(tree, seen, step);
    if (innermost_open_menu(state) != nullptr) continue;
    for (const Event event : choose_revealers(offered_events(state, settings), surprises, tree[step].id)) {
      added.push_back(tree.add(tree.add(gui.menus_to(event), step), event));
      select_with_ancestors(tree, added.back(), selection);
    }
  }
  executor.announce("Following up finds", tree, selection, seen);
  executor.observe(tree, selection, seen);
  std::erase_if(added, [&](StepIndex step) { return !seen[step].change; });
  return added;
}

}  // namespace dart
