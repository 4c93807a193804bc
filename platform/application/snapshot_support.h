#pragma once

#include <atomic>
#include <mutex>
#include <string>

namespace dart {

// Whether snapshots work for this application on this machine. All workers share it.
class SnapshotSupport {
 public:
  [[nodiscard]] bool is_verified() const { return is_verified_; }
  void set_verified() { is_verified_ = true; }

  // Makes the rest of the run cold. The first `reason` is kept.
  void disable(std::string reason) {
    const std::scoped_lock lock(mutex_);
    if (failure_reason_.empty()) failure_reason_ = std::move(reason);
  }

  // Empty unless snapshots are disabled.
  [[nodiscard]] std::string get_failure_reason() const {
    const std::scoped_lock lock(mutex_);
    return failure_reason_;
  }

 private:
  std::atomic<bool> is_verified_ = false;
  mutable std::mutex mutex_;
  std::string failure_reason_;
};

}  // namespace dart
