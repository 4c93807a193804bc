#include "reporters/terminal/progress_bar.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "engine/support/text.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using Duration = ProgressBar::Time::duration;

constexpr Duration redraw_interval = 100ms;
constexpr Duration first_estimate = 1s;
// The gap between a log's lines doubles from the first to the second of these.
constexpr Duration shortest_log_interval = 5s;
constexpr Duration longest_log_interval = 60s;
constexpr std::uint64_t bar_width = 24;

constexpr std::string_view wipe_line = "\r\x1b[K";
// A line that wrapped in a narrow window could not be redrawn.
constexpr std::string_view wrapping_off = "\x1b[?7l";
constexpr std::string_view wrapping_on = "\x1b[?7h";

double seconds_in(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

ProgressBar::ProgressBar(std::ostream& stream, bool terminal, std::function<Time()> now)
    : stream_(stream), terminal_(terminal), now_(std::move(now)) {}

ProgressBar::~ProgressBar() {
  if (terminal_ && !stage_.empty()) stream_ << wipe_line << std::flush;
}

void ProgressBar::begin(std::string_view stage, std::uint64_t total) {
  end();
  const std::scoped_lock lock(mutex_);
  stage_ = log_safe(one_line(stage));
  total_ = total;
  done_ = 0;
  began_ = now_();
  next_draw_ = began_ + shortest_log_interval;
  if (terminal_) draw(began_);
}

void ProgressBar::advance(std::uint64_t count) {
  done_.fetch_add(count, std::memory_order_relaxed);
  const Time now = now_();
  if (now < next_draw_.load(std::memory_order_relaxed)) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock && now >= next_draw_.load()) draw(now);
}

void ProgressBar::end() {
  const std::scoped_lock lock(mutex_);
  if (stage_.empty()) return;
  const std::string count = done_ == 0 ? "" : with_commas(done_) + " in ";
  stream_ << (terminal_ ? wipe_line : "")
          << std::format("{:<11} {}{}\n", stage_, count, duration_text(seconds_in(now_() - began_)))
          << std::flush;
  stage_.clear();
  next_draw_ = Time::max();
}

void ProgressBar::draw(Time now) {
  if (terminal_) {
    stream_ << std::format("{}{}{}{}", wipe_line, wrapping_off, status(now), wrapping_on) << std::flush;
    next_draw_ = now + redraw_interval;
  } else {
    stream_ << status(now) + '\n' << std::flush;
    next_draw_ = now + std::clamp(now - began_, shortest_log_interval, longest_log_interval);
  }
}

std::string ProgressBar::status(Time now) const {
  const std::uint64_t done = done_;
  const double elapsed = seconds_in(now - began_);
  std::string line = std::format("{:<11} ", stage_);
  if (total_ == 0 || done > total_) {
    return line + std::format("{} so far, {}", with_commas(done), duration_text(elapsed));
  }
  if (terminal_) line += std::format("[{:<{}}] ", std::string(done * bar_width / total_, '='), bar_width);
  line += std::format("{} of {}", with_commas(done), with_commas(total_));
  if (done > 0 && done < total_ && now - began_ >= first_estimate) {
    const double left = elapsed * static_cast<double>(total_ - done) / static_cast<double>(done);
    line += std::format(", about {} left", duration_text(std::ceil(left)));
  }
  return line;
}

}  // namespace dart
