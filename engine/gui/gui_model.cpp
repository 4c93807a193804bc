#include "engine/gui/gui_model.h"

#include <algorithm>

#include "engine/support/hash.h"

namespace dart {

std::uint64_t touch_of(std::string_view widget) { return std::uint64_t{1} << (hash_of(widget) % 64); }

const GuiEvent* GuiModel::find(Event event) const {
  const auto found = events.find(event);
  return found == events.end() ? nullptr : &found->second;
}

bool GuiModel::opens_menu(Event event) const {
  const GuiEvent* known = find(event);
  return known != nullptr && known->kind == EventClass::menu_open;
}

Sequence GuiModel::menus_to(Event event) const {
  Sequence menus;
  for (const GuiEvent* known = find(event); known != nullptr && known->menu; known = find(known->menu)) {
    if (std::ranges::find(menus, known->menu) != menus.end()) break;
    menus.insert(menus.begin(), known->menu);
  }
  return menus;
}

std::string GuiModel::describe(Event event) const {
  const GuiEvent* known = find(event);
  std::string text = Event(event.verb(), current_path(event.widget(), renames), event.argument()).id();
  if (known != nullptr && !known->label.empty()) text += " (" + known->label + ")";
  return text;
}

}  // namespace dart
