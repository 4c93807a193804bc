#include "engine/ripper/translation.h"

#include <algorithm>
#include <cstdlib>

#include "engine/gui/path.h"

namespace dart {
namespace {

constexpr std::ptrdiff_t least_relabelled = 10;

bool is_menu_entry(const WidgetPtr& widget) {
  return widget->role == Role::menu || widget->role == Role::menu_item;
}

// Menus tell best: a new page or mode replaces buttons, but leaves the menus.
bool translates(const State& before, const Change& change) {
  const auto is_in_old_window = [&](const WidgetPtr& widget) {
    return is_menu_entry(widget) && before.find(window_of(widget->path)) != nullptr;
  };
  const std::ptrdiff_t come = std::ranges::count_if(change.shown, is_in_old_window);
  std::ptrdiff_t gone = 0;
  for (const std::string& path : change.hidden) {
    const Widget* widget = before.find(path);
    if (widget != nullptr && widget->role == Role::menu)
      gone += 1 + std::ranges::count_if(before.descendants(path), is_menu_entry);
    if (widget != nullptr && widget->role == Role::menu_item) ++gone;
  }
  return come >= least_relabelled && 10 * std::abs(come - gone) <= come;
}

}  // namespace

bool is_translated(const Suite& tree, const Observations& seen, StepIndex step) {
  for (; step != Suite::root; step = tree[step].parent) {
    const Change& change = *seen[step].change;
    const bool may =
        !change.hidden.empty() && std::ranges::count_if(change.shown, is_menu_entry) >= least_relabelled;
    if (may && translates(state_after(tree, seen, tree[step].parent), change)) return true;
  }
  return false;
}

}  // namespace dart
