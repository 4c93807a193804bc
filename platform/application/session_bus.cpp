#include "platform/application/session_bus.h"

#include <array>
#include <format>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/process/sockets.h"
#include "platform/process/tool.h"

namespace dart {
namespace {

constexpr std::string_view configuration = R"(<busconfig>
  <type>session</type>
  <listen>{}</listen>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
  </policy>
</busconfig>
)";

}  // namespace

std::string SessionBus::restart() {
  const auto daemon = find_program("dbus-daemon");
  if (!daemon)
    throw Error("application.allow.session-bus needs dbus-daemon, which is not on PATH: install it");
  enclosure_.end_all();
  output_.take();
  std::string address = "unix:path=" + (folder_ / "bus").string();
  write_file(folder_ / "bus.conf", std::format(configuration, address));
  enclosure_.start({{*daemon, "--nofork", "--print-address", "--config-file", folder_ / "bus.conf"}, {}, "/"},
                   output_.writing_end());
  const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  for (std::string printed; printed.find(address) == std::string::npos; printed += output_.take().end) {
    if (wait_for_any(std::array{output_.reading_end(), enclosure_.exit_descriptor()}, deadline) != 0) {
      throw Error("dbus-daemon did not start. It printed:\n{}", printable(printed));
    }
  }
  return address;
}

}  // namespace dart
