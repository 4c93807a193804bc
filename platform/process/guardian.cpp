#include "platform/process/guardian.h"

#include <format>

namespace dart {

Guardian::Guardian(const Command& command, ChildOptions options) : process_(command, wired(options)) {
  sockets_.theirs = {};
}

std::string Guardian::last_words() {
  const ExitStatus status = dismiss();
  std::string words = errors_.text();
  words.erase(words.find_last_not_of('\n') + 1);
  if (!words.empty()) return words;
  return status.signal ? std::format("killed by signal {}", status.signal)
                       : std::format("ended with status {}", status.code);
}

ChildOptions Guardian::wired(ChildOptions options) const {
  options.input = sockets_.theirs.get();
  options.errors = errors_.descriptor();
  options.outlives_parent = true;
  return options;
}

ExitStatus Guardian::dismiss() {
  // Closing would not be enough while a child that another thread has just forked holds a copy.
  shutdown(socket(), SHUT_RDWR);
  return process_.wait();
}

}  // namespace dart
