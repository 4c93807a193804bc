#pragma once

#include <string>

#include "platform/process/captured_stream.h"
#include "platform/process/child_process.h"
#include "platform/process/socket_pair.h"

namespace dart {

// A child that cleans up after this process: the keeper or the janitor. Its standard input is a socket, whose
// closing is its cue, so it needs no parent-death signal (which would come when the starting *thread* ends).
class Guardian {
 public:
  explicit Guardian(const Command& command, ChildOptions options = {});
  ~Guardian() { dismiss(); }

  [[nodiscard]] int socket() const { return sockets_.ours.get(); }

  // Why it stopped answering.
  std::string last_words();

 private:
  ChildOptions wired(ChildOptions options) const;
  ExitStatus dismiss();

  SocketPair sockets_;
  CapturedStream errors_;
  ChildProcess process_;
};

}  // namespace dart
