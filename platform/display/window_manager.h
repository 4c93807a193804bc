#pragma once

#include <optional>
#include <vector>

#include "platform/display/connection.h"
#include "platform/display/pointer.h"

namespace dart {

// The little that applications need of a window manager. It keeps no state, so it cannot fall out of step
// with a server that goes back in time.
class WindowManager {
 public:
  explicit WindowManager(const XConnection& x);

  // Gives the keyboard to a window that has opened, or to the top one when one has closed. False if none has.
  [[nodiscard]] bool follow_windows() const;

  [[nodiscard]] bool has_window() const { return !shown_windows(false).empty(); }

  void raise(xcb_window_t window) const;
  void activate(xcb_window_t window) const;
  void ask_to_close(xcb_window_t window) const;
  // Within the limits that the window states.
  void resize(xcb_window_t window, int width, int height) const;

  // Where an area of a window is on the screen. The window is moved first if the middle of that would be off
  // it.
  [[nodiscard]] std::optional<Rectangle> bring_on_screen(xcb_window_t window, Rectangle area) const;

  // The smallest part of the screen that holds every window.
  [[nodiscard]] Rectangle used_area() const;

 private:
  // From the bottom to the top.
  [[nodiscard]] std::vector<xcb_window_t> shown_windows(bool with_popups) const;

  void send(xcb_window_t window, xcb_atom_t protocol) const;

  const XConnection& x_;
  xcb_atom_t protocols_;
  xcb_atom_t delete_window_;
  xcb_atom_t take_focus_;
};

}  // namespace dart
