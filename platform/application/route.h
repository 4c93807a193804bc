#pragma once

#include <mutex>
#include <string_view>

#include "platform/application/settings.h"
#include "platform/probe/protocol.h"

namespace dart {

// Set to `at-spi` in the application's environment, it passes the adapters over.
inline constexpr const char* route_variable = "DART_CI_ROUTE";

// Whether the widgets are read by their toolkit's adapter, or through AT-SPI. That has to be settled before
// the application starts, and the command may be any script, so the first start is a trial. Workers share it.
class RouteChoice {
 public:
  // Throws if `route_variable` has another value.
  explicit RouteChoice(const ApplicationSettings& settings);

  // Before each start.
  void prepare(protocol::Board& board) const;
  // While no window has been read. True if this start is on the wrong route, and the next will be on another.
  // Throws if that is one which this build lacks.
  bool reconsider(const protocol::Board& board, bool shows_window);
  // A window has been read.
  void confirm();

  // Chromium always has child processes.
  [[nodiscard]] bool is_always_cold() const;

  // Why the route is AT-SPI; empty if it is not.
  [[nodiscard]] std::string_view reason_for_at_spi() const;

 private:
  mutable std::mutex mutex_;
  std::string_view reason_;
  bool is_final_ = false;
};

}  // namespace dart
