#include "engine/gui/verbs.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "engine/gui/identity.h"
#include "engine/gui/path.h"

namespace dart {
namespace {

using Standing = OfferedEvent::Standing;

// The rows of a list longer than this are data, and a few stand for all. A shorter one may be a choice of
// pages.
constexpr int most_distinct_rows = 11;

const std::string long_text = [] {
  std::string text;
  while (text.size() < 260) text += "long text ";
  return text;
}();

int number_in(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

bool is_numbered(std::string_view segment) {
  const std::size_t mark = segment.find_last_not_of("0123456789");
  return mark + 1 < segment.size() && mark != std::string_view::npos && segment[mark] == '#';
}

int place_of(const Widget& widget) {
  const std::string_view segment = last_segment(widget.path);
  return segment.find('#') == std::string_view::npos ? 1 : number_in(segment.substr(segment.rfind('#') + 1));
}

class Offer {
 public:
  Offer(const State& state, const TestSettings& settings)
      : state_(state), settings_(settings), open_menu_(innermost_open_menu(state)) {}

  std::vector<OfferedEvent> run() && {
    for (const auto& widget : state_) {
      const Widget* window = state_.find(window_of(widget->path));
      const bool in_reach = open_menu_ == nullptr || is_within(widget->path, open_menu_->path);
      if (in_reach && window != nullptr && !window->is(Property::blocked) && !widget->is(Property::hidden))
        offer(*widget);
    }
    std::ranges::sort(events_, {}, &OfferedEvent::event);
    return std::move(events_);
  }

 private:
  void offer(const Widget& widget) {
    current_ = {.standing = widget.is(Property::disabled) ? Standing::disabled : Standing::ready,
                .widget = &widget};
    const Widget* inner = &widget;
    for (auto path = parent_of(widget.path); !path.empty(); path = parent_of(path)) {
      const Widget* outer = state_.find(path);
      if (outer == nullptr) continue;
      if (hides_until_open(*outer, *inner) && outer->role != Role::popup) {
        if (!current_.menu) current_.menu = Event(Verb::menu, outer->path);
        if (!outer->is(Property::open) && current_.standing == Standing::ready)
          current_.standing = Standing::in_closed_menu;
        if (outer->is(Property::disabled)) current_.standing = Standing::disabled;
      }
      inner = outer;
    }
    if (widget.is(Property::open)) {
      if (&widget == open_menu_ && widget.role == Role::popup) add(Verb::key, "Escape");
      return;
    }
    // A second window of a kind does what the first does, but for closing.
    if (is_numbered(window_of(widget.path))) {
      if (is_window(widget.role)) add(Verb::close);
      return;
    }
    is_window(widget.role) ? offer_window(widget) : offer_control(widget);
    if (widget.is(Property::context_menu)) add(Verb::context);
  }

  void offer_window(const Widget& window) {
    add(Verb::close);
    if (window.role == Role::file_dialog) offer_answers(window);
    if (window.is(Property::answerable) && state_.find(window.path + "/accept") != nullptr)
      add(Verb::answer, window.role == Role::font_dialog ? "DejaVu Serif 17" : "#3366cc");
    if (window.role == Role::dialog || window.role == Role::message)
      add_each(Verb::key, {"Escape", "Return"});
    if (window.is(Property::resizable)) add_each(Verb::resize, {"small", "large"});
    if (window.role == Role::window) add(Verb::wait);
  }

  void offer_answers(const Widget& dialog) {
    if (state_.find(dialog.path + "/accept") == nullptr) return;
    const std::vector<std::string> files =
        settings_.files.empty() ? std::vector{std::string(sample_file)} : settings_.files;
    if (dialog.is(Property::folders)) {
      add(Verb::answer, sample_folder);
    } else if (dialog.is(Property::saves)) {
      // Without an extension, the application may add its own.
      add(Verb::answer, new_file);
      if (const std::filesystem::path first(files.front()); first.has_extension())
        add(Verb::answer, std::string(new_file) + first.extension().string());
    } else {
      for (const std::string& file : files) add(Verb::answer, file);
    }
  }

  void offer_control(const Widget& widget) {
    if (widget.is(Property::read_only)) return;
    const Widget* parent = state_.find(parent_of(widget.path));
    switch (widget.role) {
      case Role::menu_item:
        add(Verb::menu);
        offer_shortcut(widget);
        break;
      case Role::menu:
      case Role::combo:
        add(Verb::menu);
        break;
      case Role::button:
      case Role::toggle:
      case Role::checkbox:
      case Role::radio:
      case Role::header:
        // A file dialog is accepted by answering it.
        if (parent == nullptr || parent->role != Role::file_dialog || last_segment(widget.path) != "accept")
          add(Verb::click);
        break;
      case Role::tab:
        add(Verb::select);
        break;
      case Role::option:
      case Role::row:
        offer_row(widget, parent);
        break;
      case Role::list:
        if (number_in(widget.get(Property::rows)) > 0) add_each(Verb::key, {"Delete", "F2", "Space"});
        break;
      case Role::field:
      case Role::password:
      case Role::editor:
      case Role::spin:
        offer_text(widget);
        break;
      case Role::slider:
        add_each(Verb::set, {least_value, greatest_value});
        break;
      case Role::canvas:
        for (const Verb verb : {Verb::click, Verb::activate, Verb::drag}) add(verb);
        add_each(Verb::scroll, {"up", "down"});
        break;
      default:
        break;
    }
  }

  // A shortcut is pressed with the menus closed.
  void offer_shortcut(const Widget& item) {
    if (!item.is(Property::shortcut) || open_menu_ != nullptr) return;
    current_.menu = {};
    if (current_.standing == Standing::in_closed_menu) current_.standing = Standing::ready;
    add(Verb::key, item.get(Property::shortcut));
  }

  void offer_row(const Widget& row, const Widget* parent) {
    const int rows = parent == nullptr ? 0 : number_in(parent->get(Property::rows));
    const int place = place_of(row);
    const bool is_nested = parent != nullptr && parent->role == Role::row;
    const bool stands_for_others = place <= (is_nested ? 1 : 2) || (place > most_distinct_rows && !is_nested);
    if (row.role == Role::row && (rows > most_distinct_rows || is_nested) && !stands_for_others) return;
    add(Verb::select);
    if (row.role == Role::option || place > 1) return;
    add(Verb::activate);
    if (row.is(Property::expandable)) add(Verb::expand);
    if (parent != nullptr && parent->is(Property::context_menu)) add(Verb::context);
  }

  void offer_text(const Widget& widget) {
    if (widget.role == Role::spin) {
      add(Verb::type, "7");
      if (widget.is(Property::minimum)) add_each(Verb::set, {least_value, greatest_value});
    } else if (widget.role == Role::editor) {
      add_each(Verb::type, {"word", "42", "one two\n\tthree word\n", foreign_text});
      add_each(Verb::key, {"Return", "BackSpace", "Delete", "Tab", "Shift+Tab", "Up", "Page_Down",
                           "Ctrl+Home", "Ctrl+A", "Ctrl+C", "Ctrl+V"});
    } else {
      add_each(Verb::type, {"word", ""});
      if (widget.role == Role::field) add_each(Verb::type, {" ", "42", "-1", foreign_text, long_text});
      add_each(Verb::key, {"Return", "Tab", "Escape"});
    }
    for (const auto& [pattern, texts] : settings_.text) {
      if (!is_matched(std::span(&pattern, 1), widget)) continue;
      for (const std::string& text : texts) add(Verb::type, text);
    }
    fix_text(widget);
  }

  void fix_text(const Widget& widget) {
    for (const auto& [pattern, texts] : settings_.guidance.text) {
      if (!is_matched(std::span(&pattern, 1), widget)) continue;
      std::erase_if(events_, [&](const OfferedEvent& offered) {
        return offered.widget == &widget && offered.event.verb() != Verb::key;
      });
      for (const std::string& text : texts) add(Verb::type, text);
      return;
    }
  }

  [[nodiscard]] bool is_matched(std::span<const std::string> patterns, const Widget& widget) const {
    return !patterns.empty() &&
           (matches_any(patterns, widget.path) || matches_any(patterns, labelled_path(state_, widget.path)));
  }

  [[nodiscard]] bool is_skipped(const Widget& widget, Event event) const {
    if (settings_.skip.empty()) return false;
    // A skipped menu takes its items' shortcuts with it.
    for (std::string_view path = widget.path; !path.empty(); path = parent_of(path)) {
      const Widget* outer = state_.find(path);
      if (outer != nullptr && is_matched(settings_.skip, *outer)) return true;
    }
    return matches_any(settings_.skip, event.id());
  }

  void add(Verb verb, std::string_view argument = {}) {
    const Widget& widget = *current_.widget;
    // Opening a combo box is part of selecting in it.
    const Verb wanted = verb == Verb::menu && widget.role == Role::combo ? Verb::select : verb;
    if (!settings_.verbs.empty() && !settings_.verbs.contains(wanted)) return;
    OfferedEvent& offered = events_.emplace_back(current_);
    offered.event = Event(verb, widget.path, argument);
    if (is_skipped(widget, offered.event)) offered.standing = Standing::skipped;
  }

  void add_each(Verb verb, std::initializer_list<std::string_view> arguments) {
    for (const std::string_view argument : arguments) add(verb, argument);
  }

  const State& state_;
  const TestSettings& settings_;
  const Widget* open_menu_;
  OfferedEvent current_;
  std::vector<OfferedEvent> events_;
};

}  // namespace

std::vector<OfferedEvent> offered_events(const State& state, const TestSettings& settings) {
  return Offer(state, settings).run();
}

std::string component_in(const State& state) {
  const Widget* first = nullptr;
  for (const auto& widget : state) {
    if (!is_window(widget->role) || widget->is(Property::hidden) || widget->is(Property::blocked)) continue;
    if (widget->is(Property::modal)) return widget->path;
    if (first == nullptr) first = widget.get();
  }
  return first == nullptr ? "" : std::string(main_window);
}

bool hides_until_open(const Widget& outer, const Widget& inner) {
  return outer.role == Role::menu || outer.role == Role::popup ||
         (outer.role == Role::combo && inner.role == Role::option);
}

const Widget* innermost_open_menu(const State& state) {
  const Widget* innermost = nullptr;
  for (const auto& widget : state) {
    if (widget->is(Property::open) && (innermost == nullptr || is_within(widget->path, innermost->path)))
      innermost = widget.get();
  }
  return innermost;
}

std::string resolve_path(const State& state, const std::string& path) {
  if (state.find(path) != nullptr) return path;
  for (const auto& widget : state) {
    const bool takes_input = widget->role != Role::label;
    if (takes_input && (matches(path, widget->path) || matches(path, labelled_path(state, widget->path))))
      return widget->path;
  }
  return path;
}

}  // namespace dart
