#pragma once

#include <string>

#include "platform/display/pointer.h"

namespace dart {

// One thing that a person did with the mouse or the keyboard.
struct Gesture {
  enum class Kind { click, double_click, drag, middle_click, right_click, wheel_up, wheel_down, key, finish };

  Kind kind = Kind::click;
  Point at;  // on the private screen; where a drag began
  bool with_control = false;
  std::string chord;  // as Keyboard::press takes it, if it can
  std::string text;   // what the key types, if anything
};

}  // namespace dart
