#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <ostream>
#include <string>
#include <string_view>

namespace dart {

// How far a stage has come: one redrawn line on a terminal, and an occasional plain line in a log.
class ProgressBar {
 public:
  using Time = std::chrono::steady_clock::time_point;

  ProgressBar(std::ostream& stream, bool terminal,
              std::function<Time()> now = std::chrono::steady_clock::now);
  // Wipes an unfinished line, so that an error message has it to itself.
  ~ProgressBar();

  // Ends the stage before it. `total` is 0 if it is unknown.
  void begin(std::string_view stage, std::uint64_t total);
  // Adds to what is done. Any thread may call it, and none waits for another.
  void advance(std::uint64_t count = 1);
  // Leaves a line with the stage's count and time.
  void end();

 private:
  void draw(Time now);
  [[nodiscard]] std::string status(Time now) const;

  std::ostream& stream_;
  bool terminal_;
  std::function<Time()> now_;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<Time> next_draw_ = Time::max();

  std::mutex mutex_;   // guards the stream and what follows
  std::string stage_;  // empty between stages
  std::uint64_t total_ = 0;
  Time began_;
};

}  // namespace dart
