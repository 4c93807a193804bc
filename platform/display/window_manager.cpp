#include "platform/display/window_manager.h"

#include <algorithm>
#include <array>
#include <span>

namespace dart {
namespace {

// The fields of WM_NORMAL_HINTS, and the flags that say which are set.
enum SizeHint {
  flags = 0,
  least_width = 5,
  least_height = 6,
  most_width = 7,
  most_height = 8,
  size_hint_count = 9
};
constexpr std::uint32_t has_least = 1U << 4;
constexpr std::uint32_t has_most = 1U << 5;
// Of WM_HINTS.
constexpr std::uint32_t has_input = 1;

int shift_into(int position, int size) {
  constexpr int margin = 20;
  return position < 0 ? margin - position : position >= size - 1 ? size - margin - position : 0;
}

}  // namespace

WindowManager::WindowManager(const XConnection& x)
    : x_(x),
      protocols_(x.atom("WM_PROTOCOLS")),
      delete_window_(x.atom("WM_DELETE_WINDOW")),
      take_focus_(x.atom("WM_TAKE_FOCUS")) {
  const std::uint32_t events = XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY;
  xcb_change_window_attributes(x.get(), x.root(), XCB_CW_EVENT_MASK, &events);
}

bool WindowManager::follow_windows() const {
  std::vector<xcb_window_t> opened;
  bool any_closed = false;
  while (const XReply<xcb_generic_event_t> event{xcb_poll_for_event(x_.get())}) {
    const auto* mapped = reinterpret_cast<const xcb_map_notify_event_t*>(event.get());
    if (event->response_type == XCB_MAP_NOTIFY && mapped->override_redirect == 0)
      opened.push_back(mapped->window);
    any_closed = any_closed || event->response_type == XCB_UNMAP_NOTIFY;
  }
  for (const xcb_window_t window : opened) raise(window);
  if (opened.empty()) {
    if (!any_closed) return false;
    // The focus falls to the root only if it was in the window that closed.
    const auto focus = x_.ask(xcb_get_input_focus, xcb_get_input_focus_reply);
    if (focus && focus->focus > XCB_INPUT_FOCUS_POINTER_ROOT && focus->focus != x_.root()) return false;
  }
  const auto windows = shown_windows(false);
  if (!windows.empty()) activate(windows.back());
  return !windows.empty();
}

std::vector<xcb_window_t> WindowManager::shown_windows(bool with_popups) const {
  const auto tree = x_.ask(xcb_query_tree, xcb_query_tree_reply, x_.root());
  if (!tree) return {};
  const std::span children(xcb_query_tree_children(tree.get()), tree->children_len);
  std::vector<xcb_get_window_attributes_cookie_t> questions;
  for (const xcb_window_t window : children) questions.push_back(xcb_get_window_attributes(x_.get(), window));
  std::vector<xcb_window_t> shown;
  for (std::size_t index = 0; index < children.size(); ++index) {
    const XReply<xcb_get_window_attributes_reply_t> window(
        xcb_get_window_attributes_reply(x_.get(), questions[index], nullptr));
    if (window && window->map_state == XCB_MAP_STATE_VIEWABLE &&
        window->_class == XCB_WINDOW_CLASS_INPUT_OUTPUT && (with_popups || window->override_redirect == 0)) {
      shown.push_back(children[index]);
    }
  }
  return shown;
}

void WindowManager::raise(xcb_window_t window) const {
  const std::uint32_t above = XCB_STACK_MODE_ABOVE;
  xcb_configure_window(x_.get(), window, XCB_CONFIG_WINDOW_STACK_MODE, &above);
}

void WindowManager::activate(xcb_window_t window) const {
  raise(window);
  xcb_set_input_focus(x_.get(), XCB_INPUT_FOCUS_PARENT, window, XCB_CURRENT_TIME);
  // A window whose hints decline the keyboard, as Java's do, takes it for itself when it is told to.
  const auto hints =
      x_.ask(xcb_get_property, xcb_get_property_reply, 0, window, XCB_ATOM_WM_HINTS, XCB_ATOM_WM_HINTS, 0, 2);
  if (!hints || hints->value_len != 2) return;
  const auto* hint = static_cast<const std::uint32_t*>(xcb_get_property_value(hints.get()));
  if ((hint[flags] & has_input) != 0 && hint[1] == 0) send(window, take_focus_);
}

void WindowManager::ask_to_close(xcb_window_t window) const { send(window, delete_window_); }

void WindowManager::send(xcb_window_t window, xcb_atom_t protocol) const {
  xcb_client_message_event_t message{
      .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = window, .type = protocols_};
  message.data.data32[0] = protocol;
  xcb_send_event(x_.get(), 0, window, XCB_EVENT_MASK_NO_EVENT, reinterpret_cast<const char*>(&message));
}

void WindowManager::resize(xcb_window_t window, int width, int height) const {
  std::array size{width, height};
  const auto hints = x_.ask(xcb_get_property, xcb_get_property_reply, 0, window, XCB_ATOM_WM_NORMAL_HINTS,
                            XCB_ATOM_WM_SIZE_HINTS, 0, size_hint_count);
  if (hints && hints->value_len == size_hint_count) {
    const auto* hint = static_cast<const std::int32_t*>(xcb_get_property_value(hints.get()));
    if ((hint[flags] & has_most) != 0)
      size = {std::min(size[0], hint[most_width]), std::min(size[1], hint[most_height])};
    if ((hint[flags] & has_least) != 0)
      size = {std::max(size[0], hint[least_width]), std::max(size[1], hint[least_height])};
  }
  xcb_configure_window(x_.get(), window, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT, size.data());
}

std::optional<Rectangle> WindowManager::bring_on_screen(xcb_window_t window, Rectangle area) const {
  const auto corner =
      x_.ask(xcb_translate_coordinates, xcb_translate_coordinates_reply, window, x_.root(), 0, 0);
  if (!corner) return std::nullopt;
  area.x += corner->dst_x;
  area.y += corner->dst_y;
  const Point shift{shift_into(area.x + area.width / 2, x_.screen().width),
                    shift_into(area.y + area.height / 2, x_.screen().height)};
  if (shift.x != 0 || shift.y != 0) {
    const std::array position{corner->dst_x + shift.x, corner->dst_y + shift.y};
    xcb_configure_window(x_.get(), window, XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y, position.data());
  }
  return Rectangle{area.x + shift.x, area.y + shift.y, area.width, area.height};
}

Rectangle WindowManager::used_area() const {
  const Rectangle screen = x_.screen();
  Point first{screen.width, screen.height};
  Point last;
  for (const xcb_window_t window : shown_windows(true)) {
    const auto box = x_.ask(xcb_get_geometry, xcb_get_geometry_reply, window);
    if (!box || box->x + box->width <= 0 || box->y + box->height <= 0) continue;
    first = {std::clamp<int>(box->x, 0, first.x), std::clamp<int>(box->y, 0, first.y)};
    last = {std::clamp(box->x + box->width, last.x, screen.width),
            std::clamp(box->y + box->height, last.y, screen.height)};
  }
  return first.x < last.x && first.y < last.y
             ? Rectangle{first.x, first.y, last.x - first.x, last.y - first.y}
             : screen;
}

}  // namespace dart
