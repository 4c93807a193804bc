#include "engine/gui/patterns.h"

#include <algorithm>
#include <array>
#include <format>

#include "engine/gui/identity.h"
#include "engine/gui/path.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

std::array<std::string, 3> spellings_of(std::string_view path, const State& state, const Renames& renames) {
  return {std::string(path), current_path(path, renames), labelled_path(state, path)};
}

}  // namespace

bool names_widget(std::string_view pattern, std::string_view path, const State& state,
                  const Renames& renames) {
  return std::ranges::any_of(spellings_of(path, state, renames),
                             [&](const std::string& spelling) { return matches(pattern, spelling); });
}

bool names_event(std::string_view pattern, Event event, const State& state, const Renames& renames) {
  const Widget* widget = state.find(event.widget());
  // Reports put the label after an event whose path lacks it, and users copy from reports.
  const std::string label = widget == nullptr ? "" : " (" + plain_label(widget->get(Property::label)) + ")";
  const std::string text = event.id().ends_with('"') ? ' ' + quote(event.argument()) : "";
  return std::ranges::any_of(spellings_of(event.widget(), state, renames), [&](const std::string& path) {
    const std::string action = std::format("{} {}", name_of(event.verb()), path);
    return matches(pattern, path) || matches(pattern, action) || matches(pattern, action + text) ||
           matches(pattern, action + text + label);
  });
}

}  // namespace dart
