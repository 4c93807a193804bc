#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/gui/event.h"
#include "engine/gui/renames.h"

namespace dart {

enum class EventClass { menu_open, system_interaction, restricted_focus, unrestricted_focus, termination };

inline constexpr auto event_class_names = std::to_array<std::string_view>(
    {"menu-open", "system-interaction", "restricted-focus", "unrestricted-focus", "termination"});
constexpr std::span<const std::string_view> names_of(EventClass /*unused*/) { return event_class_names; }

// A vertex of an event-flow graph.
struct GuiEvent {
  std::string component;
  EventClass kind = EventClass::system_interaction;
  std::string label;     // what a user calls the widget, where its path does not say
  Sequence reach;        // the steps before it, from `start`
  Event menu;            // the event that opens the menu which it is in, if any
  std::string opens;     // the component that it invokes, if any
  bool initial = false;  // available when its component is first invoked
  // A Bloom filter of the widgets that it was seen to change; zero if it changed none.
  std::uint64_t touches = 0;
  bool is_slow = false;  // it took more than an instant of CPU time when it was recorded or approved
  // The events of its component that can be next, at once or through menus. Sorted.
  std::vector<Event> follows;
};

std::uint64_t touch_of(std::string_view widget);

// A modal window with the modeless windows that it opens. The parents make the integration tree.
struct Component {
  std::string parent;  // empty for one that is there at the start
  std::string title;
};

// A reason for leaving an event untested: it was offered, but could not be performed every time.
inline constexpr std::string_view out_of_reach = "out of reach";

// What ripping found.
struct GuiModel {
  std::map<std::string, Component> components;
  std::map<Event, GuiEvent> events;
  std::map<Event, std::string> untested;  // with the reason: "never enabled", "skipped"...
  Renames renames;
  // The widgets that were approved since the recording. Each is stored apart, so that branches merge.
  std::set<std::string, std::less<>> added;

  [[nodiscard]] const GuiEvent* find(Event event) const;
  [[nodiscard]] bool opens_menu(Event event) const;
  // The events that open the menus which it is in, the outermost first.
  [[nodiscard]] Sequence menus_to(Event event) const;
  // The event as a user would write it today, with its label if the path does not hold that.
  [[nodiscard]] std::string describe(Event event) const;
};

}  // namespace dart
