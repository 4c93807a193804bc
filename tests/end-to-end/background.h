#pragma once

#include <fcntl.h>

#include <chrono>
#include <format>
#include <thread>

#include "platform/process/child_process.h"
#include "platform/process/descriptor.h"
#include "tests/end-to-end/user_project.h"

namespace dart {

// A program that runs beside the test, and ends with it at the latest.
class Background {
 public:
  Background(const Words& arguments, const std::filesystem::path& log)
      : log_(log),
        file_(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)),
        process({.arguments = arguments, .directory = log.parent_path()},
                {.output = file_.get(), .errors = file_.get(), .inherits_environment = true}) {}

  [[nodiscard]] std::string printed() const { return read_file(log_); }

  // Returns all that it has printed, once that holds the text.
  std::string await(std::string_view text) const {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 40s;
    while (printed().find(text) == std::string::npos) {
      if (std::chrono::steady_clock::now() > deadline)
        throw std::runtime_error(std::format("{} never came in:\n{}", text, printed()));
      std::this_thread::sleep_for(20ms);
    }
    return printed();
  }

 private:
  std::filesystem::path log_;
  Descriptor file_;

 public:
  ChildProcess process;
};

}  // namespace dart
