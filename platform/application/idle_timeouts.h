#pragma once

#include <map>
#include <mutex>

#include "engine/gui/event.h"
#include "platform/probe/protocol.h"

namespace dart {

// How long a step waits for background work. Work that outlasted the wait shortens it only for the event that
// started it, so that no test depends on the tests before it. All workers share this.
class IdleTimeoutTable {
 public:
  [[nodiscard]] protocol::IdleTimeouts get_timeouts(Event event,
                                                    const protocol::IdleTimeouts& defaults) const {
    const std::scoped_lock lock(mutex_);
    const auto found = timeouts_.find(event);
    return found == timeouts_.end() ? defaults : found->second;
  }

  void set_timeouts(Event event, const protocol::IdleTimeouts& timeouts) {
    const std::scoped_lock lock(mutex_);
    timeouts_[event] = timeouts;
  }

 private:
  mutable std::mutex mutex_;
  std::map<Event, protocol::IdleTimeouts> timeouts_;
};

}  // namespace dart
