#pragma once

#include <cstdint>
#include <string_view>

namespace dart {

// Where a run says how far it has come, and learns that it should stop.
class Progress {
 public:
  virtual ~Progress() = default;

  // `total` is zero if it is not known.
  virtual void begin(std::string_view /*stage*/, std::uint64_t /*total*/) {}
  // Called from every worker.
  virtual void advance() {}
  [[nodiscard]] virtual bool is_cancelled() const { return false; }
};

}  // namespace dart
