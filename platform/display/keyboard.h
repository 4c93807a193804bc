#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "platform/display/connection.h"

namespace dart {

// The keyboard, through XTEST.
class Keyboard {
 public:
  // Gives the characters of `usual_text` keys of their own, so make it before the application starts.
  Keyboard(const XConnection& x, std::string_view usual_text);

  // `let_application_read` is called around each character for which a key has to be borrowed.
  void type(std::string_view text, const std::function<void()>& let_application_read) const;

  // "Ctrl+Shift+S", "Escape", or several with ", " between them. False, with nothing pressed, if a key is
  // unknown.
  [[nodiscard]] bool press(std::string_view chords) const;

 private:
  struct Key {
    xcb_keycode_t code = 0;
    bool shifted = false;
  };

  void assign(xcb_keycode_t code, xcb_keysym_t symbol) const;
  void stroke(const std::vector<xcb_keycode_t>& codes) const;
  [[nodiscard]] std::vector<xcb_keycode_t> codes_for(Key key) const;
  [[nodiscard]] std::vector<xcb_keycode_t> codes_for(std::string_view chord) const;

  const XConnection& x_;
  std::map<xcb_keysym_t, Key> keys_;
  std::vector<xcb_keycode_t> spare_;
};

}  // namespace dart
