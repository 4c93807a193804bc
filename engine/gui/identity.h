#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/gui/event.h"
#include "engine/gui/normaliser.h"
#include "engine/gui/renames.h"
#include "engine/gui/state.h"

// Gives each widget its path.
//
// A widget is known by its programmer's name, else by its label, else by its role, and `#2` tells like
// siblings apart. Hidden siblings count, so that showing one renumbers no other. Panels are left out of
// paths, so that a new layout changes none; a named panel only qualifies the widgets in it that have nothing
// else to go by.
//
// The first window is `Main`. Another is known by its programmer's name, else by the widget that opened it,
// and never by its title.
namespace dart {

// The widgets as a toolkit lists them, in tree order.
struct Listing {
  struct Item {
    Role role = Role::panel;
    std::uint16_t depth = 0;
    bool shown = true;
    bool by_place = false;  // its label is data
    std::string_view name;
    std::uint32_t window_id = 0;
    std::uint32_t first_property = 0;
    std::uint32_t property_count = 0;
  };

  std::vector<Item> items;
  std::vector<std::pair<Property, std::string_view>> properties;
  std::vector<std::string_view> versions;
};

// A state, and what has to be remembered to name the next one.
struct Scene {
  State state;
  std::vector<const Widget*> by_item;            // null for the items that are not part of the state
  std::vector<int> containers;                   // for each item, the one that it is in, or -1
  std::map<std::uint32_t, std::string> windows;  // their paths, by id
  std::string main_name;                         // the programmer's name for `Main`
  bool has_had_main = false;
  std::string popup_owner;  // the widget that opened the popup which is showing
};

struct Naming {
  Normaliser& normaliser;
  const Renames& renames;
  bool with_hidden = false;
  std::span<const WidgetCorrection> corrections;
};

// The scene that `cause` made of `before`.
Scene identify(const Listing& listing, const Scene& before, Event cause, const Naming& naming);

// A label as it stands in a path, but for escaping: on one line, short, and without a closing "..." or ":".
std::string plain_label(std::string_view label);

// The path with labels in place of programmers' names. Patterns may use either.
std::string labelled_path(const State& state, std::string_view path);

}  // namespace dart
