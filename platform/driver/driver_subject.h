#pragma once

#include <optional>
#include <string>

#include "engine/subject/subject.h"
#include "engine/suite/prediction.h"
#include "platform/application/launch_plan.h"
#include "platform/application/output_log.h"
#include "platform/application/services.h"
#include "platform/process/scratch_folder.h"
#include "platform/process/sockets.h"
#include "platform/sandbox/enclosure.h"

namespace dart {

// The testing interface for any API: a program that speaks the line protocol of docs/formats.md. Each test
// has a new process, in the sandbox and in an empty folder. So it can go back only to before the start.
class DriverSubject final : public Subject {
 public:
  DriverSubject(const LaunchPlan& plan, const ModelOutline& outline);
  ~DriverSubject() override;

  void reset(const Conditions& /*conditions*/) override { stop(); }
  Outcome perform(Event event) override;
  std::optional<Fault> finish_test() override;
  void checkpoint() override {}
  void go_back() override { stop(); }

 private:
  void launch();
  void stop();
  void send(const Call& call);
  // False if the step can go no further.
  bool await_answer(const Call& call, Values& observed, Outcome& outcome);
  std::optional<std::string> next_line(const Call& call, Deadline deadline, Outcome& outcome);
  [[noreturn]] void reject(std::string_view what);

  const LaunchPlan& plan_;
  const ModelOutline& outline_;
  ScratchFolder folder_;
  Services services_;
  Enclosure enclosure_;
  OutputLog output_;
  Descriptor requests_;
  Descriptor answers_;
  std::string unread_;
  pid_t process_ = 0;  // zero unless it is running and answering
};

}  // namespace dart
