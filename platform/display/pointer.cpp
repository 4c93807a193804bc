#include "platform/display/pointer.h"

#include <xcb/xtest.h>

namespace dart {
namespace {

void fake(const XConnection& x, int type, Pointer::Button button, Point point = {}) {
  xcb_test_fake_input(x.get(), type, type == XCB_MOTION_NOTIFY ? 0 : static_cast<int>(button),
                      XCB_CURRENT_TIME, XCB_NONE, static_cast<std::int16_t>(point.x),
                      static_cast<std::int16_t>(point.y), 0);
}

}  // namespace

void Pointer::move_to(Point point) const { fake(x_, XCB_MOTION_NOTIFY, {}, point); }

void Pointer::press(Button button) const { fake(x_, XCB_BUTTON_PRESS, button); }

void Pointer::release(Button button) const { fake(x_, XCB_BUTTON_RELEASE, button); }

void Pointer::click(Button button) const {
  press(button);
  release(button);
}

void Pointer::park() const { move_to({x_.screen().width - 1, x_.screen().height - 1}); }

}  // namespace dart
