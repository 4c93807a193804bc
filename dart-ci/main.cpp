#include <csignal>
#include <exception>
#include <iostream>

#include "dart-ci/command_line.h"
#include "platform/sandbox/enclosure.h"
#include "reporters/common/wording.h"

int main(int argc, char** argv) {
  try {
    if (const auto status = dart::run_as_helper(argc, argv)) return *status;
    // A connection that closes is an error to report, wherever it is written to.
    std::signal(SIGPIPE, SIG_IGN);
    return static_cast<int>(dart::run_command_line(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << "dart-ci: " << dart::log_safe(error.what()) << '\n';
    return static_cast<int>(dart::Status::could_not_test);
  }
}
