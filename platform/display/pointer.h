#pragma once

#include "platform/display/connection.h"

namespace dart {

struct Point {
  int x = 0;
  int y = 0;
};

// The mouse, through XTEST.
class Pointer {
 public:
  enum class Button { left = 1, right = 3, wheel_up = 4, wheel_down = 5 };

  explicit Pointer(const XConnection& x) : x_(x) {}

  void move_to(Point point) const;
  void press(Button button) const;
  void release(Button button) const;
  void click(Button button) const;

  // Moves it where it hovers over nothing, so that no state depends on what happens to lie under it.
  void park() const;

 private:
  const XConnection& x_;
};

}  // namespace dart
