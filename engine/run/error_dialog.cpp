#include "engine/run/error_dialog.h"

#include <algorithm>
#include <format>

#include <ranges>
#include <set>
#include "engine/gui/path.h"
#include "engine/support/text.h"

namespace dart {

std::string check_for_error_dialog(const GuiModel& gui, const Suite& suite) {
  // The main window may be showing, behind the dialog.
  std::set<std::string_view> usable_windows;
  for (const Event& event : std::views::keys(gui.events)) usable_windows.insert(window_of(event.widget()));
  std::map<std::string_view, const Widget*> widgets;
  bool has_exited = false;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (!suite[step].change) continue;
    has_exited = has_exited || (suite[step].change->exits() && suite[step].event.verb() == Verb::click);
    for (const WidgetPtr& widget : suite[step].change->shown) {
      if (usable_windows.contains(window_of(widget->path))) widgets.try_emplace(widget->path, widget.get());
    }
  }

  std::vector<std::string> texts;
  bool is_message_box = true;
  for (const auto& [path, widget] : widgets) {
    const Role window_role =
        widgets.contains(window_of(path)) ? widgets.at(window_of(path))->role : Role::window;
    if (window_role != Role::message && window_role != Role::dialog) return {};
    is_message_box = is_message_box && window_role == Role::message;
    const std::string_view text = widget->get(widget->role == Role::label ? Property::text : Property::label);
    if ((widget->role == Role::label || is_window(widget->role)) && !text.empty())
      texts.push_back(quote(first_bytes(text, 400)));
  }
  // An application may consist of one dialog. Then some event does more than dismiss it.
  const auto changes_content = [&](const auto& entry) {
    const GuiEvent& known = entry.second;
    const Widget* widget =
        widgets.contains(entry.first.widget()) ? widgets.at(entry.first.widget()) : nullptr;
    const auto context = suite.find(known.reach);
    const auto step = context ? suite.find(*context, entry.first) : std::nullopt;
    const bool is_passive = widget == nullptr || is_window(widget->role) || widget->role == Role::label ||
                            widget->role == Role::menu_item;
    return !is_passive && step && suite[*step].change && !suite[*step].change->exits();
  };
  if (texts.empty() || (!is_message_box && (!has_exited || std::ranges::any_of(gui.events, changes_content))))
    return {};
  return std::format(
      "the application showed only a message dialog, so nothing was tested and no baseline was recorded: {}. "
      "Give it what it lacks, under application.home, files, environment or allow",
      join(texts, ", "));
}

}  // namespace dart
