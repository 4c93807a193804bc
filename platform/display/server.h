#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "platform/display/connection.h"
#include "platform/probe/protocol.h"
#include "platform/process/descriptor.h"
#include "platform/sandbox/enclosure.h"

namespace dart {

struct DisplayOptions {
  bool visible = false;  // as a window on the user's own display
  bool opengl = false;
};

// A worker's private X server, which can go back to the points at which it was saved.
class DisplayServer {
 public:
  // `link` is the folder of protocol.h.
  DisplayServer(const std::filesystem::path& link, const std::filesystem::path& hook, DisplayOptions options);

  [[nodiscard]] const XConnection& connection() const { return *connection_; }

  // Points are numbered from zero. False if there is no room for another.
  bool save();
  // Saves point zero and restores it. If that fails, the server is unusable.
  bool save_initial_state();
  // Forgets the later points.
  void return_to(std::size_t point);

 private:
  bool ask(protocol::Request request, std::size_t point);

  Enclosure enclosure_{{.kind = SandboxKind::none}};
  Descriptor hook_;
  std::optional<XConnection> connection_;
  std::vector<unsigned> saved_at_;  // the count of our requests at each point
};

}  // namespace dart
