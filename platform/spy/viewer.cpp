#include "platform/spy/viewer.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <utility>

#include "engine/support/error.h"
#include "platform/process/sockets.h"

namespace dart {
namespace {

using Kind = Gesture::Kind;

constexpr int depth = 24;
constexpr int bytes_in_pixel = 4;
// So many fit in one request.
constexpr int rows_in_band = 32;
constexpr int least_drag = 8;
constexpr xcb_timestamp_t double_click_time = 400;

bool are_near(const xcb_button_press_event_t& one, const xcb_button_press_event_t& other) {
  return std::abs(one.event_x - other.event_x) + std::abs(one.event_y - other.event_y) < least_drag;
}

}  // namespace

Viewer::Display Viewer::open_display(int& screen) {
  Display display(xcb_connect(nullptr, &screen), xcb_disconnect);
  if (xcb_connection_has_error(display.get()) != 0)
    throw Error("spy shows the application on your display, but cannot open one: check DISPLAY");
  return display;
}

Viewer::Viewer(std::string_view title) {
  xcb_connection_t* x = display_.get();
  auto screens = xcb_setup_roots_iterator(xcb_get_setup(x));
  for (int skipped = 0; skipped < screen_number_; ++skipped) xcb_screen_next(&screens);
  if (screens.data->root_depth != depth)
    throw Error("your display has {} bits of colour, and spy needs {}", screens.data->root_depth, depth);
  const std::array<std::uint32_t, 2> values{screens.data->black_pixel,
                                            XCB_EVENT_MASK_EXPOSURE | XCB_EVENT_MASK_KEY_PRESS |
                                                XCB_EVENT_MASK_BUTTON_PRESS | XCB_EVENT_MASK_BUTTON_RELEASE};
  xcb_create_window(x, depth, window_, screens.data->root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT,
                    XCB_COPY_FROM_PARENT, XCB_CW_BACK_PIXEL | XCB_CW_EVENT_MASK, values.data());
  constexpr std::array<std::uint32_t, 2> black_on_yellow{0x000000, 0xffe97f};
  xcb_create_gc(x, pen_, window_, XCB_GC_FOREGROUND | XCB_GC_BACKGROUND, black_on_yellow.data());
  xcb_change_property(x, XCB_PROP_MODE_REPLACE, window_, XCB_ATOM_WM_NAME, XCB_ATOM_STRING, 8, title.size(),
                      title.data());
  const xcb_atom_t delete_window = atom("WM_DELETE_WINDOW");
  xcb_change_property(x, XCB_PROP_MODE_REPLACE, window_, atom("WM_PROTOCOLS"), XCB_ATOM_ATOM, 32, 1,
                      &delete_window);
}

xcb_atom_t Viewer::atom(std::string_view name) const {
  const XReply<xcb_intern_atom_reply_t> reply(xcb_intern_atom_reply(
      display_.get(), xcb_intern_atom(display_.get(), 0, name.size(), name.data()), nullptr));
  return reply ? reply->atom : XCB_NONE;
}

// The picture moves and the window grows only when they must, so that nothing jumps under the pointer.
void Viewer::take_in(Rectangle used, Rectangle screen) {
  if (used.x >= area_.x && used.y >= area_.y && used.x + used.width <= area_.x + area_.width &&
      used.y + used.height <= area_.y + area_.height)
    return;
  const std::array size{std::max(area_.width, used.width), std::max(area_.height, used.height)};
  area_ = {std::min(used.x, screen.width - size[0]), std::min(used.y, screen.height - size[1]), size[0],
           size[1]};
  xcb_configure_window(display_.get(), window_, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                       size.data());
  xcb_map_window(display_.get(), window_);
  is_spoilt_ = true;
}

bool Viewer::show(const XConnection& screen, Rectangle used) {
  // Between two windows the whole screen counts as used.
  if (area_.width == 0 || used.width < screen.screen().width || used.height < screen.screen().height)
    take_in(used, screen.screen());
  const auto image = screen.ask(xcb_get_image, xcb_get_image_reply, XCB_IMAGE_FORMAT_Z_PIXMAP, screen.root(),
                                area_.x, area_.y, area_.width, area_.height, ~0U);
  if (!image) return false;
  const std::span<const std::uint8_t> now(xcb_get_image_data(image.get()),
                                          xcb_get_image_data_length(image.get()));
  pixels_.resize(now.size());
  bool has_changed = false;
  for (int row = 0; row < area_.height; row += rows_in_band) {
    const int rows = std::min(rows_in_band, area_.height - row);
    const auto band = now.subspan(row * area_.width * bytes_in_pixel, rows * area_.width * bytes_in_pixel);
    const auto kept = pixels_.begin() + (band.data() - now.data());
    const bool differs = !std::equal(band.begin(), band.end(), kept);
    has_changed = has_changed || differs;
    if (!differs && !is_spoilt_) continue;
    std::ranges::copy(band, kept);
    xcb_put_image(display_.get(), XCB_IMAGE_FORMAT_Z_PIXMAP, window_, pen_, area_.width, rows, 0,
                  static_cast<std::int16_t>(row), 0, depth, band.size(), band.data());
  }
  is_spoilt_ = false;
  xcb_flush(display_.get());
  return has_changed;
}

void Viewer::set_prompt(const std::string& prompt) {
  constexpr std::size_t longest = 255;
  constexpr std::int16_t baseline = 14;
  if (std::exchange(prompt_, prompt) != prompt) is_spoilt_ = true;
  if (prompt.empty()) return;
  xcb_image_text_8(display_.get(), std::min(prompt.size(), longest), window_, pen_, 4, baseline,
                   prompt.data());
  xcb_flush(display_.get());
}

std::optional<Gesture> Viewer::await_gesture(std::chrono::milliseconds time) {
  const Deadline deadline = std::chrono::steady_clock::now() + time;
  do {
    while (const XReply<xcb_generic_event_t> event{xcb_poll_for_event(display_.get())}) {
      if (auto gesture = gesture_of(*event)) return gesture;
    }
    if (xcb_connection_has_error(display_.get()) != 0) return Gesture{Kind::finish};
  } while (wait_for_any(std::array{xcb_get_file_descriptor(display_.get())}, deadline) == 0);
  return std::nullopt;
}

std::optional<Gesture> Viewer::gesture_of(const xcb_generic_event_t& event) {
  constexpr int without_sender = 0x7f;
  switch (event.response_type & without_sender) {
    case XCB_EXPOSE:
      is_spoilt_ = true;
      break;
    case XCB_CLIENT_MESSAGE:
      return Gesture{Kind::finish};
    case XCB_KEY_PRESS:
      return keys_.read(reinterpret_cast<const xcb_key_press_event_t&>(event));
    case XCB_BUTTON_PRESS:
      press_ = reinterpret_cast<const xcb_button_press_event_t&>(event);
      break;
    case XCB_BUTTON_RELEASE:
      return gesture_of(reinterpret_cast<const xcb_button_release_event_t&>(event));
    default:
      break;
  }
  return std::nullopt;
}

std::optional<Gesture> Viewer::gesture_of(const xcb_button_release_event_t& release) {
  constexpr std::array by_button{Kind::click, Kind::middle_click, Kind::right_click, Kind::wheel_up,
                                 Kind::wheel_down};
  if (release.detail != press_.detail || release.detail > by_button.size()) return std::nullopt;
  Gesture gesture{by_button.at(release.detail - 1),
                  {area_.x + press_.event_x, area_.y + press_.event_y},
                  (release.state & XCB_MOD_MASK_CONTROL) != 0};
  if (gesture.kind != Kind::click) return gesture;
  const xcb_button_press_event_t last = std::exchange(last_click_, press_);
  if (!are_near(press_, release)) {
    gesture.kind = Kind::drag;
  } else if (last.detail != 0 && are_near(last, press_) && press_.time - last.time < double_click_time) {
    gesture.kind = Kind::double_click;
    last_click_ = {};
  }
  return gesture;
}

}  // namespace dart
