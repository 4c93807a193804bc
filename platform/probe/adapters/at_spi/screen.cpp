#include "platform/probe/adapters/at_spi/screen.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "platform/probe/adapter.h"

namespace dart::probe::atspi {
namespace {

template <typename Reply>
auto owned(Reply* reply) {
  return std::unique_ptr<Reply, decltype(&std::free)>(reply, std::free);
}

}  // namespace

Box Box::within(const Box& other) const {
  const int left = std::max(x, other.x);
  const int top = std::max(y, other.y);
  return {left, top, std::min(x + width, other.x + other.width) - left,
          std::min(y + height, other.y + other.height) - top};
}

xcb_atom_t Screen::atom(const char* name) {
  const auto reply =
      owned(xcb_intern_atom_reply(x_, xcb_intern_atom(x_, 0, std::strlen(name), name), nullptr));
  return reply ? reply->atom : XCB_NONE;
}

std::string Screen::bytes_of(xcb_window_t window, xcb_atom_t property) {
  const auto reply = owned(
      xcb_get_property_reply(x_, xcb_get_property(x_, 0, window, property, XCB_ATOM_ANY, 0, 256), nullptr));
  if (!reply) return {};
  return std::string(static_cast<const char*>(xcb_get_property_value(reply.get())),
                     xcb_get_property_value_length(reply.get()));
}

std::vector<XWindow> Screen::windows() {
  std::vector<XWindow> shown;
  const auto tree = owned(xcb_query_tree_reply(x_, xcb_query_tree(x_, root_), nullptr));
  if (!tree) return shown;
  for (const xcb_window_t id : std::span(xcb_query_tree_children(tree.get()), tree->children_len)) {
    const auto window =
        owned(xcb_get_window_attributes_reply(x_, xcb_get_window_attributes(x_, id), nullptr));
    if (!window || window->map_state != XCB_MAP_STATE_VIEWABLE ||
        window->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT)
      continue;
    const auto box = owned(xcb_get_geometry_reply(x_, xcb_get_geometry(x_, id), nullptr));
    if (!box) continue;
    const bool is_modal =
        bytes_of(id, state_).find(reinterpret_cast<const char*>(&modal_), 0, sizeof modal_) % sizeof modal_ ==
        0;
    shown.push_back({id,
                     {box->x, box->y, box->width, box->height},
                     window->override_redirect != 0,
                     is_modal,
                     bytes_of(id, title_)});
  }
  return shown;
}

void Screen::own_clipboard() {
  const xcb_window_t owner = xcb_generate_id(x_);
  xcb_create_window(x_, 0, owner, root_, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, 0, 0, nullptr);
  xcb_set_selection_owner(x_, owner, atom("CLIPBOARD"), XCB_CURRENT_TIME);
  xcb_flush(x_);
}

void Screen::serve() {
  while (const auto event = owned(xcb_poll_for_event(x_))) {
    if ((event->response_type & 0x7f) != XCB_SELECTION_REQUEST) continue;
    const auto& asked = *reinterpret_cast<const xcb_selection_request_event_t*>(event.get());
    const auto give = [&](xcb_atom_t type, int bits, std::size_t count, const void* data) {
      xcb_change_property(x_, XCB_PROP_MODE_REPLACE, asked.requestor, asked.property, type, bits, count,
                          data);
    };
    if (asked.target == targets_) give(XCB_ATOM_ATOM, 32, 2, std::array{targets_, utf8_}.data());
    if (asked.target == utf8_) give(utf8_, 8, std::strlen(clipboard_text), clipboard_text);
    const xcb_selection_notify_event_t notice{
        .response_type = XCB_SELECTION_NOTIFY,
        .time = asked.time,
        .requestor = asked.requestor,
        .selection = asked.selection,
        .target = asked.target,
        .property = asked.target == targets_ || asked.target == utf8_ ? asked.property : xcb_atom_t{}};
    std::array<char, 32> padded{};
    std::memcpy(padded.data(), &notice, sizeof notice);
    xcb_send_event(x_, 0, asked.requestor, XCB_EVENT_MASK_NO_EVENT, padded.data());
    xcb_flush(x_);
  }
}

}  // namespace dart::probe::atspi
