#pragma once

#include <xcb/xcb.h>

#include <memory>
#include <optional>

#include "platform/spy/gesture.h"

namespace dart {

// Says what a key means in the user's own layout, which the private X server does not have.
class KeyReader {
 public:
  explicit KeyReader(xcb_connection_t* display);
  ~KeyReader();

  // Nothing for a modifier or a dead key.
  std::optional<Gesture> read(const xcb_key_press_event_t& press);

 private:
  struct Library;

  xcb_connection_t* display_;
  std::unique_ptr<Library> library_;
};

}  // namespace dart
