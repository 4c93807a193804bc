#pragma once

#include <linux/seccomp.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>

namespace dart {

// Thrown to make a held call fail with this `errno`.
struct Refusal {
  int error;
};

// A system call that waits for the keeper's judgement. What cannot be read from its process is refused.
class HeldCall {
 public:
  explicit HeldCall(const seccomp_notif& notification) : notification_(notification) {}

  [[nodiscard]] int integer(int argument) const { return static_cast<int>(address(argument)); }
  [[nodiscard]] std::uint64_t address(int argument) const { return notification_.data.args[argument]; }
  // The result is shorter than `size` if the memory ends first.
  [[nodiscard]] std::string bytes(int argument, std::size_t size) const;
  [[nodiscard]] std::string text(int argument) const;

  // The calling thread's folder in /proc.
  [[nodiscard]] std::string proc_folder() const;

  // The canonical path of what the caller means by `name` in its descriptor `folder`, which may be AT_FDCWD.
  // An empty name means that descriptor itself.
  [[nodiscard]] std::filesystem::path resolve(int folder, const std::string& name,
                                              bool follow_link = true) const;

 private:
  seccomp_notif notification_;
};

}  // namespace dart
