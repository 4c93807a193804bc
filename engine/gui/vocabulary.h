#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The roles and properties of widgets, the same for every toolkit. The adapters include this file too.
namespace dart {

enum class Role : std::uint8_t {
  // Windows. The last four belong to the toolkit, and their contents to the machine.
  window,
  dialog,
  message,
  file_dialog,
  print_dialog,
  font_dialog,
  colour_dialog,
  // Containers. A panel only lays others out, and is not part of the state.
  panel,
  group,
  toolbar,
  dock,
  popup,
  // Controls.
  menu,
  menu_item,
  button,
  toggle,
  checkbox,
  radio,
  tab,
  combo,
  option,
  list,
  row,
  header,
  field,
  password,
  editor,
  spin,
  slider,
  canvas,
  // Displays.
  label,
  progress,
};

inline constexpr auto role_names = std::to_array<std::string_view>({
    "window", "dialog", "message",  "file-dialog", "print-dialog", "font-dialog", "colour-dialog",
    "panel",  "group",  "toolbar",  "dock",        "popup",        "menu",        "menu-item",
    "button", "toggle", "checkbox", "radio",       "tab",          "combo",       "option",
    "list",   "row",    "header",   "field",       "password",     "editor",      "spin",
    "slider", "canvas", "label",    "progress",
});
constexpr std::span<const std::string_view> names_of(Role /*unused*/) { return role_names; }

constexpr bool is_window(Role role) { return role <= Role::colour_dialog; }
constexpr bool is_opaque(Role role) { return role >= Role::file_dialog && role <= Role::colour_dialog; }

// A property that is absent is empty, or false. Flags are named so that most widgets have none.
enum class Property : std::uint8_t {
  label,
  text,
  value,
  minimum,
  maximum,
  selection,  // the selected part of the text
  style,      // how the text is formatted
  rows,
  shortcut,
  geometry,
  colour,
  cursor,      // where typing would go on, unless that is at the end
  highlight,   // the tags on the text
  tip,         // the tooltip, else the placeholder
  font,        // an editor's or a menu item's, unless it is the usual one
  separators,  // how many a menu or a toolbar has
  contents,    // no widget has it: a baseline that lists it holds the effect `saved`
  // Flags.
  disabled,
  read_only,  // it takes no input, by design
  checked,
  selected,
  expandable,
  expanded,
  open,  // its menu or list is showing
  modal,
  blocked,  // a window that is behind a modal one
  active,   // the window that has the keyboard
  resizable,
  saves,       // a file dialog that takes a new name
  folders,     // a file dialog that takes a folder
  answerable,  // a font or colour dialog whose adapter can choose in it
  context_menu,
  hidden,
};

inline constexpr auto property_names = std::to_array<std::string_view>({
    "label",      "text",       "value",      "minimum",      "maximum",   "selection", "style",
    "rows",       "shortcut",   "geometry",   "colour",       "cursor",    "highlight", "tip",
    "font",       "separators", "contents",   "disabled",     "read-only", "checked",   "selected",
    "expandable", "expanded",   "open",       "modal",        "blocked",   "active",    "resizable",
    "saves",      "folders",    "answerable", "context-menu", "hidden",
});
constexpr std::span<const std::string_view> names_of(Property /*unused*/) { return property_names; }

constexpr bool is_flag(Property property) { return property >= Property::disabled; }
inline constexpr std::string_view flag_set = "true";

}  // namespace dart
