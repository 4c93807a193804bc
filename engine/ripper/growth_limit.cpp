#include "engine/ripper/growth_limit.h"

#include <algorithm>
#include <cctype>

#include "engine/gui/path.h"

namespace dart {
namespace {

constexpr std::size_t most_events = 4000;
constexpr std::size_t most_latecomers = 2;
constexpr std::size_t most_menu_growths = 3;
// An unnamed window is called after the windows that lead to it.
constexpr std::ptrdiff_t deepest_window = 5;

template <typename T>
bool take(std::set<T>& taken, const T& value, std::size_t most) {
  if (taken.size() < most) taken.insert(value);
  return taken.contains(value);
}

std::string without_numbers(std::string_view segment) {
  std::string kind(segment);
  std::erase_if(kind,
                [](unsigned char character) { return character == '#' || std::isdigit(character) != 0; });
  return kind;
}

}  // namespace

std::string GrowthLimit::as_in_first(std::string_view path, StepIndex context, bool& is_too_late) {
  if (parent_of(path).empty()) return std::string(path);
  const std::string parent = as_in_first(parent_of(path), context, is_too_late) + '/';
  const std::string segment(last_segment(path));
  Kind& kind = kinds_.try_emplace(parent + without_numbers(segment), Kind{context}).first->second;
  if (kind.context == context) kind.firsts.insert(segment);
  if (kind.firsts.contains(segment)) return parent + segment;
  // Names that are only digits are values, such as the keys that another mode adds.
  if (!without_numbers(segment).empty() && !take(kind.late, segment, most_latecomers)) is_too_late = true;
  return parent + *kind.firsts.begin();
}

bool GrowthLimit::admit(Event event, Role role, StepIndex context, bool is_new_widget) {
  const std::string& path = event.widget();
  if (admitted_.size() >= most_events || std::ranges::count(window_of(path), '.') >= deepest_window)
    return false;
  bool is_too_late = false;
  const std::string in_first = as_in_first(path, context, is_too_late);
  const bool is_entry =
      is_new_widget && (role == Role::menu_item || role == Role::option) && event.verb() != Verb::key;
  if (is_entry && !take(menu_growth_[std::string(parent_of(path))], context, most_menu_growths)) return false;
  // Only what grows in the data is limited. The controls that a mode adds are few, whatever their names.
  const bool is_data =
      role == Role::tab || role == Role::row || role == Role::menu_item || role == Role::option;
  if (is_too_late && (is_data || parent_of(in_first) != parent_of(path))) return false;
  const std::string twin = parent_of(path).empty()
                               ? path
                               : std::string(parent_of(in_first)).append("/").append(last_segment(path));
  return admitted_.emplace(event.verb(), twin, event.argument()).second;
}

}  // namespace dart
