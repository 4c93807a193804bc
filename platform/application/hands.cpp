#include "platform/application/hands.h"

#include <algorithm>
#include <format>

#include "engine/gui/path.h"
#include "engine/gui/verbs.h"
#include "platform/probe/embedded_windows.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using Button = Pointer::Button;

constexpr auto waiting_time = 60s;
// Enough for a frame or two, in which a toolkit lays out what was scrolled.
constexpr auto moment = 50ms;
// The X server's clock moves this far before each click, so that no two make a double click.
constexpr std::int64_t milliseconds_between_clicks = 2000;
constexpr int most_tries = 12;

Point middle_of(Rectangle area) { return {area.x + area.width / 2, area.y + area.height / 2}; }

[[noreturn]] void refuse(std::string_view path, std::string_view why) {
  throw Obstacle{
      std::format("{} {}", path, why)};  // NOLINT(hicpp-exception-baseclass): an outcome, and no error
}

}  // namespace

const Widget& Hands::usable(const std::string& path) {
  const Widget* widget = view_.state().find(path);
  if (widget == nullptr || widget->is(Property::hidden)) refuse(path, "is missing");
  if (widget->is(Property::disabled)) refuse(path, "is disabled");
  const Widget* window = view_.state().find(window_of(path));
  if (window != nullptr && window->is(Property::blocked)) refuse(path, "is behind a modal window");
  return *widget;
}

// A recorded test has already opened the right menus, unless the item has moved since.
void Hands::open_menus_to(const std::string& path) {
  for (int tries = 0; tries < most_tries; ++tries) {
    const std::vector<const Widget*> menus = view_.menus_around(path);
    const Widget* open = innermost_open_menu(view_.state());
    const auto closed =
        std::ranges::find_if(menus, [](const Widget* menu) { return !menu->is(Property::open); });
    Event cause;
    if (open != nullptr && std::ranges::find(menus, open) == menus.end()) {
      press("Escape");
    } else if (closed != menus.end()) {
      cause = Event(Verb::menu, usable((*closed)->path).path);
      click(reveal(cause.widget()));
    } else {
      return;
    }
    view_.settle(step_time);
    if (cause) hover_if_still_closed(cause);
    view_.read(cause);
  }
  refuse(path, "is in a menu that does not open");
}

// Some menus inside menus, such as those of wxWidgets, open only when the pointer comes to rest on them.
void Hands::hover_if_still_closed(Event event) {
  const auto is_closed_submenu = [&] {
    const Widget* menu = view_.state().find(event.widget());
    const auto around = view_.menus_around(event.widget());
    return menu != nullptr && menu->role == Role::menu && !menu->is(Property::open) &&
           !menu->is(Property::disabled) && !around.empty() && around.back()->is(Property::open);
  };
  if (!is_closed_submenu()) return;
  view_.read(event);
  if (!is_closed_submenu()) return;
  desktop_.pointer.park();
  view_.settle(0s);
  point_at(reveal(event.widget()));
  view_.settle(step_time);
}

Rectangle Hands::reveal(const std::string& path) {
  for (int tries = 0; tries < most_tries; ++tries) {
    const protocol::Place place = view_.locate(usable(path));
    if (place.moving) {
      view_.settle(moment);
      view_.read({});
      continue;
    }
    const auto area = place.window == 0 ? std::nullopt
                                        : desktop_.windows.bring_on_screen(
                                              place.window, {place.x, place.y, place.width, place.height});
    if (!area) break;
    desktop_.windows.raise(place.window);
    return *area;
  }
  refuse(path, "cannot be brought into view");
}

void Hands::activate_window_of(const std::string& path) {
  const Widget* window = view_.state().find(window_of(path));
  if (window == nullptr || window->is(Property::active)) return;
  // An open menu takes the keyboard from its window. But a popover may stay open behind a window that it
  // opened.
  if (innermost_open_menu(view_.state()) != nullptr && view_.state().active_window() == nullptr) return;
  desktop_.windows.activate(protocol::host_of(view_.window_id(window->path)));
  view_.settle(0s);
  view_.read({});
}

Rectangle Hands::reach(Event event) {
  open_menus_to(event.widget());
  usable(event.widget());
  activate_window_of(event.widget());
  return reveal(event.widget());
}

void Hands::focus(const std::string& path) {
  open_menus_to(path);
  usable(path);
  activate_window_of(path);
  view_.focus(usable(path));
}

void Hands::point_at(Rectangle area) {
  const Point point = middle_of(area);
  board_.display_milliseconds += milliseconds_between_clicks;
  // Menus take no notice of a pointer that has not moved in them.
  desktop_.pointer.move_to({point.x - 1, point.y});
  desktop_.pointer.move_to(point);
}

void Hands::click(Rectangle area, Button button) {
  point_at(area);
  desktop_.pointer.click(button);
}

void Hands::press(std::string_view keys) {
  if (!desktop_.keyboard.press(keys)) refuse(keys, "is not on the keyboard");
}

void Hands::type(Event event, const std::string& text) {
  const Role role = usable(event.widget()).role;
  focus(event.widget());
  // A field's text is replaced. In an editor, typing goes on at the cursor.
  if (role != Role::editor) press(text.empty() ? "Ctrl+A, BackSpace" : "Ctrl+A");
  desktop_.keyboard.type(text, [&] { view_.settle(0s); });
  if (role == Role::spin) press("Tab");
}

void Hands::press_key(Event event) {
  const Widget& widget = usable(event.widget());
  if (widget.role == Role::menu_item || is_window(widget.role)) {
    open_menus_to(std::string(window_of(event.widget())));
    activate_window_of(event.widget());
  } else if (!widget.is(Property::open)) {
    focus(event.widget());
  }
  press(event.argument());
}

void Hands::set_to_bound(Event event) {
  const Widget& widget = usable(event.widget());
  const bool least = event.argument() == least_value;
  const std::string bound(widget.get(least ? Property::minimum : Property::maximum));
  if (widget.role == Role::spin) return type(event, bound);
  const std::string before(widget.get(Property::value));
  focus(event.widget());
  press(least ? "Home" : "End");
  view_.settle(0s);
  view_.read(event);
  const Widget* after = view_.state().find(event.widget());
  if (before == bound || after == nullptr || after->get(Property::value) != before) return;
  if (after->is(Property::disabled) || view_.state().find(window_of(event.widget()))->is(Property::blocked))
    return;
  // Qt Quick's sliders have no such keys, and jump to a click.
  const Rectangle area = reveal(event.widget());
  constexpr int tip = 4;
  click(area.width > area.height
            ? Rectangle{least ? area.x : area.x + area.width - tip, area.y, tip, area.height}
            : Rectangle{area.x, least ? area.y + area.height - tip : area.y, area.width, tip});
}

void Hands::drag(Rectangle area) {
  constexpr int stages = 4;
  board_.display_milliseconds += milliseconds_between_clicks;
  for (int stage = 0; stage <= stages; ++stage) {
    // From a quarter of the way across to three quarters.
    const int eighths = 2 + stage;
    desktop_.pointer.move_to({area.x + area.width * eighths / 8, area.y + area.height * eighths / 8});
    if (stage == 0) desktop_.pointer.press(Button::left);
    view_.settle(moment);
    board_.display_milliseconds += std::chrono::milliseconds(moment).count();
  }
  desktop_.pointer.release(Button::left);
}

void Hands::answer(Event event) {
  activate_window_of(event.widget());
  const Widget& dialog = usable(event.widget());
  view_.choose(dialog,
               dialog.role == Role::file_dialog ? (home_ / event.argument()).string() : event.argument());
  view_.settle(step_time);
  view_.read(event);
  click(reveal(event.widget() + "/accept"));
}

// A dialog that is drawn inside another window has no frame to close it by.
void Hands::close(const std::string& path) {
  const std::uint32_t window = view_.window_id(path);
  if (window == protocol::host_of(window)) return desktop_.windows.ask_to_close(window);
  activate_window_of(path);
  press("Escape");
}

void Hands::finish(std::chrono::nanoseconds time, bool keep_pointer) {
  view_.settle(0s);
  if (!keep_pointer) desktop_.pointer.park();
  view_.settle(time);
}

void Hands::perform(Event event, const std::string& text) {
  const std::string& path = event.widget();
  const Role role = usable(path).role;
  switch (event.verb()) {
    case Verb::click:
    case Verb::menu:
    case Verb::select:
      click(reach(event));
      break;
    case Verb::context:
      click(reach(event), Button::right);
      break;
    case Verb::activate:
      click(reach(event));
      desktop_.pointer.click(Button::left);
      break;
    case Verb::scroll:
      click(reach(event), event.argument() == "up" ? Button::wheel_up : Button::wheel_down);
      break;
    case Verb::expand: {
      const bool is_expanded = usable(path).is(Property::expanded);
      const Rectangle area = reach(event);
      const bool by_arrows = view_.locate(usable(path)).expands_by_arrows;
      click(area);
      press(by_arrows ? (is_expanded ? "Left" : "Right") : (is_expanded ? "-" : "+"));
      break;
    }
    case Verb::drag:
      drag(reach(event));
      break;
    case Verb::type:
      type(event, text);
      break;
    case Verb::key:
      press_key(event);
      break;
    case Verb::set:
      set_to_bound(event);
      break;
    case Verb::answer:
      answer(event);
      break;
    case Verb::close:
    case Verb::restart:
      close(path);
      break;
    case Verb::resize:
      if (event.argument() == "small") {
        desktop_.windows.resize(view_.window_id(path), 200, 150);
      } else {
        desktop_.windows.resize(view_.window_id(path), 1200, 950);
      }
      break;
    case Verb::start:
    case Verb::stimulus:
    case Verb::wait:
      break;
  }
  // A submenu closes again if the pointer leaves its item.
  finish(event.verb() == Verb::wait ? waiting_time : step_time, role == Role::menu);
  if (event.verb() == Verb::menu) hover_if_still_closed(event);
}

}  // namespace dart
