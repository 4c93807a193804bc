#include "engine/ripper/event_flow.h"

#include <algorithm>

#include "engine/gui/focus.h"
#include "engine/gui/identity.h"
#include "engine/gui/path.h"
#include "engine/gui/patterns.h"

namespace dart {
namespace {

using Standing = OfferedEvent::Standing;

EventClass class_of(Event event, const State& before, const State& after, const Change& change) {
  const Widget* menu = innermost_open_menu(after);
  const Widget* was_menu = menu == nullptr ? nullptr : before.find(menu->path);
  const bool can_open_menu =
      event.verb() == Verb::menu || event.verb() == Verb::click || event.verb() == Verb::context;
  if (change.exits() || after.find(window_of(event.widget())) == nullptr) return EventClass::termination;
  if (component_in(after) != component_in(before)) {
    return before.find(component_in(after)) == nullptr ? EventClass::restricted_focus
                                                       : EventClass::termination;
  }
  if (can_open_menu && menu != nullptr && (was_menu == nullptr || !was_menu->is(Property::open)))
    return EventClass::menu_open;
  const auto is_shown_window = [](const WidgetPtr& widget) {
    return is_window(widget->role) && !widget->is(Property::hidden);
  };
  return std::ranges::count_if(after, is_shown_window) > std::ranges::count_if(before, is_shown_window)
             ? EventClass::unrestricted_focus
             : EventClass::system_interaction;
}

std::uint64_t touches_of(const Change& change) {
  const auto is_of_content = [](const auto& entry) { return !is_of_focus(entry.first); };
  std::uint64_t touches = 0;
  for (const auto& update : change.updated) {
    if (std::ranges::any_of(update.properties, is_of_content)) touches |= touch_of(update.path);
  }
  for (const auto& widget : change.shown) touches |= touch_of(widget->path);
  return touches;
}

// Only where the path does not already say it.
std::string label_of(const Widget& widget, const Renames& renames) {
  std::string label = is_window(widget.role) ? "" : plain_label(widget.get(Property::label));
  return last_segment(current_path(widget.path, renames)).starts_with(escape_segment(label)) ? "" : label;
}

class Builder {
 public:
  Builder(const Suite& tree, const Observations& seen, const std::map<Event, Sighting>& sightings,
          const TestSettings& settings)
      : tree_(tree), seen_(seen), sightings_(sightings), settings_(settings) {}

  GuiModel run(const Renames& renames) && {
    model_.renames = renames;
    std::vector<std::pair<std::size_t, Event>> by_depth;
    for (const auto& [event, sighting] : sightings_)
      by_depth.emplace_back(tree_.path_to(sighting.step).size(), event);
    std::ranges::sort(by_depth);
    for (const auto& [depth, event] : by_depth) add_vertex(event, sightings_.at(event));
    for (const auto& [name, entry] : entries_) {
      for (const Event event : available_after(entry, name)) model_.events.at(event).initial = true;
    }
    for (auto& [event, vertex] : model_.events) {
      const StepIndex step = sightings_.at(event).step;
      if (vertex.kind != EventClass::menu_open && seen_[step].goes_on())
        vertex.follows = available_after(step, vertex.component);
      correct_follows(event, vertex);
    }
    return std::move(model_);
  }

 private:
  void add_vertex(Event event, Sighting sighting) {
    const Observation& observation = seen_[sighting.step];
    if (!observation.change && !observation.fault) return;
    const State before = state_after(tree_, seen_, sighting.context);
    GuiEvent vertex{.component = component_in(before), .reach = tree_.sequence_to(sighting.context)};
    note_component(vertex.component, sighting.context, before);
    if (const Widget* widget = before.find(event.widget())) vertex.label = label_of(*widget, model_.renames);
    if (observation.change) {
      const State after = apply(before, *observation.change);
      vertex.kind = class_of(event, before, after, *observation.change);
      vertex.touches = touches_of(*observation.change);
      if (before.find(component_in(after)) == nullptr && component_in(after) != vertex.component)
        vertex.opens = component_in(after);
    } else {
      faulty_.insert(event);
    }
    correct(event, before, vertex);
    StepIndex anchor = sighting.context;
    if (model_.opens_menu(tree_[anchor].event) && innermost_open_menu(before) != nullptr) {
      vertex.menu = tree_[anchor].event;
      if (sightings_.at(vertex.menu).step == anchor && !is_listed_when_closed(event, tree_[anchor].parent)) {
        appear_on_opening_.emplace(vertex.menu, event);
      }
      while (model_.opens_menu(tree_[anchor].event)) anchor = tree_[anchor].parent;
    }
    found_after_.emplace(anchor, event);
    model_.events[event] = std::move(vertex);
  }

  void correct(Event event, const State& before, GuiEvent& vertex) {
    const auto names_it = [&](const std::string& pattern) {
      return names_event(pattern, event, before, model_.renames);
    };
    const auto& classes = settings_.guidance.classes;
    const auto given =
        std::ranges::find_if(classes, [&](const auto& entry) { return names_it(entry.first); });
    if (given != classes.end() && given->second != vertex.kind) {
      vertex.kind = given->second;
      reclassed_.insert(event);
    }
    for (const ForbiddenSequence& forbidden : settings_.guidance.forbidden) {
      for (const std::string* end : {&forbidden.events.front(), &forbidden.events.back()}) {
        if (names_it(*end)) named_by_[event].insert(end);
      }
    }
  }

  // A longer forbidden sequence is no edge of the graph. It is refused when a test comes to it.
  void correct_follows(Event event, GuiEvent& vertex) {
    if (reclassed_.contains(event)) {
      std::erase_if(vertex.follows, [&](Event next) {
        return vertex.kind == EventClass::termination ||
               (vertex.kind == EventClass::restricted_focus &&
                window_of(next.widget()) == window_of(event.widget()));
      });
    }
    for (const auto& [text, events] : settings_.guidance.forbidden) {
      const bool is_pair = events.size() - std::ranges::count(events, ForbiddenSequence::gap) == 2;
      if (!is_pair || !named_by_[event].contains(&events.front())) continue;
      std::erase_if(vertex.follows,
                    [&, last = &events.back()](Event next) { return named_by_[next].contains(last); });
    }
  }

  // A component's entry is the step at which it took the input.
  void note_component(const std::string& name, StepIndex step, const State& state) {
    if (entries_.contains(name)) return;
    std::string parent = name;
    for (; parent == name && tree_[step].parent != Suite::root;
         step = parent == name ? tree_[step].parent : step) {
      parent = component_in(state_after(tree_, seen_, tree_[step].parent));
    }
    entries_[name] = step;
    const Widget* window = state.find(name);
    model_.components[name] = {parent == name ? "" : parent,
                               window == nullptr ? "" : plain_label(window->get(Property::label))};
  }

  bool is_listed_when_closed(Event event, StepIndex step) {
    const auto [entry, is_new] = closed_offers_.try_emplace(step);
    if (is_new) {
      const State state = state_after(tree_, seen_, step);
      for (const OfferedEvent& offered : offered_events(state, settings_)) {
        if (offered.standing == Standing::in_closed_menu) entry->second.insert(offered.event);
      }
    }
    return entry->second.contains(event);
  }

  // What a closed menu lists is taken at its word. What it gains only by opening is taken to be there always.
  std::vector<Event> available_after(StepIndex step, const std::string& component) const {
    const State state = state_after(tree_, seen_, step);
    if (component_in(state) != component) return {};
    std::vector<Event> events;
    for (const OfferedEvent& offered : offered_events(state, settings_)) {
      if (offered.standing <= Standing::in_closed_menu) events.push_back(offered.event);
    }
    for (auto [entry, end] = found_after_.equal_range(step); entry != end; ++entry)
      events.push_back(entry->second);
    std::ranges::sort(events);
    events.erase(std::unique(events.begin(), events.end()), events.end());
    for (std::size_t index = 0; index < events.size(); ++index) {
      for (auto [entry, end] = appear_on_opening_.equal_range(events[index]); entry != end; ++entry)
        events.push_back(entry->second);
    }
    std::erase_if(events, [&](Event event) {
      const GuiEvent* known = model_.find(event);
      // Sequences that end in a known crash would only find it again.
      return known == nullptr || known->component != component || faulty_.contains(event);
    });
    std::ranges::sort(events);
    events.erase(std::unique(events.begin(), events.end()), events.end());
    return events;
  }

  const Suite& tree_;
  const Observations& seen_;
  const std::map<Event, Sighting>& sightings_;
  const TestSettings& settings_;
  GuiModel model_;
  std::map<std::string, StepIndex> entries_;
  std::set<Event> faulty_;
  std::set<Event> reclassed_;
  std::map<Event, std::set<const std::string*>>
      named_by_;                                   // the first and last patterns of what is forbidden
  std::multimap<Event, Event> appear_on_opening_;  // by the event that opens the menu
  std::multimap<StepIndex, Event> found_after_;    // by the last step before it that opens no menu
  std::map<StepIndex, std::set<Event>> closed_offers_;
};

}  // namespace

GuiModel build_event_flow(const Suite& tree, const Observations& seen,
                          const std::map<Event, Sighting>& sightings, const TestSettings& settings,
                          const Renames& renames) {
  return Builder(tree, seen, sightings, settings).run(renames);
}

}  // namespace dart
