#include "platform/application/route.h"

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/probe/embedded_libraries.h"
#include "platform/probe/toolkits.h"

namespace dart {
namespace {

constexpr std::string_view being_chromium = "it is Chromium or Electron";

std::string_view needing_at_spi(std::string_view reason) {
  if (embedded_libraries().contains(probe::at_spi.adapter)) return reason;
  throw Error(
      "the application has to be read through AT-SPI, since {}, and this dart-ci was built without the "
      "headers of "
      "AT-SPI: install them (on Debian, the package libatspi2.0-dev), and build it again",
      reason);
}

}  // namespace

RouteChoice::RouteChoice(const ApplicationSettings& settings) {
  const auto asked = settings.environment.find(route_variable);
  if (asked == settings.environment.end()) return;
  if (asked->second != "at-spi") {
    throw Error("application.environment sets {} to \"{}\": set it to at-spi, or leave it out",
                route_variable, printable(asked->second));
  }
  reason_ = needing_at_spi("DART_CI_ROUTE asks for it");
  is_final_ = true;
}

void RouteChoice::prepare(protocol::Board& board) const {
  board.through_at_spi = !reason_for_at_spi().empty();
  board.signs.toolkit = board.signs.chromium = false;
  board.signs.helper_signal = board.signs.silences = 0;
  board.clock.nanoseconds = 0;
}

bool RouteChoice::reconsider(const protocol::Board& board, bool shows_window) {
  const std::scoped_lock lock(mutex_);
  if (board.signs.chromium) {
    reason_ = needing_at_spi(being_chromium);
    is_final_ = true;
  } else if (!is_final_ && !board.through_at_spi && shows_window && !board.signs.toolkit) {
    reason_ = needing_at_spi("it shows a window without loading a toolkit that has an adapter");
  } else if (!is_final_ && board.through_at_spi && board.signs.toolkit) {
    // That window was a launcher's splash screen.
    reason_ = {};
    is_final_ = true;
  }
  return board.through_at_spi == reason_.empty();
}

void RouteChoice::confirm() {
  const std::scoped_lock lock(mutex_);
  is_final_ = true;
}

bool RouteChoice::is_always_cold() const { return reason_for_at_spi() == being_chromium; }

std::string_view RouteChoice::reason_for_at_spi() const {
  const std::scoped_lock lock(mutex_);
  return reason_;
}

}  // namespace dart
