#include "platform/spy/hit_test.h"

#include <algorithm>
#include <cstdio>

#include "engine/gui/path.h"
#include "platform/probe/embedded_windows.h"

namespace dart {
namespace {

bool is_entry(const Widget& widget) { return widget.role == Role::row || widget.role == Role::header; }

// Those that a click could be meant for, in tree order.
std::vector<const Widget*> usable_widgets(const View& view) {
  std::vector<const Widget*> usable;
  for (const Widget* widget : view.scene()->by_item) {
    if (widget == nullptr || widget->role < Role::menu || widget->role >= Role::label ||
        widget->is(Property::hidden))
      continue;
    const Widget* window = view.state().find(window_of(widget->path));
    const auto is_open = [](const Widget* menu) { return menu->is(Property::open); };
    if (window != nullptr && !window->is(Property::blocked) &&
        std::ranges::all_of(view.menus_around(widget->path), is_open))
      usable.push_back(widget);
  }
  return usable;
}

// The point, as the top window there sees it.
struct Spot {
  Spot(const XConnection& x, Point point) : window(window_at(x, point)) {
    const auto inside =
        x.ask(xcb_translate_coordinates, xcb_translate_coordinates_reply, x.root(), window, point.x, point.y);
    if (inside) at = {inside->dst_x, inside->dst_y};
  }

  [[nodiscard]] bool is_in(xcb_window_t other, Rectangle box) const {
    return window != XCB_NONE && other == window && at.x >= box.x && at.y >= box.y &&
           at.x < box.x + box.width && at.y < box.y + box.height;
  }

  [[nodiscard]] bool is_in_geometry(const Widget& widget, const View& view) const {
    const auto box = geometry_of(widget);
    return box && is_in(protocol::host_of(view.window_id(window_of(widget.path))), *box);
  }

  xcb_window_t window;
  Point at;
};

}  // namespace

std::optional<Rectangle> geometry_of(const Widget& widget) {
  Rectangle box;
  const std::string text(widget.get(Property::geometry));
  const int numbers = std::sscanf(text.c_str(), "%dx%d+%d+%d", &box.width, &box.height, &box.x, &box.y);
  return numbers == 4 ? std::optional(box) : std::nullopt;
}

xcb_window_t window_at(const XConnection& x, Point point) {
  const auto top =
      x.ask(xcb_translate_coordinates, xcb_translate_coordinates_reply, x.root(), x.root(), point.x, point.y);
  return top ? top->child : XCB_NONE;
}

const Widget* control_at(const View& view, const XConnection& x, Point point) {
  const Spot spot(x, point);
  const std::vector<const Widget*> usable = usable_widgets(view);
  const auto control = std::ranges::find_if(usable.rbegin(), usable.rend(), [&](const Widget* widget) {
    return widget->role != Role::tab && spot.is_in_geometry(*widget, view);
  });
  return control == usable.rend() ? nullptr : *control;
}

const Widget* widget_at(View& view, const XConnection& x, Point point) {
  const Spot spot(x, point);
  const std::vector<const Widget*> usable = usable_widgets(view);
  // In order, so that a row which is in view is found before one that is not is scrolled to.
  const auto locate_among = [&](auto is_candidate) -> const Widget* {
    const auto found = std::ranges::find_if(usable, [&](const Widget* widget) {
      const protocol::Place place = is_candidate(*widget) ? view.locate(*widget) : protocol::Place{};
      return spot.is_in(place.window, {place.x, place.y, place.width, place.height});
    });
    return found == usable.end() ? nullptr : *found;
  };
  const auto is_in_menu = [&](const Widget& widget) { return !view.menus_around(widget.path).empty(); };
  if (const Widget* item = locate_among(is_in_menu)) return item;

  const Widget* control = control_at(view, x, point);
  if (control != nullptr && control->role == Role::list) {
    const Widget* entry = locate_among(
        [&](const Widget& widget) { return is_entry(widget) && is_within(widget.path, control->path); });
    return entry != nullptr ? entry : control;
  }
  if (control != nullptr && locate_among([&](const Widget& widget) { return &widget == control; }))
    return control;
  // A control that is scrolled out of view still has its geometry, perhaps under a tab or a menu bar. And the
  // toolkit locates only the part that is best to click, such as a check box without its label.
  const auto has_no_geometry = [](const Widget& widget) {
    return !is_entry(widget) && (!widget.is(Property::geometry) || widget.role == Role::tab);
  };
  if (const Widget* part = locate_among(has_no_geometry)) return part;
  if (control != nullptr) return control;
  // The geometry of a scene or a popover starts at its own corner, and not at the window's.
  return locate_among([&](const Widget& widget) {
    const auto box = geometry_of(widget);
    return !is_entry(widget) && box && box->x >= 0 && box->y >= 0 && box->x <= spot.at.x &&
           box->y <= spot.at.y;
  });
}

}  // namespace dart
