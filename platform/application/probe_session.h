#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/subject/code_hits.h"
#include "engine/subject/fault.h"
#include "platform/application/output_log.h"
#include "platform/coverage/counter_map.h"
#include "platform/probe/protocol.h"
#include "platform/probe/wire.h"
#include "platform/process/sockets.h"
#include "platform/sandbox/enclosure.h"

namespace dart {

// Thrown when the process that was asked something ends instead of answering.
struct ApplicationEnded {
  std::optional<Fault> fault;
  int status = 0;
  CodeHits hits;
};

// The conversation with the probe in one start of the application, and in the copies forked from it.
class ProbeSession {
 public:
  struct Surroundings {
    Enclosure& enclosure;
    const Descriptor& listener;
    OutputLog& output;
    CounterMap& counters;
    std::filesystem::path project;
    std::chrono::milliseconds step_timeout;
    std::uint64_t step_megabytes = 0;
  };

  explicit ProbeSession(Surroundings surroundings) : around_(std::move(surroundings)) {}

  // Waits until a process shows a window. False if none has by the deadline, or once `is_in_vain`, which is
  // asked now and then.
  bool await_window(Deadline deadline, const std::function<bool()>& is_in_vain);

  // Returns what follows `done`, valid until the next request.
  wire::Reader ask(const wire::Writer& request);

  // Returns why the point cannot be saved, or nothing.
  std::string save(int point, bool with_self_test);
  // Stops the test, and returns the point that the application can go on from: that one, or an earlier one if
  // a crash has lost it. Throws ApplicationEnded if all are lost.
  int leave_for(int point);
  // Goes on from there. False if it has been lost after all.
  bool restore(bool files_were_put_back);

  [[nodiscard]] const std::string& toolkit() const { return toolkit_; }
  // The running process, as this machine knows it.
  [[nodiscard]] pid_t process() const;

 private:
  // Null at the deadline. Throws ApplicationEnded if the running process ends.
  std::optional<wire::Reader> await_reply(Deadline deadline, protocol::Reply& kind);
  void note_last_words(protocol::Reply kind, wire::Reader& message);
  [[noreturn]] void end_with(std::optional<ExitStatus> status);
  // Ends the application as hung if no reply comes in time, or its memory runs away first.
  wire::Reader demand_reply(protocol::Reply& kind);
  [[noreturn]] void give_up(std::string reason);
  std::string await_saving(const wire::Writer& request);
  std::optional<ExitStatus> await_exit();

  Surroundings around_;
  Descriptor socket_;
  std::string message_;
  std::string toolkit_;
  pid_t own_pid_ = 0;  // as the first process sees it
  int copies_ = 0;     // how many forks the running process is from the first
  bool gone_ = false;

  // What the running process said as it ended.
  std::vector<Frame> stack_;
  std::string uncaught_;  // the class of an exception
  std::optional<ExitStatus> announced_;
  CodeHits last_hits_;
  std::string hang_;  // why it was given up, if it was
};

}  // namespace dart
