#pragma once

#include <xcb/xcb.h>

#include <string>
#include <vector>

namespace dart::probe::atspi {

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool is_empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] Box within(const Box& other) const;
};

struct XWindow {
  xcb_window_t id = 0;
  Box box;
  bool is_popup = false;
  bool is_modal = false;
  std::string title;
};

// What AT-SPI does not tell or do: which X windows there are, and holding the clipboard.
class Screen {
 public:
  [[nodiscard]] int descriptor() const { return xcb_get_file_descriptor(x_); }
  // Those that are showing, from the bottom to the top.
  std::vector<XWindow> windows();

  void own_clipboard();
  // Answers whoever is pasting.
  void serve();

 private:
  xcb_atom_t atom(const char* name);
  std::string bytes_of(xcb_window_t window, xcb_atom_t property);

  xcb_connection_t* x_ = xcb_connect(nullptr, nullptr);
  xcb_window_t root_ = xcb_setup_roots_iterator(xcb_get_setup(x_)).data->root;
  xcb_atom_t title_ = atom("_NET_WM_NAME");
  xcb_atom_t state_ = atom("_NET_WM_STATE");
  xcb_atom_t modal_ = atom("_NET_WM_STATE_MODAL");
  xcb_atom_t utf8_ = atom("UTF8_STRING");
  xcb_atom_t targets_ = atom("TARGETS");
};

}  // namespace dart::probe::atspi
