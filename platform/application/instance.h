#pragma once

#include <expected>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/subject/subject.h"
#include "platform/application/file_journal.h"
#include "platform/application/hands.h"
#include "platform/application/services.h"
#include "platform/application/session_bus.h"
#include "platform/application/workspace.h"

namespace dart {

// One worker's application, with its own folders, display and sandbox. It can be started again and again, and
// while it runs it can be saved together with its display and files.
class Instance {
 public:
  Instance(const LaunchPlan& plan, CounterMap& counters);

  // Ends whatever is running, and starts afresh. Throws an Error if no window shows.
  Outcome start(Event scenario, const Conditions& conditions);
  Outcome perform(Event event);
  // Starts it again on the files that it left when it ended in `closing`, and adds what came of that. Every
  // point is lost.
  Outcome start_again(Outcome closing);
  // Lets `use` work the application by other means than events, and says what came of that.
  Outcome lend(const std::function<void(View&, Desktop&)>& use);
  bool photograph(const std::filesystem::path& file, Event next);

  struct SaveFailure {
    std::string reason;
    bool has_ended = false;  // the attempt ended the application
  };

  // Points are numbered from one.
  std::expected<void, SaveFailure> save();
  // Forgets the later points. Returns the one that it reached, which is an earlier one if a crash has lost
  // that, and zero if all are lost.
  std::size_t return_to(std::size_t point);

  [[nodiscard]] const std::string& toolkit() const { return toolkit_; }
  // If its toolkit makes every test slow: how, as a value for its provenance.
  [[nodiscard]] std::string_view slowness() const;
  [[nodiscard]] pid_t process() const { return probe_->process(); }

 private:
  struct SavedPoint {
    std::shared_ptr<const Scene> scene;
    std::size_t files = 0;
  };

  void start_desktop();
  void stop();
  void discard_step_reports();
  void start_afresh();
  void launch();
  // Starts it afresh if it turns out to need another route. If no window shows, returns what it did instead.
  [[nodiscard]] std::string await_first_window();
  void set_up_with(Event step);
  void relaunch();
  void act(Event event);
  // Runs `action`, and says what came of it.
  template <typename Action>
  Outcome observe(Event event, Action action);
  void add_effects(Outcome& outcome);
  [[noreturn]] void fail_to_start(std::string_view what, const std::string& output) const;

  const LaunchPlan& plan_;
  CounterMap& counters_;
  Workspace workspace_;
  Services services_;
  std::optional<Desktop> desktop_;
  bool can_restore_desktop_ = false;
  FileJournal files_;
  OutputLog output_;
  Descriptor listener_;
  Enclosure enclosure_;
  std::optional<SessionBus> bus_;
  Normaliser normaliser_;
  Renames renames_;
  Scenario scenario_;
  std::string toolkit_;

  std::optional<ProbeSession> probe_;
  std::optional<View> view_;
  std::vector<SavedPoint> points_;
  bool files_were_put_back_ = false;
  double start_cpu_seconds_ = 0;  // shows how slow this machine and this build are
};

}  // namespace dart
