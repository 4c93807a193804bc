#pragma once

#include "platform/display/keyboard.h"
#include "platform/display/pointer.h"
#include "platform/display/server.h"
#include "platform/display/window_manager.h"

namespace dart {

// A private X server with the means to work it.
struct Desktop {
  Desktop(const std::filesystem::path& link, const std::filesystem::path& hook, DisplayOptions options,
          std::string_view usual_text)
      : server(link, hook, options), keyboard(server.connection(), usual_text) {
    pointer.park();
  }

  DisplayServer server;
  Keyboard keyboard;
  Pointer pointer{server.connection()};
  WindowManager windows{server.connection()};
};

}  // namespace dart
