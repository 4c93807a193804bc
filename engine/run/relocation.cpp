#include "engine/run/relocation.h"

#include <algorithm>
#include <array>
#include <format>

#include "engine/gui/path.h"
#include "engine/oracle/rename_finder.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// The buttons that leave a dialog and keep what was done in it, the surest first.
constexpr auto accepting_labels = std::to_array<std::string_view>({"OK", "Done", "Save", "Accept", "Close"});

struct Detour {
  Sequence there;
  Event back;

  bool operator==(const Detour&) const = default;
};

struct Relocation {
  std::string path;  // the new one
  Detour detour;
  int tests = 0;
};

class Repair {
 public:
  Repair(const GuiModel& recorded, const GuiModel& gui, Evidence& evidence)
      : recorded_(recorded), gui_(gui), evidence_(evidence), suite_(evidence.suite) {}

  std::vector<std::string> run(Executor& executor, Executor::CodeByLength* code) && {
    find_relocations();
    if (relocations_.empty()) return {};
    for (StepIndex step = 1, known = suite_.size(); step < known; ++step) {
      if (suite_[step].is_test() && suite_[step].change && !evidence_.first[step].change) add_twin(step);
    }
    executor.announce("Repairing tests", suite_, Selection(suite_.size(), true), evidence_.first);
    executor.observe_all(suite_, evidence_.first, code);
    hand_over_expectations();
    std::vector<std::string> notes;
    for (const auto& [path, relocation] : relocations_) {
      if (relocation.tests == 0) continue;
      notes.push_back(
          std::format("{} has moved to {}. Of the tests that this blocks, {} went that way instead.",
                      current_path(path, gui_.renames), current_path(relocation.path, gui_.renames),
                      with_commas(relocation.tests)));
    }
    return notes;
  }

 private:
  // A widget that is gone from every state, and the only new one that has its name and one of its events.
  void find_relocations() {
    const Changes expected = recorded_changes(suite_);
    const Changes actual = evidence_.changes(evidence_.first);
    const std::set<std::string_view> before = shown_paths(expected);
    const std::set<std::string_view> now = shown_paths(actual);
    std::map<std::string, std::map<std::string, Event>> candidates;
    std::map<std::string, std::set<std::string>> claimants;
    for (const auto& [old_event, old_facts] : recorded_.events) {
      if (!before.contains(old_event.widget()) || now.contains(old_event.widget())) continue;
      for (const auto& [event, facts] : gui_.events) {
        if (event.verb() != old_event.verb() || event.argument() != old_event.argument() ||
            before.contains(event.widget()) || name_of_widget(event) != name_of_widget(old_event))
          continue;
        candidates[old_event.widget()].try_emplace(event.widget(), event);
        claimants[event.widget()].insert(old_event.widget());
      }
    }
    for (const auto& [path, places] : candidates) {
      const Event event = places.begin()->second;
      if (places.size() > 1 || claimants[event.widget()].size() > 1) continue;
      if (const auto detour = detour_to(event)) relocations_[path] = {event.widget(), *detour};
    }
  }

  // An option is known together with its combo box, and a row with its list.
  [[nodiscard]] std::string name_of_widget(Event event) const {
    const std::string path = current_path(event.widget(), gui_.renames);
    const std::string_view outer = event.verb() == Verb::select ? last_segment(parent_of(path)) : "";
    return std::format("{}/{}", outer, last_segment(path));
  }

  // The new events on the way to it, but for the opening of its own menus.
  [[nodiscard]] std::optional<Detour> detour_to(Event event) const {
    Sequence reach = gui_.find(event)->reach;
    while (gui_.opens_menu(reach.back())) reach.pop_back();
    const auto is_old = [&](Event step) {
      return step.verb() == Verb::start || recorded_.find(step) != nullptr;
    };
    Detour detour{{std::find_if(reach.rbegin(), reach.rend(), is_old).base(), reach.end()}};
    const auto context = suite_.find(reach);
    if (detour.there.empty() || !context || !evidence_.first[*context].change) return std::nullopt;
    const Event last = detour.there.back();
    const State before = state_after(suite_, evidence_.first, suite_[*context].parent);
    const std::string_view window = window_of(event.widget());
    if (before.find(window) == nullptr) detour.back = way_out_of(window);
    for (const auto& tab : before.descendants(parent_of(last.widget()))) {
      if (!detour.back && tab->role == Role::tab && tab->is(Property::selected) &&
          parent_of(tab->path) == parent_of(last.widget()))
        detour.back = Event(Verb::select, tab->path);
    }
    return detour.back ? std::optional(detour) : std::nullopt;
  }

  [[nodiscard]] Event way_out_of(std::string_view window) const {
    for (const std::string_view label : accepting_labels) {
      for (const auto& [event, facts] : gui_.events) {
        if (event.verb() == Verb::click && facts.kind == EventClass::termination &&
            window_of(event.widget()) == window &&
            (facts.label == label || last_segment(event.widget()) == label))
          return event;
      }
    }
    return {Verb::close, window};
  }

  void add_twin(StepIndex test) {
    const std::vector<StepIndex> way = suite_.path_to(test);
    StepIndex twin = Suite::root;
    const Detour* on = nullptr;
    std::set<Relocation*> used;
    std::string part;
    const auto extend = [&](Event event, StepIndex original, bool is_its_own) {
      const StepIndex known = suite_.size();
      twin = suite_.add(twin, event);
      if (twin >= known) suite_[twin].part = part;
      if (!part.empty()) originals_.try_emplace(twin, original, is_its_own);
    };
    for (const StepIndex step : way) {
      const Event event = suite_[step].event;
      const auto moved = relocations_.find(event.widget());
      const Detour* wanted = moved == relocations_.end() ? nullptr : &moved->second.detour;
      if (on != nullptr && (wanted == nullptr || *wanted != *on))
        extend(std::exchange(on, nullptr)->back, suite_[step].parent, false);
      if (wanted != nullptr && on == nullptr) {
        on = wanted;
        if (part.empty()) part = "added-" + hexadecimal(on->there.front().hash(), 8);
        for (const Event opening : on->there) extend(opening, suite_[step].parent, false);
      }
      if (wanted != nullptr) used.insert(&moved->second);
      extend(wanted == nullptr ? event : Event(event.verb(), moved->second.path, event.argument()), step,
             true);
    }
    if (used.empty()) return;
    suite_.mark_test(twin, suite_[test].purpose, suite_[test].length);
    twins_.emplace_back(twin, std::move(used));
  }

  // A parent's index is lower than its children's, so its expectation is there first.
  void hand_over_expectations() {
    const Changes actual = evidence_.changes(evidence_.first);
    Changes expected = recorded_changes(suite_);
    for (const auto& [twin, original] : originals_) {
      const StepIndex parent = suite_[twin].parent;
      const auto [step, is_its_own] = original;
      if (!actual[twin] || !expected[parent] || !expected[step]) continue;
      const State wanted = with_values_of(state_at(suite_, expected, step), state_at(suite_, actual, twin));
      suite_[twin].change = expected[twin] = intern(change_between(
          state_at(suite_, expected, parent), wanted, (is_its_own ? expected[step] : actual[twin])->effects));
    }
    for (const auto& [twin, used] : twins_) {
      for (Relocation* relocation : used) relocation->tests += actual[twin] ? 1 : 0;
    }
  }

  // The widgets of `actual`, as `old` has them, and any window that only `old` has. Which window or tab is in
  // front is the detour's own doing.
  [[nodiscard]] State with_values_of(const State& old, const State& actual) const {
    Change patch;
    for (const auto& widget : old) {
      const auto moved = relocations_.find(widget->path);
      const Widget* now = actual.find(moved == relocations_.end() ? widget->path : moved->second.path);
      if (now == nullptr && is_window(widget->role)) patch.shown.push_back(widget);
      if (now == nullptr || now->role == Role::tab) continue;
      auto kept = std::make_shared<Widget>(Widget{now->path, widget->role, widget->properties});
      for (const Property own : {Property::active, Property::blocked, Property::geometry, Property::hidden})
        kept->set(own, now->get(own));
      patch.shown.push_back(std::move(kept));
    }
    std::ranges::sort(patch.shown, {}, &Widget::path);
    return apply(actual, patch);
  }

  const GuiModel& recorded_;
  const GuiModel& gui_;
  Evidence& evidence_;
  Suite& suite_;
  std::map<std::string, Relocation> relocations_;  // by the old path
  // For each step of a twin: the old step whose state it should have, and whether it does that step's event.
  std::map<StepIndex, std::pair<StepIndex, bool>> originals_;
  std::vector<std::pair<StepIndex, std::set<Relocation*>>> twins_;
};

}  // namespace

std::vector<std::string> repair_relocated(Executor& executor, const GuiModel& recorded, const GuiModel& gui,
                                          Evidence& evidence, Executor::CodeByLength* code) {
  return Repair(recorded, gui, evidence).run(executor, code);
}

}  // namespace dart
