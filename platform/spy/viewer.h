#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "platform/display/connection.h"
#include "platform/spy/key_reader.h"

namespace dart {

// A window on the user's display that mirrors part of a private screen, and tells what is done in it. The
// application itself never gets to that display.
class Viewer {
 public:
  // Throws if there is no display.
  explicit Viewer(std::string_view title);

  // Returns whether the picture has changed.
  bool show(const XConnection& screen, Rectangle used);

  // A line of text over the top of the picture, or none.
  void set_prompt(const std::string& prompt);

  std::optional<Gesture> await_gesture(std::chrono::milliseconds time);

 private:
  using Display = std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)>;

  static Display open_display(int& screen);
  [[nodiscard]] xcb_atom_t atom(std::string_view name) const;
  void take_in(Rectangle used, Rectangle screen);
  std::optional<Gesture> gesture_of(const xcb_generic_event_t& event);
  std::optional<Gesture> gesture_of(const xcb_button_release_event_t& release);

  int screen_number_ = 0;
  Display display_ = open_display(screen_number_);
  KeyReader keys_{display_.get()};
  xcb_window_t window_ = xcb_generate_id(display_.get());
  xcb_gcontext_t pen_ = xcb_generate_id(display_.get());

  Rectangle area_;  // of the private screen
  std::vector<std::uint8_t> pixels_;
  std::string prompt_;
  bool is_spoilt_ = true;
  xcb_button_press_event_t press_{};
  xcb_button_press_event_t last_click_{};
};

}  // namespace dart
