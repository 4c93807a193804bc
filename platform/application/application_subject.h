#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engine/subject/subject.h"
#include "platform/application/instance.h"

namespace dart {

// A desktop application as the engine sees it. It goes back to a snapshot where it can. Where it
// cannot, it returns to the nearest one before, or starts again, and performs the steps in between.
class ApplicationSubject final : public Subject {
 public:
  ApplicationSubject(const LaunchPlan& plan, CounterMap& counters) : plan_(plan), counters_(counters) {}

  void reset(const Conditions& conditions) override;
  Outcome perform(Event event) override;
  void checkpoint() override;
  void go_back() override;
  bool photograph(const std::filesystem::path& file, Event next) override;
  [[nodiscard]] Provenance provenance() const override;

  // The running application's process.
  [[nodiscard]] pid_t process() const { return instance_->process(); }

 private:
  Outcome perform_next();
  Outcome restart_after(Outcome closing);
  // Brings the instance to the end of the history. Returns the outcome that stopped it, if one did.
  std::optional<Outcome> catch_up();
  void save();
  void return_to_last_saved();

  const LaunchPlan& plan_;
  CounterMap& counters_;
  Conditions conditions_;
  std::optional<Instance> instance_;

  Sequence history_;
  std::vector<std::size_t> checkpoints_;  // each is a length of the history
  std::vector<std::size_t> saved_;        // likewise, one for each of the instance's points
  std::optional<std::size_t>
      performed_;                 // how much of the history the instance has done; none if it has done more
  std::string obstacle_;          // why steps last had to be performed again
  std::set<Sequence> unsavable_;  // histories after which saving ended the application
  double seconds_catching_up_ = 0;

  // The start stays saved, since every walk begins with it.
  Event started_;
  Outcome start_outcome_;
};

}  // namespace dart
