#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "platform/probe/embedded_windows.h"

namespace dart::probe {

// Assigns window ids to the dialogs that are drawn inside other windows. Each keeps its id while it is
// visible.
class EmbeddedDialogIds {
 public:
  void begin_listing() { previous_ = std::exchange(current_, {}); }

  std::uint32_t get_id(const void* dialog, std::uint32_t host_window) {
    const auto existing = previous_.find(dialog);
    if (existing == previous_.end()) last_ = last_ % protocol::most_embedded_windows + 1;
    return protocol::embedded_id(host_window,
                                 current_[dialog] = existing == previous_.end() ? last_ : existing->second);
  }

 private:
  std::map<const void*, std::uint32_t> previous_;
  std::map<const void*, std::uint32_t> current_;
  std::uint32_t last_ = 0;
};

}  // namespace dart::probe
